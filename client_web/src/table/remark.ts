/** What is worth saying unasked: how to start, and that play cannot go forward. */

import { t } from "@lingui/core/macro";
import { ALL_RUNS } from "../game/deck";
import { OUT_OF_MOVES, type Play } from "../game/play";
import { isDeadEnd, leadsNowhere } from "../game/prospects";
import { isStranded, STRANDED } from "../game/rules";
import { type Board, MAX_ACTIONS, MAX_DEALS } from "../protocol";
import { hasPlayed } from "./options";

const HOW_TO_MOVE = t`Drag a card onto one a rank higher, or just tap it. Build king to ace in one suit.`;

/** The remark that comes with an offer of the next deal. */
export const DEAD_END = t`This is a dead end.`;
/** A guess has no such button, which a tap that was meant for a card could land on. */
const NOTHING_IN_SIGHT = t`Stuck? Next deal gives you new cards, and you keep your runs.`;

export function remark(play: Play): string | null {
  const board = play.board.value;
  const { rush, target_runs } = play.settings.value;
  if (!board || !play.playing.value || (!rush && board.runs >= target_runs)) return null;
  if (board.moves >= MAX_ACTIONS) return OUT_OF_MOVES;
  if (rush) return inARush(board, play);
  if (board.moves === 0 && !hasPlayed.value) return HOW_TO_MOVE;
  if (isStranded(board)) return STRANDED;
  return isDeadEnd(board) ? t`This is a dead end: no move or deal is left. Undo, or resign.` : null;
}

function inARush(board: Board, play: Play): string | null {
  if (board.moves === 0) {
    const aim = t`Complete as many runs as you can before time is up. Tap the stock for more cards. Next deal gives up this table for a new one, and you keep your runs.`;
    return hasPlayed.value ? aim : `${HOW_TO_MOVE}\n\n${aim}`;
  }
  const isLast = play.deal.value >= MAX_DEALS;
  if (board.runs === ALL_RUNS) {
    return isLast ? t`That was the last deal of the rush. Your runs count.` : null;
  }
  if (play.leaving.value) return null;
  const advice = isDeadEnd(board) ? DEAD_END : leadsNowhere(board) ? NOTHING_IN_SIGHT : null;
  return advice && isLast ? t`This is the last deal of the rush.` : advice;
}
