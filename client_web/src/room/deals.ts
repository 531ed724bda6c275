import type { Result } from "../protocol";

export interface PlayedDeal {
  runs: number;
  /** Race times. */
  from: number;
  to: number;
}

/** The deals that a racer got to in a rush that ended at `end`. */
export function dealsOf(
  result: Pick<Result, "moved_on" | "runs" | "entered_ms" | "done_ms">,
  end: number,
): PlayedDeal[] {
  const { moved_on, runs: total, entered_ms, done_ms } = result;
  const kept = moved_on.reduce((sum, [, runs]) => sum + runs, 0);
  const deals = [...moved_on, [done_ms ?? end, total - kept] as const];
  return deals.map(([to, runs], n) => ({ runs, from: deals[n - 1]?.[0] ?? entered_ms, to }));
}
