/** What the face-up cards say of a deal's future. */

import type { Board } from "../protocol";
import { UNKNOWN } from "./cards";
import { advance, faceDown, faceUp, isStranded, legalMoves, suited } from "./rules";

/** A suited sequence of so many cards is nearly a run. */
const NEARLY_A_RUN = 9;
const MOST_ARRANGEMENTS = 100;

export const runIsClose = ({ columns }: Board): boolean =>
  columns.some(({ up }) => up.some((_, n) => suited(up.slice(0, n + 1)) >= NEARLY_A_RUN));

const isTurning = ({ columns }: Board): boolean => columns.some(({ up }) => up.includes(UNKNOWN));

/** Whether only going back, or on to another deal, can lead to another run. */
export const isDeadEnd = (board: Board): boolean =>
  isStranded(board) || (board.stock === 0 && !isTurning(board) && legalMoves(board).length === 0);

/**
 * Whether moving whole suited groups shows no way to a turned card, a run, an empty column or a deal.
 * It is a guess, and often wrong: to prove it, cards that go back and forth would take seconds.
 */
export function leadsNowhere(start: Board): boolean {
  if (isTurning(start)) return false;
  const key = ({ columns }: Board) => columns.map(({ up }) => up).join("|");
  const reached = new Map([[key(start), start]]);
  for (const board of reached.values()) {
    const gains = board.runs > start.runs || faceDown(board) < faceDown(start);
    if (gains || board.stock > 0 || board.columns.some(({ up }) => up.length === 0)) return false;
    for (const move of reached.size < MOST_ARRANGEMENTS ? legalMoves(board) : []) {
      if (move.count < suited(faceUp(board, move.from))) continue;
      const next = advance(board, move);
      reached.set(key(next), next);
    }
  }
  return true;
}
