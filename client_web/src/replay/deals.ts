/** One deal of a rush, as if it had been a race of its own. The rest of the replay knows no other. */

import { ALL_RUNS } from "../game/deck";
import { DEFAULT_SETTINGS, type RaceRecord, type RecordedPlayer } from "../protocol";
import { shuffle } from "./proof";

export interface DealRecord extends RaceRecord {
  /** All who raced, where `players` has only those who got to this deal. */
  readonly field?: readonly RecordedPlayer[];
}

export const dealsOf = ({ moved_on }: RecordedPlayer): number => moved_on.length + 1;

/** How many deals anyone got to. */
export const dealCount = ({ settings, players }: RaceRecord): number =>
  settings.rush ? Math.max(1, ...players.map(dealsOf)) : 1;

export const seedOf = ({ seed }: RaceRecord, deal: number): string =>
  deal === 1 ? `${seed}` : `${seed}#${deal}`;

/** The runs that a racer kept from a deal, or had in it at the end. */
export function runsIn({ moved_on, runs }: RecordedPlayer, deal: number): number {
  return moved_on[deal - 1]?.[1] ?? moved_on.reduce((left, [, kept]) => left - kept, runs);
}

/** A racer's part in a deal, timed from when they got to it. */
function partIn(player: RecordedPlayer, deal: number): RecordedPlayer {
  const nexts = player.actions.flatMap(([, type], n) => (type === "next" ? [n] : []));
  const start = player.moved_on[deal - 2]?.[0] ?? 0;
  const actions = player.actions
    .slice((nexts[deal - 2] ?? -1) + 1, nexts[deal - 1])
    .map(([ms, ...action]) => [Number(ms) - start, ...action]);
  const [runs, moves] = [runsIn(player, deal), actions.length];
  return { ...player, actions, runs, moves, score: 500 - moves + 100 * runs, moved_on: [] };
}

/** Any other race has one deal, and is returned as it is. */
export function dealOf(record: RaceRecord, deal: number): DealRecord {
  const { settings, players } = record;
  if (!settings.rush) return record;
  const { rank_by, time_limit, grace } = DEFAULT_SETTINGS;
  return {
    ...record,
    settings: { ...settings, rush: false, target_runs: ALL_RUNS, rank_by, time_limit, grace },
    cards: deal === 1 ? record.cards : shuffle(seedOf(record, deal), settings.suits),
    players: players.filter((player) => dealsOf(player) >= deal).map((one) => partIn(one, deal)),
    field: players,
  };
}
