/** What the face-up cards say of a deal's future. */

import type { Board } from "../protocol";
import { UNKNOWN } from "./cards";
import { advance, faceDown, isStranded, legalMoves, suited, whyNotDeal } from "./rules";

/** A suited sequence of so many cards is nearly a run. */
const NEARLY_A_RUN = 9;
/** A table with more arrangements than this is not called a dead end. */
const MOST_ARRANGEMENTS = 100;

export const runIsClose = ({ columns }: Board): boolean =>
  columns.some(({ up }) => up.some((_, n) => suited(up.slice(0, n + 1)) >= NEARLY_A_RUN));

/** Whether moves can only shift the cards about, and never lead to a turned card, a run or a deal. */
export function leadsNowhere(start: Board): boolean {
  if (isStranded(start)) return true;
  if (start.columns.some(({ up }) => up.includes(UNKNOWN))) return false;
  const key = ({ columns }: Board) => columns.map(({ up }) => up).join("|");
  const reached = new Map([[key(start), start]]);
  for (const board of reached.values()) {
    const gains = board.runs > start.runs || faceDown(board) < faceDown(start);
    if (gains || !whyNotDeal(board) || reached.size > MOST_ARRANGEMENTS) return false;
    for (const move of legalMoves(board)) {
      const next = advance(board, move);
      if (!reached.has(key(next))) reached.set(key(next), next);
    }
  }
  return true;
}
