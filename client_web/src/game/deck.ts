/** Where the cards of a deck lie. The deck is known only once its race has ended. */

import type { Board } from "../protocol";

export const COLUMNS = 10;
export const DECK = 104;

export function opening(cards: readonly string[], layout: number): Board {
  const columns = Array.from({ length: COLUMNS }, (_, index) => {
    const dealt = cards.slice(0, layout).filter((_card, n) => n % COLUMNS === index);
    return { index, down: dealt.length - 1, up: dealt.slice(-1) };
  });
  const stock = DECK - layout;
  return { columns, stock, runs: 0, moves: 0, score: 500, completed: "", can_undo: false };
}

/** A column's face-down cards, bottom card first. */
export const faceDownCards = (cards: readonly string[], column: Board["columns"][number]) =>
  cards.filter((_card, n) => n % COLUMNS === column.index).slice(0, column.down);

/** The cards left to deal, next card first. */
export const stockCards = (cards: readonly string[], board: Board) =>
  cards.slice(DECK - board.stock);
