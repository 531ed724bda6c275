/** Where a racer's time went. */

import { type Moment, type Track, timeAt } from "../track";
import type { Stop } from "./path";

const MOST_PAUSES = 3;
/** Anything shorter is the hand's time, and not thought. */
const SHORTEST_PAUSE_MS = 2000;

/** A moment, and the time that was spent on it. */
export interface Span {
  readonly at: Moment;
  readonly ms: number;
}

function spans(stops: readonly Stop[]): Span[] {
  return stops.map((at, n) => ({ at, ms: at.reached - (stops[n - 1]?.reached ?? 0) }));
}

/** For each run that was not undone, the time since the one before. */
export function runTimes(path: readonly Stop[]): Span[] {
  const completing = path.flatMap((stop, n) =>
    Array<Stop>(stop.board.runs - (path[n - 1]?.board.runs ?? 0)).fill(stop),
  );
  return spans(completing);
}

/** For each deal that was not undone, the time since the one before. */
export const dealTimes = (path: readonly Stop[]): Span[] =>
  spans(path.filter((_, n) => path[n - 1]?.next?.type === "deal"));

/** The longest waits between one action and the next, longest first. */
export function pauses(track: Track): Span[] {
  return track.times
    .map((ms, made) => ({ at: { track, made }, ms: ms - timeAt({ track, made }) }))
    .filter(({ ms }) => ms >= SHORTEST_PAUSE_MS)
    .sort((a, b) => b.ms - a.ms)
    .slice(0, MOST_PAUSES);
}
