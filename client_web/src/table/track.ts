/**
 * Follows the cards from one board to the next. Boards do not say which card went where, and any
 * number of actions may lie between two of them, so this finds a likely story to animate.
 */

import { RANKS, RUN_LENGTH, UNKNOWN } from "../game/cards";
import type { SeenColumn } from "../game/deck";
import type { Board } from "../protocol";

/** Piles 0 to 9 are the columns. */
export const STOCK = 10;
export const RUNS = 11;

/** Where a card lies, counting from the bottom of its pile, and what can be seen of it. */
export interface Spot {
  readonly pile: number;
  readonly depth: number;
  readonly card: string;
}

export function spots(board: Board): Spot[] {
  const hidden = (count: number) => Array<string>(count).fill(UNKNOWN);
  return [
    ...board.columns.map(({ down, up, beneath }: SeenColumn) => [
      ...(beneath ?? hidden(down)),
      ...up,
    ]),
    hidden(board.stock),
    [...board.completed].flatMap((suit) => [...RANKS].map((rank) => rank + suit)),
  ].flatMap((cards, pile) => cards.map((card, depth) => ({ pile, depth, card })));
}

/** For each spot of `after`, the index in `before` of the card that is now there, if any. */
export function track(before: readonly Spot[], after: readonly Spot[]): (number | undefined)[] {
  const free = new Map(before.entries());
  const take = (fits: (old: Spot) => boolean): number | undefined => {
    for (const [index, old] of free) {
      if (fits(old)) {
        free.delete(index);
        return index;
      }
    }
    return undefined;
  };

  // A pile keeps its cards up to the first one that is plainly another.
  let parted = -1;
  const stayed = after.map(({ pile, depth, card }) => {
    if (pile === parted) return undefined;
    const same = (old: Spot) => old.card === card || old.card === UNKNOWN || card === UNKNOWN;
    const index = take((old) => old.pile === pile && old.depth === depth && same(old));
    if (index === undefined) parted = pile;
    return index;
  });
  const named = after.map(
    ({ card }, n) => stayed[n] ?? (card === UNKNOWN ? undefined : take((old) => old.card === card)),
  );
  return named.map((index) => index ?? take(() => true));
}

/** Which completed run a spot belongs to, and its rank less one. */
export const inRun = ({ depth }: Spot): [number, number] => [
  Math.floor(depth / RUN_LENGTH),
  depth % RUN_LENGTH,
];
