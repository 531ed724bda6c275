import { bests } from "../game/bests";
import { nameAsSent } from "../net/names";
import { MAX_GHOSTS, MAX_MARKS, type RaceRecord } from "../protocol";
import { unranked } from "../watch/standing";

/** A race's best players as the `ghosts` setting. At these limits it fits a request's 16 KB. */
export function ghostsOf(record: RaceRecord) {
  return record.players
    .filter((player) => !unranked(player) && player.actions.length > 0)
    .slice(0, MAX_GHOSTS)
    .map((player) => ({
      name: nameAsSent(player),
      bot: player.bot,
      score: player.score,
      marks: bests(record, player).slice(-MAX_MARKS),
    }));
}
