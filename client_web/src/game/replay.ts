/** Plays an ended race again, with every card known. */

import type { Board } from "../protocol";
import { opening } from "./deck";
import { after, type Game, whyNot } from "./game";
import type { Action } from "./rules";

/** Reads `[ms, "move", from, count, to]`, `[ms, "deal"]` or `[ms, "undo"]`. */
export function actionOf([, type, from, count, to]: readonly unknown[]): Action {
  if (type === "deal" || type === "undo") return { type };
  if (type !== "move") throw new Error(`Unknown action: ${String(type)}`);
  return { type, from: Number(from), count: Number(count), to: Number(to) };
}

/** A board, then the board after each action. Throws on an illegal one. */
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
    game = after(game, action, "free", cards) ?? game;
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
