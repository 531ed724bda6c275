import { bests } from "../../game/bests";
import { COLUMNS } from "../../game/rules";
import type { RaceRecord, RecordedPlayer } from "../../protocol";

export type Point = readonly [ms: number, height: number];

/**
 * A player's best position over time, as one number that orders positions as the rules do: the
 * runs, and below one run's worth, the cards turned.
 */
export function climb(record: RaceRecord, player: RecordedPlayer): Point[] {
  const { layout, target_runs } = record.settings;
  const hidden = layout - COLUMNS;
  const points = bests(record, player).map(
    ([ms, runs, down]): Point => [ms, Math.min(runs + (hidden - down) / (hidden + 1), target_runs)],
  );
  return [[0, 0], ...points];
}
