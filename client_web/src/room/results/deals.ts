import { t } from "@lingui/core/macro";
import { runCount } from "../../game/counts";
import type { Result } from "../../protocol";

export interface PlayedDeal {
  /** Complete when it was left. */
  runs: number;
  /** Its runs in the best position, which may be before an undo, or before this deal. */
  counted: number;
  /** Race times. */
  from: number;
  to: number;
}

/** In words, and marked if they came after a better position and so add nothing. */
export function runsOf({ runs, counted }: PlayedDeal): string {
  const count = runCount(Math.max(runs, counted));
  return runs > counted ? t`${count}, not counted` : count;
}

/** The deals that a racer got to in a rush that ended at `end`. */
export function dealsOf(
  result: Pick<Result, "moved_on" | "runs" | "best" | "entered_ms" | "done_ms">,
  end: number,
): PlayedDeal[] {
  const { moved_on, runs: total, best, entered_ms, done_ms } = result;
  const kept = (left: typeof moved_on) => left.reduce((sum, [, runs]) => sum + runs, 0);
  const deals = [...moved_on, [done_ms ?? end, total - kept(moved_on)] as const];
  const before = moved_on.filter(([left]) => left < best.ms);
  const counted = [...before.map(([, runs]) => runs), best.runs - kept(before)];
  return deals.map(([to, runs], n) => ({
    runs,
    counted: counted[n] ?? 0,
    from: deals[n - 1]?.[0] ?? entered_ms,
    to,
  }));
}
