import { bests } from "../game/bests";
import { replay } from "../game/replay";
import { nameAsSent } from "../net/names";
import {
  type DayGhost,
  MAX_GHOSTS,
  MAX_MARKS,
  type RaceRecord,
  type RecordedPlayer,
} from "../protocol";
import { unranked } from "../watch/standing";

/** What a request's 16 KB leave beside the cards and the rules. */
const ROOM = 14_000;

/** A race's best players as the `ghosts` setting: as many as fit a request. */
export function ghostsOf(record: RaceRecord): DayGhost[] {
  const ghosts = record.players
    .filter((player) => !unranked(player) && player.actions.length > 0)
    .slice(0, MAX_GHOSTS)
    .map((player) => ({
      name: nameAsSent(player),
      bot: player.bot,
      score: player.score,
      marks: bests(record, player).slice(-MAX_MARKS),
      stocks: stocks(record, player).slice(-MAX_MARKS),
    }));
  while (new Blob([JSON.stringify(ghosts)]).size > ROOM) ghosts.pop();
  return ghosts;
}

function stocks({ cards, settings }: RaceRecord, { actions }: RecordedPlayer) {
  return replay(cards, settings.layout, actions)
    .map(({ stock }, n) => [Number(actions[n - 1]?.[0] ?? 0), stock] as const)
    .filter(([, stock], n, all) => stock !== all[n - 1]?.[1]);
}
