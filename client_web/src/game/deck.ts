/** A deck, and where its cards lie. It holds no words, so that the solver's worker can load it. */

import type { Board, Column } from "../protocol";

export const RANKS = "A23456789TJQK";
export const RUN_LENGTH = RANKS.length;
export const COLUMNS = 10;
export const DECK = 104;
export const ALL_RUNS = DECK / RUN_LENGTH;

export function opening(cards: readonly string[], layout: number): Board {
  const columns = Array.from({ length: COLUMNS }, (_, index) => {
    const dealt = cards.slice(0, layout).filter((_card, n) => n % COLUMNS === index);
    return { index, down: dealt.length - 1, up: dealt.slice(-1) };
  });
  const stock = DECK - layout;
  return { columns, stock, runs: 0, moves: 0, score: 500, completed: "", can_undo: false };
}

/** Only before any card has been turned or dealt is there just one face up for each column. */
export const isOpening = ({ columns, runs }: Board): boolean =>
  runs === 0 && columns.every(({ up }) => up.length === 1);

/** A column's face-down cards, bottom card first. */
export const faceDownCards = (cards: readonly string[], column: Column) =>
  cards.filter((_card, n) => n % COLUMNS === column.index).slice(0, column.down);

/** The cards left to deal, next card first. */
export const stockCards = (cards: readonly string[], board: Board) =>
  cards.slice(DECK - board.stock);

/** A column whose face-down cards are drawn see-through, as only an ended race's can be. */
export interface SeenColumn extends Column {
  readonly beneath?: readonly string[];
}

export const seeThrough = (cards: readonly string[], board: Board): Board => ({
  ...board,
  columns: board.columns.map(
    (column): SeenColumn => ({ ...column, beneath: faceDownCards(cards, column) }),
  ),
});
