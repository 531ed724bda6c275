import type { RaceRecord, RecordedPlayer } from "../protocol";
import { replay } from "./replay";
import { COLUMNS, faceDown } from "./rules";

export type Mark = readonly [ms: number, runs: number, down: number];

/** Each position in which a player stood better than ever before, up to the race's goal. */
export function bests({ cards, settings }: RaceRecord, { actions }: RecordedPlayer): Mark[] {
  const marks: Mark[] = [];
  const [, ...boards] = replay(cards, settings.layout, actions);
  for (const [n, board] of boards.entries()) {
    const [, runs, down] = marks.at(-1) ?? [0, 0, settings.layout - COLUMNS];
    if (board.runs > runs || (board.runs === runs && faceDown(board) < down)) {
      marks.push([Number(actions[n]?.[0]), board.runs, faceDown(board)]);
    }
  }
  return marks;
}
