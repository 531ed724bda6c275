import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import type { Result, Settings } from "../protocol";
import { excerpt } from "../room/excerpt";
import { achievement } from "../room/explain";
import { PlayerName } from "../room/PlayerName";
import { Icon } from "../ui/Icon";
import { RunMarks } from "../ui/RunMarks";
import { tintIn } from "../watch/colour";
import { isIn, STATES } from "../watch/standing";
import { Watch } from "../watch/Watch";
import "./attempt.css";

const ROWS = 8;

type Line = Pick<Result, "id" | "name" | "place" | "state" | "best" | "score" | "bot" | "done_ms">;

/** Who has begun the open race, and how they did. */
export function Played({ session, title }: { session: Session; title: string }) {
  const [watching, setWatching] = useState(false);
  const { settings } = session.room.value;
  const begun = session.order.value.filter(({ start }) => start !== null);
  const live = !session.sight.value.key && begun.some(isIn);
  return (
    <section class="panel stack" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        {live && (
          <button
            type="button"
            class="btn small"
            aria-pressed={watching}
            onClick={() => setWatching(!watching)}
          >
            <Icon name="eye" /> {t`Watch`}
          </button>
        )}
      </div>
      {live && watching && (
        <div class="attempt-watch">
          <Watch session={session} />
        </div>
      )}
      {begun.length === 0 && <p class="muted">{t`Nobody yet.`}</p>}
      <Lines session={session} lines={begun} rules={settings} open />
    </section>
  );
}

interface LinesProps {
  session: Session;
  lines: readonly Line[];
  rules: Pick<Settings, "rank_by" | "target_runs">;
  /** Whether the race is still on, so that one who is not done is playing. */
  open?: boolean;
}

export function Lines({ session, lines, rules, open }: LinesProps) {
  const [everyone, setEveryone] = useState(false);
  const you = session.seat.value?.id ?? "";
  const few = excerpt(lines, you, ROWS);
  const racers = lines.length;
  function row(line: Line) {
    const { id, name, place, state, best, bot } = line;
    const busy = open && line.done_ms === null;
    return (
      <li key={id} style={tintIn(session, id)}>
        <b class="num">{place}</b>
        <i class="player-dot" />
        <PlayerName name={name} bot={bot} tags={[id === you && t`you`, !busy && STATES[state]]} />
        <RunMarks runs={best.runs} target={rules.target_runs} />
        <p class="muted small">{busy ? t`Playing now.` : achievement(line, rules.rank_by)}</p>
      </li>
    );
  }
  return racers === 0 ? null : (
    <>
      <ol class="plain attempt-lines">{(everyone ? lines : few).map(row)}</ol>
      {few.length < racers && (
        <button type="button" class="btn small" onClick={() => setEveryone(!everyone)}>
          {everyone ? t`Show fewer` : t`Show all ${racers}`}
        </button>
      )}
    </>
  );
}
