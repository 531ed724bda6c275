import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hintCount, runCount } from "../game/counts";
import type { Result, Settings } from "../protocol";
import { PlayerName } from "../room/PlayerName";
import { excerpt } from "../room/results/excerpt";
import { fineClock, isIn, STATES, unranked } from "../watch/standing";
import { againstUsual } from "./usual";
import "./attempt.css";

const ROWS = 8;

export type Line = Pick<Result, "id" | "name" | "state" | "best"> &
  Partial<Pick<Result, "score" | "bot" | "hints" | "usual_ms">> & { place: number | null };

interface Props<T> {
  lines: readonly T[];
  you?: string;
  /** The viewer's line, if it may be beyond those that have been fetched. */
  own?: T | null;
  rules?: Partial<Pick<Settings, "rank_by" | "rush">>;
  /** Whether the race is still on, so that one who is not done is playing. */
  open?: boolean;
  /** How many to show before more are asked for. */
  rows?: number;
  /** Fetches more lines, if there are any. */
  more?: () => void;
  /** A control for the end of a line. */
  tool?: (line: T) => ComponentChildren;
}

/** How each did at a deal that they played in their own time, best first. */
export function Lines<T extends Line>(props: Props<T>) {
  const { lines, own, you = own?.id ?? "", rules = {}, open, rows = ROWS, more, tool } = props;
  const [unfolded, setUnfolded] = useState(false);
  const shown = unfolded ? lines : excerpt(lines, you, rows);
  const beyond = own && !lines.some(({ id }) => id === own.id) ? [own] : [];
  const folded = shown.length < lines.length;
  if (lines.length + beyond.length === 0) return null;
  return (
    <>
      <ol class="plain attempt-lines">
        {[...shown, ...beyond].map((line) => (
          <li key={line.id} aria-current={line.id === you || undefined}>
            <b class="num">{line.place ?? "–"}</b>
            <div>
              <PlayerName
                name={line.name}
                bot={line.bot ?? null}
                tags={[line.id === you && t`you`]}
              />
              <p class="muted small">{remarks(line, rules, open)}</p>
            </div>
            <b class="num">
              {line.state === "finished" ? fineClock(line.best.ms) : runCount(line.best.runs)}
            </b>
            {tool?.(line)}
          </li>
        ))}
      </ol>
      {(folded || more) && (
        <button type="button" class="btn small" onClick={folded ? () => setUnfolded(true) : more}>
          {t`Show more`}
        </button>
      )}
    </>
  );
}

/** What a line's figure leaves out: why it stands where it does, and what helped. */
function remarks(line: Line, { rank_by, rush }: Partial<Settings>, open?: boolean): string {
  const { state, best, score = 0, hints, usual_ms } = line;
  const cards = best.down;
  // Running out of time is how a rush ends.
  const ending = !(rush && state === "timed_out") && STATES[state];
  const down = plural(cards, { one: "# card left to turn", other: "# cards left to turn" });
  const parts =
    state === "finished"
      ? [rank_by === "score" && t`score ${score}`, againstUsual(best.ms, usual_ms)]
      : open && (isIn(line) || state === "waiting")
        ? [t`playing now`]
        : [best.ms && cards && !unranked(line) ? down : ending];
  return [...parts, hints && hintCount(hints)].filter(Boolean).join(" · ");
}
