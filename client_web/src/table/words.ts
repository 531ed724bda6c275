/** The table in words: its hints, and all of it for those who hear it. */

import { t } from "@lingui/core/macro";
import { cardName, UNKNOWN } from "../game/cards";
import { type Action, faceUp, type Group } from "../game/rules";
import type { Board, Column, Hint } from "../protocol";

export function columnName({ index, down, up }: Column): string {
  const column = index + 1;
  return up.length === 0 ? t`Column ${column}, empty` : t`Column ${column}, ${down} face down`;
}

export function groupName(board: Board, { from, count }: Group): string {
  const card = cardName(faceUp(board, from).at(-count) ?? UNKNOWN);
  const others = count - 1;
  return others ? t`${card} and ${others} more` : card;
}

export function actionDone(before: Board, action: Action): string {
  if (action.type === "undo") return t`Undone.`;
  if (action.type === "deal") return t`Dealt.`;
  if (action.type === "restart") return t`Restarted.`;
  if (action.type === "next") return t`Moved on to the next deal.`;
  const [cards, column] = [groupName(before, action), action.to + 1];
  return t`Moved ${cards} to column ${column}.`;
}

export function pickedUp(board: Board, group: Group, fits: number[]): string {
  const cards = groupName(board, group);
  const columns = fits.map((to) => to + 1).join(", ");
  return columns
    ? t`Picked up ${cards}. Fits column ${columns}.`
    : t`Picked up ${cards}. Fits nowhere.`;
}

/** The cards that the server has named between two boards, and any run completed. */
export function news(before: Board, after: Board): string {
  const shown = before.columns.flatMap(({ index, down, up }) =>
    up.flatMap((was, n) => {
      const now = after.columns[index];
      const named = was === UNKNOWN && now?.down === down ? now.up[n] : undefined;
      if (!named || named === UNKNOWN) return [];
      const [column, card] = [index + 1, cardName(named)];
      return t`Column ${column} shows ${card}.`;
    }),
  );
  const run = after.runs;
  if (run > before.runs) shown.push(t`Run ${run} complete.`);
  return shown.join(" ");
}

/** By the reason that the server gives. */
const HINTS: Record<string, string> = {
  "completes a run": t`Completes a run`,
  "turns a card": t`Turns a card`,
  "fills the empty column so that you can deal": t`Fills the empty column so that you can deal`,
  "builds in suit": t`Builds in suit`,
  "empties a column": t`Empties a column`,
  "prepares to complete a run": t`Prepares to complete a run`,
  "prepares to turn a card": t`Prepares to turn a card`,
  "tidies up before the deal": t`Tidies up before the deal`,
  "brings new cards to work with": t`Deal: it brings new cards to work with`,
  "nothing useful is left": t`Nothing useful is left`,
};

export const hintLabel = ({ reason }: Hint): string => HINTS[reason] ?? reason;

export function hintInFull(board: Board, hint: Hint): string {
  const { from, count, to } = hint;
  const reason = hintLabel(hint);
  if (from === null || count === null || to === null) return t`Hint: ${reason}`;
  const [cards, source, target] = [groupName(board, { from, count }), from + 1, to + 1];
  return t`Hint: move ${cards} from column ${source} to column ${target}. ${reason}`;
}
