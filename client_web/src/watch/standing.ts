/** What the counters that everyone may see say about a race. No cards pass through here. */

import { t } from "@lingui/core/macro";
import { cardCount, runCount } from "../game/counts";
import type { Best, PlayerProgress } from "../protocol";
import { clock } from "../ui/format";
import type { Rules } from "./course";

/** In a field larger than this, only the leaders and one's own rivals make news. */
export const SMALL_FIELD = 8;
export const LEADERS = 3;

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

/** How a racer stands to another, in the first thing that places go by and they differ in. */
export function gap(racer: PlayerProgress, other: PlayerProgress): string {
  if (unranked(racer) || unranked(other)) return "";
  if (racer.rank === other.rank) return t`level`;
  const by = distance(racer.best, other.best);
  if (racer.rank < other.rank) return by ? t`${by} ahead` : t`just ahead`;
  return by ? t`${by} behind` : t`just behind`;
}

/** "2 runs", or with as many runs "3 cards". Nothing if only time parts the two. */
export function distance(one: Best, other: Best): string {
  const [runs, cards] = [Math.abs(one.runs - other.runs), Math.abs(one.down - other.down)];
  if (runs) return runCount(runs);
  return cards ? cardCount(cards) : "";
}

/** The one who is first, unless that place is shared. */
export function leaderOf<T extends PlayerProgress>([first, second]: readonly T[]): T | undefined {
  return second && first?.rank !== second.rank ? first : undefined;
}

/** Whether the next run would be a racer's last. With a goal of one run that is no news. */
export const onLastRun = (racer: PlayerProgress, { rush, target_runs }: Rules): boolean =>
  !rush && target_runs > 1 && isIn(racer) && racer.best.runs === target_runs - 1;
