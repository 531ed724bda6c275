import { t } from "@lingui/core/macro";
import type { Racer } from "../net/session";
import type { Settings } from "../protocol";
import { clock, ordinal } from "../ui/format";

/** In a field larger than this, only the leaders, one's neighbours and one's opponent make news. */
const SMALL_FIELD = 8;
const LEADERS = 3;

const ghostOf = (name: string): string => t`${name}’s ghost`;

/** The most notable thing that a rival has done between two orders, if anything. */
export function news(
  before: readonly Racer[],
  after: readonly Racer[],
  you: string,
  rankBy: Settings["rank_by"],
  opponent?: string | null,
): string | null {
  const earlier = new Map(before.map((racer) => [racer.id, racer]));
  const own = after.findIndex(({ id }) => id === you);
  for (const [n, racer] of after.entries()) {
    const { id, state, best, place, score, ghost } = racer;
    const name = ghost ? ghostOf(racer.name) : racer.name;
    const was = earlier.get(id);
    const near = after.length <= SMALL_FIELD || n < LEADERS || Math.abs(n - own) === 1;
    if (!was || was.ghost !== ghost || id === you || !(near || id === opponent)) continue;
    if (state === "finished" && was.state !== state) {
      const [nth, time] = [ordinal(place), clock(best.ms)];
      if (ghost) return t`${name} finished in ${time}`;
      // By score a later finisher may yet take the place.
      return rankBy === "score"
        ? t`${name} finished with ${score} points`
        : t`${name} finished ${nth} in ${time}`;
    }
    // By the best position, so that undoing a run and making it again is not news.
    const run = best.runs;
    if (run > was.best.runs) return t`${name} completed run ${run}`;
    if (state === "resigned" && was.state !== state) return t`${name} resigned`;
    if (state === "stuck" && was.state !== state) return t`${name} is stuck`;
  }
  return null;
}
