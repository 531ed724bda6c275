/** Plays an ended race again, with every card known. */

import type { Board } from "../protocol";
import { opening } from "./deck";
import { after, type Game, whyNot } from "./game";
import type { Action } from "./rules";

/** Reads `[ms, "move", from, count, to]`, or `[ms, type]` for any other action. */
export function actionOf([, type, from, count, to]: readonly unknown[]): Action {
  if (type === "deal" || type === "undo" || type === "restart" || type === "next") return { type };
  if (type !== "move") throw new Error(`Unknown action: ${String(type)}`);
  return { type, from: Number(from), count: Number(count), to: Number(to) };
}

/** A board, then the board after each action. Throws on one that is illegal, or leaves the deal. */
export function playOn(
  cards: readonly string[],
  start: Board,
  actions: readonly Action[],
): Board[] {
  let game: Game = { board: start, previous: null };
  const boards = [game.board];
  for (const action of actions) {
    const refused = whyNot(game.board, action, "free");
    if (refused) throw new Error(`Action ${boards.length}: ${refused.message}`);
    const next = after(game, action, "free", cards);
    if (!next) throw new Error(`Action ${boards.length} leaves these cards.`);
    game = next;
    boards.push(game.board);
  }
  return boards;
}

/** The opening board, then the board after each of a record's actions. */
export const replay = (
  cards: readonly string[],
  layout: number,
  actions: readonly (readonly unknown[])[],
): Board[] => playOn(cards, opening(cards, layout), actions.map(actionOf));
