import type { PlayerProgress, Settings } from "../protocol";

type Ranked = Pick<PlayerProgress, "state" | "score" | "best">;

/** What decides a place, most important first; smaller is better. */
export function rankKey({ state, score, best }: Ranked, rankBy: Settings["rank_by"]): number[] {
  if (state === "finished") return [0, rankBy === "score" ? -score : 0, 0, best.ms];
  return [state === "no_show" ? 2 : 1, -best.runs, best.down, best.ms];
}

function compare(a: number[], b: number[]): number {
  return a.map((value, n) => value - (b[n] ?? 0)).find((difference) => difference) ?? 0;
}

/** The places if the race ended now. The server alone gives the real ones. */
export function placed<T extends Ranked>(
  racers: Iterable<T>,
  rankBy: Settings["rank_by"],
): (T & { place: number })[] {
  const keyed = Array.from(racers, (racer) => ({ racer, key: rankKey(racer, rankBy) }));
  keyed.sort((a, b) => compare(a.key, b.key));
  let place = 0;
  return keyed.map(({ racer, key }, n) => {
    const above = keyed[n - 1];
    if (!above || compare(above.key, key)) place = n + 1;
    return { ...racer, place };
  });
}
