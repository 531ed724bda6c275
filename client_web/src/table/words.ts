/** The table in words, for those who hear it. */

import { cardName, UNKNOWN } from "../game/cards";
import { type Action, faceUp, type Group } from "../game/rules";
import type { Board, Column, Hint } from "../protocol";

export const columnName = ({ index, down, up }: Column): string =>
  `Column ${index + 1}, ${up.length === 0 ? "empty" : `${down} face down`}`;

export function groupName(board: Board, { from, count }: Group): string {
  const first = cardName(faceUp(board, from).at(-count) ?? UNKNOWN);
  return count === 1 ? first : `${first} and ${count - 1} more`;
}

export function actionDone(before: Board, action: Action): string {
  if (action.type === "undo") return "Undone.";
  if (action.type === "deal") return "Dealt.";
  return `Moved ${groupName(before, action)} to column ${action.to + 1}.`;
}

/** The cards that the server has named between two boards, and any run completed. */
export function news(before: Board, after: Board): string {
  const shown = before.columns.flatMap(({ index, down, up }) =>
    up.flatMap((card, n) => {
      const now = after.columns[index];
      const named = card === UNKNOWN && now?.down === down ? now.up[n] : undefined;
      return named && named !== UNKNOWN ? `Column ${index + 1} shows ${cardName(named)}.` : [];
    }),
  );
  if (after.runs > before.runs) shown.push(`Run ${after.runs} complete.`);
  return shown.join(" ");
}

export const sentence = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

export function hintInFull(board: Board, { action, reason, from, count, to }: Hint): string {
  if (from === null || count === null || to === null) {
    return `Hint: ${action === "deal" ? "deal. " : ""}${sentence(reason)}`;
  }
  const cards = groupName(board, { from, count });
  return `Hint: move ${cards} from column ${from + 1} to column ${to + 1}. ${sentence(reason)}`;
}
