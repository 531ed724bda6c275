/** Rivals who played at another time, as they stood at one's own race time. */

import type { Ghost, PlayerProgress } from "../protocol";

export type Ghosts = ReadonlyMap<string, Ghost>;

/** The stock of a past racer who came without theirs. */
export const UNKNOWN = -1;

/** The ghosts after news, `ms` after the race opened, of rivals who are playing at this moment. */
export function carriedOn(ghosts: Ghosts, players: readonly PlayerProgress[], ms: number): Ghosts {
  const next = new Map(ghosts);
  for (const { id, state, best, rank, moved_on, stock, start } of players) {
    if (state === "waiting" || state === "no_show") continue;
    const { name = "", bot = null, marks = [], stocks = [] } = ghosts.get(id) ?? {};
    const earlier = marks.filter(([at]) => at < best.ms);
    const mark: Ghost["marks"][number] = [best.ms, best.runs, best.down, rank];
    const change = [stocks.length ? ms - (start ?? 0) : 0, stock] as const;
    const restocked = stocks.at(-1)?.[1] === stock ? stocks : [...stocks, change];
    next.set(id, { id, name, bot, marks: [...earlier, mark], moved_on, stocks: restocked });
  }
  return next;
}

/** The latest time, up to `ms`, at which any ghost did something. */
export function lastStirred(
  ghosts: Ghosts,
  progress: ReadonlyMap<string, PlayerProgress>,
  ms: number,
): number {
  let latest = 0;
  for (const { id, marks, moved_on, stocks } of ghosts.values()) {
    const times = [...marks, ...moved_on, ...stocks].map(([at]) => at);
    for (const at of [...times, progress.get(id)?.done_ms ?? 0]) {
      if (at <= ms) latest = Math.max(latest, at);
    }
  }
  return latest;
}

/** A ghost's counters at race time `ms`. One from a past race has no `latest` progress. */
export function standingAt(
  { id, marks, moved_on, stocks }: Ghost,
  ms: number,
  targetRuns: number,
  latest?: PlayerProgress,
): PlayerProgress | undefined {
  const passed = marks.filter(([at]) => at <= ms);
  const mark = passed.at(-1);
  if (!mark) return undefined;
  const [at, runs, down, rank] = mark;
  const counters = { id, runs, down, best: { runs, down, ms: at } };
  if (latest && (latest.done_ms ?? Infinity) <= ms) return { ...latest, ...counters };
  const finished = runs >= targetRuns;
  return {
    ...counters,
    rank,
    state: finished ? "finished" : "playing",
    splits: Array.from({ length: runs }, (_, n) => passed.find(([, r]) => r > n)?.[0] ?? at),
    moves: 0,
    score: 0,
    start: 0,
    stock: stocks.findLast(([changed]) => changed <= ms)?.[1] ?? UNKNOWN,
    moved_on: moved_on.filter(([left]) => left <= ms),
    hints: 0,
    done_ms: finished ? at : null,
  };
}
