import type { Match } from "../protocol";
import { stageCount } from "./describe";

/** A bracket is drawn sixteen players at a time, which fits a screen: four stages. */
const STAGES = 4;

/** The section that holds the last four stages. The others are numbered from 0. */
export const FINALS = -1;

/** How many sections there are besides the finals; none if those are the whole bracket. */
export function sectionCount(bracket: readonly Match[]): number {
  const more = stageCount(bracket) - STAGES;
  return more > 0 ? 2 ** more : 0;
}

export function sectionOf(bracket: readonly Match[], { stage, slot }: Match): number {
  return stage >= stageCount(bracket) - STAGES ? FINALS : slot >> (STAGES - 1 - stage);
}

/** The matches of a section, stage by stage. */
export function columns(bracket: readonly Match[], section: number): Match[][] {
  const count = Math.min(STAGES, stageCount(bracket));
  const first = section === FINALS ? stageCount(bracket) - count : 0;
  return Array.from({ length: count }, (_, i) =>
    bracket.filter(
      ({ stage, slot }) => stage === first + i && slot >> (count - 1 - i) === Math.max(0, section),
    ),
  );
}

/** Each player's seed, read off the draw: after a series it is their standing in it. */
export function seedsOf(bracket: readonly Match[]): Map<string | null, number> {
  const players = bracket.flatMap(({ stage, players }) => (stage ? [] : players));
  let order = [1];
  while (order.length < players.length) {
    order = order.flatMap((seed, _, half) => [seed, 2 * half.length + 1 - seed]);
  }
  return new Map(order.map((seed, i) => [players[i] ?? null, seed]));
}
