/** The rules again, with every card known and made for speed. Tests hold them to the server's. */

import { COLUMNS, faceDownCards, stockCards } from "../game/deck";
import type { Board } from "../protocol";
import { type Card, encode, Pile, rankOf } from "./pile";

export interface Position {
  readonly piles: readonly Pile[];
  /** Next card first. */
  readonly stock: readonly Card[];
  readonly runs: number;
}

export function positionOf(cards: readonly string[], board: Board): Position {
  const empty = new Pile();
  const piles = board.columns.map((column) =>
    [...faceDownCards(cards, column), ...column.up]
      .map(encode)
      .reduce(
        (pile, card, depth) =>
          depth > 0 && depth <= column.down ? new Pile(pile, card, true) : pile.with(card),
        empty,
      ),
  );
  return { piles, stock: stockCards(cards, board).map(encode), runs: board.runs };
}

const COLUMN_WEIGHTS = [
  0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1, 0xd3a2646d, 0xfd7046c5, 0xb55a4f09,
  0x7feb352d, 0x846ca68b,
].map((weight) => weight | 0);

/** A 53-bit fingerprint. Once the stock is gone, the order of the columns makes no difference. */
export function keyOf({ piles, stock }: Position): number {
  let low = stock.length;
  let high = 0;
  for (let index = 0; index < COLUMNS; index++) {
    const pile = piles[index] as Pile;
    const weight = stock.length > 0 ? (COLUMN_WEIGHTS[index] as number) : 1;
    low = (low + Math.imul(pile.low, weight)) | 0;
    high = (high + Math.imul(pile.high, weight)) | 0;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A move, with the pile that it leaves and the pile that it makes. */
export interface Shift {
  readonly from: number;
  readonly count: number;
  readonly to: number;
  readonly left: Pile;
  readonly made: Pile;
}

/** Every legal move, but for those that only put the columns in another order to no effect. */
export function shifts({ piles, stock }: Position): Shift[] {
  const found: Shift[] = [];
  const firstEmpty = piles.findIndex((pile) => !pile.card);
  for (let from = 0; from < COLUMNS; from++) {
    const giver = piles[from] as Pile;
    let left = giver;
    for (let count = 1; count <= giver.suited; count++) {
      const first = left.card;
      left = left.under;
      for (let to = 0; to < COLUMNS; to++) {
        const taker = piles[to] as Pile;
        const fits = taker.card
          ? rankOf(taker.card) === rankOf(first) + 1
          : stock.length > 0 || to === firstEmpty;
        if (fits) found.push({ from, count, to, left, made: taker.withGroup(first, count) });
      }
    }
  }
  return found;
}

export function shifted(position: Position, { from, to, left, made }: Shift): Position {
  const piles = position.piles.slice();
  piles[from] = left;
  piles[to] = made.cleared();
  return { piles, stock: position.stock, runs: position.runs + Number(piles[to] !== made) };
}

/** The position after a deal, or null if none is allowed. */
export function dealt({ piles, stock, runs }: Position): Position | null {
  if (stock.length === 0 || piles.some((pile) => !pile.card)) return null;
  let completed = 0;
  const grown = piles.map((pile, index) => {
    const card = stock[index];
    const made = card ? pile.with(card) : pile;
    const left = made.cleared();
    if (left !== made) completed++;
    return left;
  });
  return { piles: grown, stock: stock.slice(COLUMNS), runs: runs + completed };
}
