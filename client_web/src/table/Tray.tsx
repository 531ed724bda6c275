/** What lies beside the columns: completed runs, the score, the buttons and the stock. */

import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Play } from "../game/play";
import { COLUMNS, legalMoves, whyNotDeal } from "../game/rules";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import type { Hand } from "./hand";
import { moveOn, resign, restart } from "./leaving";

interface ToolProps {
  icon: IconName;
  label: string;
  /** It stays pressable, so that it can say why it is off. */
  off?: boolean;
  onClick: () => void;
}

function Tool({ icon, label, off, onClick }: ToolProps) {
  return (
    <button
      type="button"
      class={`btn tool tool-${icon}`}
      title={label}
      aria-disabled={off || undefined}
      onClick={onClick}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

interface Props {
  hand: Hand;
  concedes?: boolean;
  onHint: () => void;
  onOptions: () => void;
}

export function Tray({ hand, concedes, onHint, onOptions }: Props) {
  const { play } = hand;
  const board = play.board.value;
  const { undo, hints, rush } = play.settings.value;
  const runs = board?.runs ?? 0;
  const target_runs = play.goal.value;
  const deals = Math.ceil((board?.stock ?? 0) / COLUMNS);
  const dealIsDue =
    play.hint.value?.action === "deal" ||
    (board && !whyNotDeal(board) && legalMoves(board).length === 0);
  const off = !board?.can_undo;
  const seldom: ToolProps[] = [{ icon: "settings", label: t`Options`, onClick: onOptions }];
  if (play.isRaced) {
    const onClick = () => resign(play, concedes);
    seldom.push({ icon: "flag", label: t`Resign`, off: !play.playing.value, onClick });
  }
  if (undo === "free") {
    seldom.unshift({ icon: "restart", label: t`Restart`, off, onClick: () => restart(hand) });
  }

  return (
    <>
      <div
        class={rush ? "felt-runs of-a-deal" : "felt-runs"}
        role="img"
        aria-label={plural(target_runs, {
          one: `${runs} of # run complete`,
          other: `${runs} of # runs complete`,
        })}
      />
      {rush ? <WhichDeal hand={hand} /> : <Score play={play} />}
      <div class="tools">
        {undo !== "off" && (
          <Tool icon="undo" label={t`Undo`} off={off} onClick={() => hand.act({ type: "undo" })} />
        )}
        {hints && <Tool icon="hint" label={t`Hint`} onClick={onHint} />}
        <Seldom tools={seldom} />
      </div>
      <button
        type="button"
        class={dealIsDue ? "felt-stock due" : "felt-stock"}
        title={t({ message: "Deal", context: "verb" })}
        aria-label={plural(deals, { one: "Deal, # deal left", other: "Deal, # deals left" })}
        data-deals={deals}
        onClick={(event) => hand.deal(event.timeStamp)}
      />
    </>
  );
}

function Score({ play }: { play: Play }) {
  const board = play.board.value;
  const decides = play.settings.value.rank_by === "score";
  return (
    <dl class={decides ? "tally decisive num" : "tally num"}>
      <div>
        <dt>{t`Score`}</dt>
        <dd>{board?.score ?? 500}</dd>
      </div>
      <div>
        <dt>{t`Moves`}</dt>
        <dd>{board?.moves ?? 0}</dd>
      </div>
    </dl>
  );
}

/** Away from Undo and the stock, since a slip of the thumb could not be taken back. */
function WhichDeal({ hand }: { hand: Hand }) {
  const { play } = hand;
  const deal = play.deal.value;
  return (
    <div class="tally which-deal num">
      <p>{t`Deal ${deal}`}</p>
      <button
        type="button"
        class={play.hint.value?.action === "next" ? "btn due" : "btn"}
        aria-disabled={play.whyNot({ type: "next" }) ? true : undefined}
        onClick={() => moveOn(hand)}
      >
        {t`Next deal`} <Icon name="skip" />
      </button>
    </div>
  );
}

/** On a wide table these stand in the tray. A small one shows More in their place. */
function Seldom({ tools }: { tools: readonly ToolProps[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      {tools.map((tool) => (
        <Tool key={tool.icon} {...tool} />
      ))}
      <Tool icon="more" label={t`More`} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t`More`} onClose={() => setOpen(false)}>
          {tools.map(({ icon, label, off, onClick }) => (
            <button
              key={icon}
              type="button"
              class="btn"
              aria-disabled={off || undefined}
              onClick={() => {
                setOpen(false);
                onClick();
              }}
            >
              <Icon name={icon} /> {label}
            </button>
          ))}
        </Dialog>
      )}
    </>
  );
}
