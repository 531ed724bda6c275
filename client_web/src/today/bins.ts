/** Everyone's results at a deal, gathered into the few bars of a chart. */

import type { DayResult, Spread } from "../protocol";

const MOST_BARS = 6;
const MINUTES_A_BAR = [1, 2, 5, 10];
const RUNS_A_BAR = 2;

export interface Bin {
  /** Minutes or runs: the least in it, and the least that is beyond it. */
  from: number;
  to: number;
  count: number;
  mine: boolean;
}

type Own = Pick<DayResult, "state" | "best"> | null | undefined;

/** Those who solved it by minutes, and the others by runs; each best first. */
export function bins({ minutes, runs }: Spread, own: Own): { solved: Bin[]; unsolved: Bin[] } {
  const solved = own?.state === "finished";
  const minute = own && solved ? Math.floor(own.best.ms / 60_000) : undefined;
  const byTime = MINUTES_A_BAR.map((width) => gathered(minutes, width, minute));
  return {
    solved: byTime.find(({ length }) => length <= MOST_BARS) ?? byTime.at(-1) ?? [],
    unsolved: gathered(runs, RUNS_A_BAR, solved ? undefined : own?.best.runs).reverse(),
  };
}

/** From the first bar that has anyone to the last. The counts may be too old to have the viewer. */
function gathered(counts: readonly number[], width: number, own = -1): Bin[] {
  const length = Math.ceil(Math.max(counts.length, own + 1) / width);
  const all = Array.from({ length }, (_, n) => {
    const [from, to] = [n * width, (n + 1) * width];
    const mine = from <= own && own < to;
    const count = counts.slice(from, to).reduce((sum, each) => sum + each, 0);
    return { from, to, mine, count: Math.max(count, Number(mine)) };
  });
  const held = all.flatMap(({ count }, n) => (count ? [n] : []));
  return held.length ? all.slice(held[0], Math.max(...held) + 1) : [];
}
