/** Plays an ended race again, with every card known. */

import type { Board } from "../protocol";
import { opening } from "./deck";
import { after, type Game, whyNot } from "./game";
import type { Action } from "./rules";

export { opening };

/** Reads `[ms, "move", from, count, to]`, `[ms, "deal"]` or `[ms, "undo"]`. */
export function actionOf([, type, from, count, to]: readonly unknown[]): Action {
  if (type === "deal" || type === "undo") return { type };
  if (type !== "move") throw new Error(`Unknown action: ${String(type)}`);
  return { type, from: Number(from), count: Number(count), to: Number(to) };
}

/** The opening board, then the board after each of a record's actions. Throws on an illegal one. */
export function replay(
  cards: readonly string[],
  layout: number,
  actions: readonly (readonly unknown[])[],
): Board[] {
  let game: Game = { board: opening(cards, layout), previous: null };
  const boards = [game.board];
  for (const action of actions.map(actionOf)) {
    const refused = whyNot(game.board, action, "free");
    if (refused) throw new Error(`Action ${boards.length}: ${refused.message}`);
    game = after(game, action, "free", cards) ?? game;
    boards.push(game.board);
  }
  return boards;
}
