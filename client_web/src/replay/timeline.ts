/** Several players' games on one clock. No DOM. */

import { sameAction } from "../game/rules";
import type { Moment, Track } from "./track";

type MarkKind = "run" | "deal" | "fork" | "turning";

/** One action. */
export interface Step {
  /** Whose, as an index into the timeline's tracks. */
  track: number;
  /** Its number among that player's actions, from 1. */
  number: number;
  ms: number;
  marks: MarkKind[];
}

export interface Timeline {
  tracks: readonly Track[];
  /** Everyone's actions, in order of time. */
  steps: readonly Step[];
  /** The time of the last action. A race may have idled on for long after it. */
  length: number;
  /** For each track, the number of its first action unlike the first track's; null if none is. */
  forks: readonly (number | null)[];
}

/** A point on a timeline. Time alone would not do, since actions can share a millisecond. */
export interface Cursor {
  ms: number;
  /** How many steps have been made. */
  made: number;
}

/** `turning` is the position before the move that the review has marked. */
export function timelineOf(tracks: readonly Track[], turning: Moment | null): Timeline {
  const forks = tracks.map((track) => firstDifference(tracks[0] ?? track, track));
  const steps = tracks.flatMap((whose, track) => {
    const { actions, times, boards } = whose;
    return actions.map(({ type }, n): Step => {
      const marks: MarkKind[] = [];
      if (type === "deal") marks.push("deal");
      if ((boards[n + 1]?.runs ?? 0) > (boards[n]?.runs ?? 0)) marks.push("run");
      if (track === 0 ? forks.includes(n + 1) : forks[track] === n + 1) marks.push("fork");
      if (turning?.track === whose && turning.made === n + 1) marks.push("turning");
      return { track, number: n + 1, ms: times[n] ?? 0, marks };
    });
  });
  steps.sort((a, b) => a.ms - b.ms);
  return { tracks, steps, forks, length: steps.at(-1)?.ms ?? 0 };
}

/** To stop sooner is not to differ. Only racers are compared. */
function firstDifference(one: Track, other: Track): number | null {
  if (!one.player || !other.player) return null;
  const n = one.actions.findIndex((action, n) => {
    const theirs = other.actions[n];
    return theirs && !sameAction(action, theirs);
  });
  return n < 0 ? null : n + 1;
}

export const START: Cursor = { ms: 0, made: 0 };

export function atTime({ steps, length }: Timeline, ms: number): Cursor {
  if (ms <= 0 && length > 0) return START;
  const next = steps.findIndex((step) => step.ms > ms);
  return { ms: Math.min(ms, length), made: next < 0 ? steps.length : next };
}

export function afterSteps({ steps }: Timeline, count: number): Cursor {
  const made = Math.max(0, Math.min(count, steps.length));
  return { ms: steps[made - 1]?.ms ?? 0, made };
}

/** Just after a track's action of that number, or for 0, where the track begins. */
export function atMoment(timeline: Timeline, { track, made }: Moment): Cursor {
  const { tracks, steps } = timeline;
  if (made === 0) return atTime(timeline, track.start);
  const step = steps.findIndex((step) => tracks[step.track] === track && step.number === made);
  return afterSteps(timeline, step + 1);
}

/** Just after the nearest marked step in that direction, or else the timeline's end. */
export function atMark(timeline: Timeline, { made }: Cursor, direction: 1 | -1): Cursor {
  let count = made + direction;
  while (timeline.steps[count - 1]?.marks.length === 0) count += direction;
  return afterSteps(timeline, count);
}

/** How many actions each track has made within the first `made` steps. */
export function actionsMade({ tracks, steps }: Timeline, made: number): number[] {
  const counts = tracks.map(() => 0);
  for (const step of steps.slice(0, made)) counts[step.track] = step.number;
  return counts;
}
