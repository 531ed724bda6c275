/** One game on a replay's timeline: a racer's, or a winning line of the solver's. */

import { t } from "@lingui/core/macro";
import { opening } from "../game/deck";
import { actionOf, playOn } from "../game/replay";
import type { Action } from "../game/rules";
import type { Board, RaceRecord, RecordedPlayer } from "../protocol";
import { tint } from "../ui/colours";
import type { DealRecord } from "./deals";

/** The pace of a winning line. */
const LINE_STEP_MS = 1000;

export interface Track {
  /** Null for a winning line. */
  readonly player: RecordedPlayer | null;
  readonly name: string;
  readonly actions: readonly Action[];
  /** The race time of its first board, and of each action. */
  readonly start: number;
  readonly times: readonly number[];
  /** The first board, then the board after each action. */
  readonly boards: readonly Board[];
}

/** A track's position after so many of its actions. */
export interface Moment {
  readonly track: Track;
  readonly made: number;
}

export const boardAt = ({ track, made }: Moment): Board => track.boards[made] as Board;

export const timeAt = ({ track, made }: Moment): number => track.times[made - 1] ?? track.start;

const replayed = new WeakMap<RecordedPlayer, Track>();

/** A racer's track, which is the same object each time. */
export function trackOf({ cards, settings }: RaceRecord, player: RecordedPlayer): Track {
  let track = replayed.get(player);
  if (!track) {
    const actions = player.actions.map(actionOf);
    const times = player.actions.map(([ms]) => Number(ms));
    const boards = playOn(cards, opening(cards, settings.layout), actions);
    track = { player, name: player.name, actions, start: 0, times, boards };
    replayed.set(player, track);
  }
  return track;
}

/** Whether each racer's moves can be made on these cards, and give the runs that are recorded. */
export function bearsOut(record: RaceRecord): boolean {
  try {
    return record.players.every((one) => trackOf(record, one).boards.at(-1)?.runs === one.runs);
  } catch {
    return false;
  }
}

/** The track of a winning line that takes over at a moment. */
export function lineFrom(
  cards: readonly string[],
  from: Moment,
  actions: readonly Action[],
): Track {
  const start = timeAt(from);
  const times = actions.map((_, n) => start + (n + 1) * LINE_STEP_MS);
  const boards = playOn(cards, boardAt(from), actions);
  return { player: null, name: t`Winning line`, actions, start, times, boards };
}

/** A style that sets `--player`. A winning line is nobody's, and has the colour of the text. */
export const colourOf = ({ players, field = players }: DealRecord, { player }: Track) =>
  player ? tint(player.id, field) : { "--player": "var(--text)" };
