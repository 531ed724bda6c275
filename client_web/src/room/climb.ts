import { replay } from "../game/replay";
import { COLUMNS, faceDown } from "../game/rules";
import type { RaceRecord, RecordedPlayer } from "../protocol";

export type Point = readonly [ms: number, height: number];

/**
 * A player's best position over time, as one number that orders positions as the rules do: the
 * runs, and below one run's worth, the cards turned.
 */
export function climb({ cards, settings }: RaceRecord, { actions }: RecordedPlayer): Point[] {
  const boards = replay(cards, settings.layout, actions);
  const hidden = settings.layout - COLUMNS;
  const points: Point[] = [[0, 0]];
  let best = 0;
  boards.slice(1).forEach((board, n) => {
    const turned = (hidden - faceDown(board)) / (hidden + 1);
    const height = Math.min(board.runs + turned, settings.target_runs);
    if (height <= best) return;
    best = height;
    points.push([Number(actions[n]?.[0]), height]);
  });
  return points;
}
