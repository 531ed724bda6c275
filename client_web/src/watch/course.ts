/** Where on the track a position lies. */

import { COLUMNS } from "../game/rules";
import type { Best, Settings } from "../protocol";

export type Rules = Pick<Settings, "layout" | "rank_by" | "rush" | "target_runs">;
type Position = Pick<Best, "runs" | "down">;

/** How much of the way to the next run all the cards are worth. The rest is the leap. */
const CARDS_SHARE = 0.8;
/** A rush's track grows by so many runs at a time, so that it seldom shifts. */
const RUSH_STEP = 2;
const MOST_GATES = 12;

export interface Course {
  /** The runs that are marked along it. */
  gates: number[];
  /** How far along it so many runs are, from 0 to 1. */
  along: (runs: number) => number;
}

/** A position in runs, with the cards turned as a fraction. It orders positions as places do. */
export function reach({ runs, down }: Position, { layout }: Rules): number {
  return runs + CARDS_SHARE * (1 - down / (layout - COLUMNS));
}

/** The track for these positions. A rush has no goal, so its track follows the racers. */
export function courseFor(positions: readonly Position[], { rush, target_runs }: Rules): Course {
  if (!rush) {
    // The first runs take longest, and most cards are turned on the way to them.
    const along = (runs: number) => Math.min(1, Math.log1p(runs) / Math.log1p(target_runs));
    return { gates: multiples(1, 0, target_runs), along };
  }
  const steps = positions.map(({ runs }) => Math.floor(runs / RUSH_STEP));
  const to = (Math.max(0, ...steps) + 1) * RUSH_STEP;
  const from = Math.max(0, (Math.min(to, ...steps) - 1) * RUSH_STEP);
  const every = 2 ** Math.max(0, Math.ceil(Math.log2((to - from) / MOST_GATES)));
  return {
    gates: multiples(every, from, to),
    along: (runs) => Math.max(0, (runs - from) / (to - from)),
  };
}

/** The multiples of `step` above `from`, up to `to`. */
function multiples(step: number, from: number, to: number): number[] {
  const before = Math.floor(from / step);
  return Array.from({ length: Math.floor(to / step) - before }, (_, n) => (before + n + 1) * step);
}
