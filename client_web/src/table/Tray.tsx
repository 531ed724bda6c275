/** What lies beside the columns: completed runs, the score, the buttons and the stock. */

import { plural, t } from "@lingui/core/macro";
import { COLUMNS, legalMoves, whyNotDeal } from "../game/rules";
import { confirm } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import type { Hand } from "./hand";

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
  const { undo, hints, target_runs } = play.settings.value;
  const runs = board?.runs ?? 0;
  const deals = Math.ceil((board?.stock ?? 0) / COLUMNS);
  const dealIsDue =
    play.hint.value?.action === "deal" ||
    (board && !whyNotDeal(board) && legalMoves(board).length === 0);

  async function resign() {
    const race = play.race.value;
    const body = concedes
      ? t`Resigning concedes this race to your opponent, whatever position you reached.`
      : t`You cannot play on afterwards. The best position that you reached still counts.`;
    const agreed = await confirm({ title: t`Resign this race?`, body, action: t`Resign` });
    if (agreed && race === play.race.value) play.resign();
  }

  return (
    <>
      <div
        class="felt-runs"
        role="img"
        aria-label={plural(target_runs, {
          one: `${runs} of # run complete`,
          other: `${runs} of # runs complete`,
        })}
      />
      <dl class="tally num">
        <div>
          <dt>{t`Score`}</dt>
          <dd>{board?.score ?? 500}</dd>
        </div>
        <div>
          <dt>{t`Moves`}</dt>
          <dd>{board?.moves ?? 0}</dd>
        </div>
      </dl>
      <div class="tools">
        {undo !== "off" && (
          <Tool
            icon="undo"
            label={t`Undo`}
            off={!board?.can_undo}
            onClick={() => hand.act({ type: "undo" })}
          />
        )}
        {hints && <Tool icon="hint" label={t`Hint`} onClick={onHint} />}
        <Tool icon="settings" label={t`Options`} onClick={onOptions} />
        <Tool
          icon="flag"
          label={t`Resign`}
          off={!play.playing.value}
          onClick={() => play.playing.value && resign()}
        />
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
