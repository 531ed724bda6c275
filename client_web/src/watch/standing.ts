/** What the counters that everyone may see say about a race. No cards pass through here. */

import { plural, t } from "@lingui/core/macro";
import type { PlayerProgress, Settings } from "../protocol";
import { clock } from "../ui/format";

/** "1:07.4": two finishes are often in the same second. */
export const fineClock = (ms: number): string => `${clock(ms)}.${Math.floor(ms / 100) % 10}`;

export const isIn = ({ state }: { state: string }): boolean =>
  state === "playing" || state === "away";

/** Whether a racer is placed by something other than their position. */
export const unranked = ({ state }: { state: string }): boolean =>
  state === "no_show" || state === "removed";

export const STATES: Record<string, string> = {
  away: t`away`,
  resigned: t`resigned`,
  stuck: t`stuck`,
  no_show: t`no-show`,
  removed: t`removed`,
  waiting: t`yet to play`,
  timed_out: t`out of time`,
};

/** A state in a word or two; nothing for one who is playing. */
export const stateWord = (state: string): string =>
  state === "finished" ? t`finished` : (STATES[state] ?? "");

/** How far a racer is behind the leader, in the first thing that places go by and they differ in. */
export function gap(
  racer: PlayerProgress,
  leader: PlayerProgress,
  rankBy: Settings["rank_by"],
): string {
  const [own, top] = [racer.best, leader.best];
  const [runs, cards] = [top.runs - own.runs, own.down - top.down];
  if (unranked(racer)) return "";
  if (racer.state === "finished") {
    const points = rankBy === "score" ? leader.score - racer.score : 0;
    if (points) return plural(points, { one: "−# point", other: "−# points" });
  } else if (runs > 0) return plural(runs, { one: "−# run", other: "−# runs" });
  else if (cards > 0) return plural(cards, { one: "−# card", other: "−# cards" });
  return own.ms === top.ms ? t`level` : `+${fineClock(own.ms - top.ms)}`;
}

export interface Moment {
  id: string;
  ms: number;
  /** Which of their runs, from 1. */
  run: number;
  /** Whether nobody had that many runs sooner. */
  first: boolean;
  finish: boolean;
}

/** Every run so far, latest first. It follows from the splits, so a late arrival misses none. */
export function moments(racers: readonly PlayerProgress[]): Moment[] {
  const fastest = fastestSplits(racers);
  return racers
    .flatMap(({ id, splits, state }) =>
      splits.map((ms, n) => ({
        id,
        ms,
        run: n + 1,
        first: ms === fastest[n],
        finish: state === "finished" && n === splits.length - 1,
      })),
    )
    .sort((a, b) => b.ms - a.ms || b.run - a.run);
}

/** The earliest time at which anyone had one run, two runs, and so on. */
export function fastestSplits(racers: readonly PlayerProgress[]): number[] {
  const fastest: number[] = [];
  for (const { splits } of racers) {
    for (const [n, ms] of splits.entries()) fastest[n] = Math.min(ms, fastest[n] ?? ms);
  }
  return fastest;
}
