/**
 * The move rules on what a player can see. The server has the last word: these exist so that a
 * move shows, or says why it cannot be made, without a round trip.
 */

import { select, t } from "@lingui/core/macro";
import type { Board, Column } from "../protocol";
import { continues, RANKS, RUN_LENGTH, rank, rankName, suit, UNKNOWN } from "./cards";
import { COLUMNS, DECK } from "./deck";

export { COLUMNS, DECK };

export interface Group {
  readonly from: number;
  readonly count: number;
}
export interface Move extends Group {
  readonly type: "move";
  readonly to: number;
}
type Forward = Move | { readonly type: "deal" };
export type Action =
  Forward | { readonly type: "undo" } | { readonly type: "restart" } | { readonly type: "next" };

export const sameAction = (one: Action, other: Action): boolean =>
  one.type === "move" && other.type === "move"
    ? one.from === other.from && one.count === other.count && one.to === other.to
    : one.type === other.type;

/** Why something cannot be done, and the columns that are in the way. */
export interface Refusal {
  readonly message: string;
  readonly columns: readonly number[];
}

export const refusal = (message: string, ...columns: number[]): Refusal => ({ message, columns });

export const faceUp = (board: Board, index: number): readonly string[] =>
  board.columns[index]?.up ?? [];

export const faceDown = (board: Board): number =>
  board.columns.reduce((sum, column) => sum + column.down, 0);

export const height = (column: Column): number => column.down + column.up.length;

/** How many of the top cards descend in one suit, and so can move together. */
export function suited(up: readonly string[]): number {
  return (
    up.length -
    Math.max(
      0,
      up.findLastIndex((card, n) => !continues(card, up[n - 1])),
    )
  );
}

export function whyNotLift(board: Board, { from, count }: Group): Refusal | null {
  const up = faceUp(board, from);
  if (count < 1 || count > up.length) return refusal(t`There is no face-up card to move.`, from);
  if (count > suited(up)) {
    return refusal(t`Cards move together only if they descend in one suit.`);
  }
  return null;
}

/** Whether a card may go on a column with this top card, or with none. */
const fits = (card: string, top: string | undefined): boolean =>
  top === undefined ? card !== UNKNOWN : rank(top) === rank(card) + 1;

export function whyNotMove(board: Board, group: Group, to: number): Refusal | null {
  const stuck = whyNotLift(board, group);
  if (stuck) return stuck;
  if (!board.columns[to]) return refusal(t`There is no such column.`);
  if (to === group.from) return refusal(t`The cards are already in that column.`, to);
  const card = faceUp(board, group.from).at(-group.count) ?? UNKNOWN;
  const top = faceUp(board, to).at(-1);
  if (fits(card, top)) return null;
  if (card === UNKNOWN || top === UNKNOWN) return refusal(t`That card is still turning over.`);
  if (rank(card) === RUN_LENGTH) return refusal(t`A king goes only into an empty column.`, to);
  if (top?.startsWith("A")) return refusal(t`Nothing goes on an ace.`, to);
  const [key, name, higher] = ranksOf(card);
  const message = select(key, {
    seven: "The 7 goes only on an 8.",
    other: `The ${name} goes only on a ${higher}.`,
  });
  return refusal(message, to);
}

/**
 * A card's rank as a key, by which a translation can pick its articles, then that rank's name and
 * the next one's. The keys are `A`, `T`, `J`, `Q` and `seven`: one cannot be a digit.
 */
function ranksOf(card: string): [string, string, string] {
  const letter = card.charAt(0);
  return [letter === "7" ? "seven" : letter, rankName(letter), rankName(RANKS.charAt(rank(card)))];
}

/** Whether stock is left that can never be dealt, for want of a card for each column. */
export const isStranded = (board: Board): boolean =>
  board.stock > 0 && board.columns.reduce((sum, column) => sum + height(column), 0) < COLUMNS;

export const STRANDED = t`This is a dead end: too few cards are left to fill every column for a deal.`;

export function whyNotDeal(board: Board): Refusal | null {
  if (board.stock === 0) return refusal(t`The stock is used up.`);
  const empty = board.columns.filter(({ up }) => up.length === 0).map(({ index }) => index);
  if (empty.length === 0) return null;
  return refusal(
    isStranded(board) ? STRANDED : t`Fill every empty column before you deal.`,
    ...empty,
  );
}

/** The columns that a group may go to, from the left. */
export function targets(board: Board, group: Group): number[] {
  if (whyNotLift(board, group)) return [];
  const card = faceUp(board, group.from).at(-group.count) ?? UNKNOWN;
  return board.columns
    .filter(({ index, up }) => index !== group.from && fits(card, up.at(-1)))
    .map(({ index }) => index);
}

export function legalMoves(board: Board): Move[] {
  return board.columns.flatMap(({ index: from, up }) =>
    Array.from({ length: suited(up) }, (_, n) => ({ from, count: n + 1 })).flatMap((group) =>
      targets(board, group).map((to): Move => ({ type: "move", ...group, to })),
    ),
  );
}

/** Where a tap sends a group: in suit (the longest run first), else off suit, else into a space. */
export function tapMove(board: Board, group: Group): Move | Refusal {
  const stuck = whyNotLift(board, group);
  if (stuck) return stuck;
  const { from, count } = group;
  const card = faceUp(board, from).at(-count) ?? UNKNOWN;
  if (card === UNKNOWN) return refusal(t`That card is still turning over.`);
  const wholeColumn = board.columns.some((c) => c.index === from && height(c) === count);
  const merit = (to: number): number => {
    const up = faceUp(board, to);
    if (up.length === 0) return -1;
    return continues(card, up.at(-1)) ? suited(up) : 0;
  };
  // The sort is stable, so the leftmost of equals stays first.
  const [to] = targets(board, group)
    .filter((target) => !wholeColumn || merit(target) >= 0)
    .sort((a, b) => merit(b) - merit(a));
  if (to !== undefined) return { type: "move", from, count, to };
  if (rank(card) < RUN_LENGTH) {
    const [key, name, higher] = ranksOf(card);
    return refusal(
      select(key, {
        seven: "The 7 needs an 8 to go on.",
        other: `The ${name} needs a ${higher} to go on.`,
      }),
    );
  }
  return refusal(
    wholeColumn ? t`The king has a column already.` : t`A king needs an empty column.`,
  );
}

/**
 * The board after a legal move or deal, but for `can_undo`. `cards` is the deck in dealing order;
 * without it, whatever is turned or dealt is unknown.
 */
export function advance(board: Board, action: Forward, cards: readonly string[] = []): Board {
  let { completed, stock } = board;
  const without = ({ index, down, up }: Column, count: number): Column =>
    count === up.length && down > 0
      ? { index, down: down - 1, up: [cards[(down - 1) * COLUMNS + index] ?? UNKNOWN] }
      : { index, down, up: up.slice(0, -count) };
  const adding = (column: Column, added: readonly string[]): Column => {
    const grown = { ...column, up: [...column.up, ...added] };
    if (suited(grown.up) < RUN_LENGTH) return grown;
    completed += suit(added[0] ?? UNKNOWN);
    return without(grown, RUN_LENGTH);
  };
  const columns = board.columns.map((column) => {
    if (action.type === "deal") {
      return stock > 0 ? adding(column, [cards[DECK - stock--] ?? UNKNOWN]) : column;
    }
    if (column.index === action.from) return without(column, action.count);
    if (column.index !== action.to) return column;
    return adding(column, faceUp(board, action.from).slice(-action.count));
  });
  return counted({ ...board, columns, stock, completed }, board.moves + 1);
}

/** A board with the runs and the score that go with its position after so many actions. */
export function counted(board: Board, moves: number): Board {
  const runs = board.completed.length;
  return { ...board, runs, moves, score: 500 - moves + 100 * runs };
}
