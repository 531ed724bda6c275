/** A racer's game without the actions that they took back. */

import type { Action } from "../../game/rules";
import type { Board } from "../../protocol";
import { boardAt, type Moment, type Track, timeAt } from "../track";

/** A position that was never undone, as it stood when the player was last there. */
export interface Stop extends Moment {
  readonly board: Board;
  /** When the player came to it by a move or a deal. */
  readonly reached: number;
  /** How they left it for good; none at the end. */
  readonly next: Action | undefined;
}

export function pathOf(track: Track): Stop[] {
  const path: Stop[] = [];
  for (let made = 0; made <= track.actions.length; made++) {
    const moment = { track, made };
    const type = track.actions[made - 1]?.type;
    const undone = type === "undo" ? path.splice(-2) : type === "restart" ? path.splice(0) : [];
    const reached = undone[0]?.reached ?? timeAt(moment);
    path.push({ ...moment, board: boardAt(moment), reached, next: track.actions[made] });
  }
  return path;
}
