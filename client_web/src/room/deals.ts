import type { Result } from "../protocol";

export interface PlayedDeal {
  /** Complete when it was left. */
  runs: number;
  /** Its part of the best position's total, which keeps runs that were taken back afterwards. */
  counted: number;
  /** Race times. */
  from: number;
  to: number;
}

/** The deals that a racer got to in a rush that ended at `end`. */
export function dealsOf(
  result: Pick<Result, "moved_on" | "runs" | "best" | "entered_ms" | "done_ms">,
  end: number,
): PlayedDeal[] {
  const { moved_on, runs: total, best, entered_ms, done_ms } = result;
  const kept = moved_on.reduce((sum, [, runs]) => sum + runs, 0);
  const deals = [...moved_on, [done_ms ?? end, total - kept] as const];
  const bestDeal = moved_on.filter(([left]) => left < best.ms).length;
  return deals.map(([to, runs], n) => ({
    runs,
    counted: n === bestDeal ? runs + best.runs - total : runs,
    from: deals[n - 1]?.[0] ?? entered_ms,
    to,
  }));
}
