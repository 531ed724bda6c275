/** One deal of a rush, as if it had been a race of its own. The rest of the replay knows no other. */

import { ALL_RUNS } from "../game/deck";
import { DEFAULT_SETTINGS, type RaceRecord, type RecordedPlayer } from "../protocol";
import { dealsOf, type PlayedDeal } from "../room/results/deals";
import { shuffle } from "./proof";

export interface DealRecord extends RaceRecord {
  /** All who raced, where `players` has only those who got to this deal. */
  readonly field?: readonly RecordedPlayer[];
}

/** How many deals anyone got to. */
export const dealCount = ({ settings, players }: RaceRecord): number =>
  settings.rush ? 1 + Math.max(0, ...players.map(({ moved_on }) => moved_on.length)) : 1;

export const seedOf = ({ seed }: RaceRecord, deal: number): string => `${seed}#${deal}`;

/** A racer's part in a deal, timed from when they got to it. */
function partIn(player: RecordedPlayer, deal: number, { runs, from }: PlayedDeal): RecordedPlayer {
  const nexts = player.actions.flatMap(([, type], n) => (type === "next" ? [n] : []));
  const actions = player.actions
    .slice((nexts[deal - 2] ?? -1) + 1, nexts[deal - 1])
    .map(([ms, ...action]) => [Number(ms) - from, ...action]);
  const moves = actions.length;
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
    players: players.flatMap((player) => {
      const played = dealsOf(player, record.ended.ms)[deal - 1];
      return played ? partIn(player, deal, played) : [];
    }),
    field: players,
  };
}
