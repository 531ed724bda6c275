/** What lies beside the columns: completed runs, the score, the buttons and the stock. */

import { COLUMNS, legalMoves, whyNotDeal } from "../game/rules";
import { confirm } from "../ui/Dialog";
import { plural } from "../ui/format";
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
  onHint: () => void;
  onOptions: () => void;
}

export function Tray({ hand, onHint, onOptions }: Props) {
  const { play } = hand;
  const board = play.board.value;
  const { undo, hints, target_runs } = play.settings.value;
  const deals = Math.ceil((board?.stock ?? 0) / COLUMNS);
  const dealIsDue =
    play.hint.value?.action === "deal" ||
    (board && !whyNotDeal(board) && legalMoves(board).length === 0);

  async function resign() {
    const race = play.race.value;
    const body = "You cannot play on afterwards. The best position that you reached still counts.";
    const agreed = await confirm({ title: "Resign this race?", body, action: "Resign" });
    if (agreed && race === play.race.value) play.resign();
  }

  return (
    <>
      <div
        class="felt-runs"
        role="img"
        aria-label={`${board?.runs ?? 0} of ${plural(target_runs, "run")} complete`}
      />
      <dl class="tally num">
        <div>
          <dt>Score</dt>
          <dd>{board?.score ?? 500}</dd>
        </div>
        <div>
          <dt>Moves</dt>
          <dd>{board?.moves ?? 0}</dd>
        </div>
      </dl>
      <div class="tools">
        {undo !== "off" && (
          <Tool
            icon="undo"
            label="Undo"
            off={!board?.can_undo}
            onClick={() => hand.act({ type: "undo" })}
          />
        )}
        {hints && <Tool icon="hint" label="Hint" onClick={onHint} />}
        <Tool icon="settings" label="Options" onClick={onOptions} />
        <Tool
          icon="flag"
          label="Resign"
          off={!play.playing.value}
          onClick={() => play.playing.value && resign()}
        />
      </div>
      <button
        type="button"
        class={dealIsDue ? "felt-stock due" : "felt-stock"}
        title="Deal"
        aria-label={`Deal, ${plural(deals, "deal")} left`}
        data-deals={deals}
        onClick={(event) => hand.deal(event.timeStamp)}
      />
    </>
  );
}
