import type { Racer } from "../net/session";
import { clock, ordinal } from "../ui/format";

/** In a field larger than this, only the leaders, one's neighbours and one's opponent make news. */
const SMALL_FIELD = 8;
const LEADERS = 3;

/** The most notable thing that a rival has done between two orders, if anything. */
export function news(
  before: readonly Racer[],
  after: readonly Racer[],
  you: string,
  opponent?: string | null,
): string | null {
  const earlier = new Map(before.map((racer) => [racer.id, racer]));
  const own = after.findIndex(({ id }) => id === you);
  for (const [n, { id, name, state, best, place }] of after.entries()) {
    const was = earlier.get(id);
    const near = after.length <= SMALL_FIELD || n < LEADERS || Math.abs(n - own) === 1;
    if (!was || id === you || !(near || id === opponent)) continue;
    if (state === "finished" && was.state !== state) {
      return `${name} finished ${ordinal(place)} in ${clock(best.ms)}`;
    }
    // By the best position, so that undoing a run and making it again is not news.
    if (best.runs > was.best.runs) return `${name} completed run ${best.runs}`;
    if (state === "resigned" && was.state !== state) return `${name} resigned`;
    if (state === "stuck" && was.state !== state) return `${name} is stuck`;
  }
  return null;
}
