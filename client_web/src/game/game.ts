/** A board and the way back from it. A game never changes: each action gives the next one. */

import { t } from "@lingui/core/macro";
import type { Board, Settings } from "../protocol";
import {
  type Action,
  advance,
  counted,
  faceDown,
  type Refusal,
  refusal,
  whyNotDeal,
  whyNotMove,
} from "./rules";

type UndoRule = Settings["undo"];

export interface Game {
  readonly board: Board;
  /** What an undo goes back to; null also where it was never seen, as after a refresh. */
  readonly previous: Game | null;
}

export function whyNot(board: Board, action: Action, rule: UndoRule): Refusal | null {
  if (action.type === "move") return whyNotMove(board, action, action.to);
  if (action.type === "deal") return whyNotDeal(board);
  if (action.type === "next") return null;
  if (action.type === "restart") {
    return rule === "free" ? null : refusal(t`Only a race with free undo can be restarted.`);
  }
  if (board.can_undo) return null;
  if (rule === "off") return refusal(t`Undo is off in this race.`);
  if (rule === "safe" && board.moves > 0) {
    return refusal(t`In this race, undo cannot go back past a turned card or a deal.`);
  }
  return refusal(t`There is nothing to undo.`);
}

/** The game after a legal action, or null if that leads to a board that was never seen. */
export function after(
  game: Game,
  action: Action,
  rule: UndoRule,
  cards?: readonly string[],
): Game | null {
  const { board, previous } = game;
  if (action.type === "next") return null;
  if (action.type === "restart") {
    let first = game;
    while (first.previous) first = first.previous;
    return first.board.can_undo ? null : { ...first, board: counted(first.board, board.moves + 1) };
  }
  if (action.type === "undo") {
    return previous && { ...previous, board: counted(previous.board, board.moves + 1) };
  }
  const next = advance(board, action, cards);
  const showedACard = action.type === "deal" || faceDown(next) < faceDown(board);
  const can_undo = rule === "free" || (rule === "safe" && !showedACard);
  return { board: { ...next, can_undo }, previous: game };
}

/** The game after an action that the server accepted, given the board that it led to. */
export function acknowledged(game: Game, action: Action, board: Board): Game {
  if (action.type === "next" || action.type === "restart") return { board, previous: null };
  const previous = action.type === "undo" ? (game.previous?.previous ?? null) : game;
  return { board, previous };
}
