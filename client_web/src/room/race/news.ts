/** What is worth breaking a racer's concentration for. */

import { t } from "@lingui/core/macro";
import type { Racer } from "../../net/session";
import type { Sound } from "../../table/sound";
import { clock, ordinal } from "../../ui/format";
import type { Rules } from "../../watch/course";
import { isIn, LEADERS, leaderOf, onLastRun, SMALL_FIELD } from "../../watch/standing";

const CLOSING_MS = 30_000;

export interface News {
  text: string;
  sound: Sound;
  /** Whether it is told even on the heels of other news. */
  urgent?: boolean;
  /** Whether it happens all the time in a crowd. */
  minor?: boolean;
}

function nameOf({ name, ghost }: Racer): string {
  return ghost ? t`${name}’s ghost` : name;
}

/** The most notable thing that a rival has done between two orders, if anything. */
export function news(
  before: readonly Racer[],
  after: readonly Racer[],
  you: string,
  rules: Rules,
): News | undefined {
  const earlier = new Map(before.map((racer) => [racer.id, racer]));
  const own = after.findIndex(({ id }) => id === you);
  const all = after.flatMap((racer, n) => {
    const was = earlier.get(racer.id);
    const near = after.length <= SMALL_FIELD || n < LEADERS || Math.abs(n - own) === 1;
    if (was?.ghost !== racer.ghost || racer.id === you) return [];
    return (near && deed(was, racer, rules)) || [];
  });
  return all.find(({ urgent }) => urgent) ?? all[0];
}

function deed(was: Racer, racer: Racer, rules: Rules): News | undefined {
  const { state, best, place, score, ghost } = racer;
  const name = nameOf(racer);
  const told = (text: string): News => ({ text, sound: "notice", urgent: true });
  if (state === "finished" && was.state !== state) {
    const [nth, time] = [ordinal(place), clock(best.ms)];
    if (ghost) return told(t`${name} finished in ${time}`);
    // By score a later finisher may yet take the place.
    if (rules.rank_by === "score") return told(t`${name} finished with ${score} points`);
    return told(t`${name} finished ${nth} in ${time}`);
  }
  // By the best position, so that undoing a run and making it again is not news.
  const run = best.runs;
  if (run > was.best.runs) {
    return onLastRun(racer, rules)
      ? { text: t`${name} needs one more run`, sound: "tension", urgent: true }
      : { text: t`${name} completed run ${run}`, sound: "notice", minor: true };
  }
  if (state === "resigned" && was.state !== state) return told(t`${name} resigned`);
  if (state === "stuck" && was.state !== state) return told(t`${name} is stuck`);
  return undefined;
}

/** A change of lead between two orders, or else of one's own place. */
export function overtake(
  before: readonly Racer[],
  after: readonly Racer[],
  you: string,
): News | undefined {
  const [was, mine] = [before, after].map((order) => order.find(({ id }) => id === you));
  // As one leaves the table, ghosts go and other matches come into view, which is nobody's doing.
  if (was && mine && isIn(was) !== isIn(mine)) return undefined;
  const leader = leaderOf(after);
  if (leader && isIn(leader) && leader.id !== leaderOf(before)?.id) {
    const name = nameOf(leader);
    if (leader.id === you) return { text: t`You take the lead`, sound: "ahead" };
    const lost = leaderOf(before)?.id === you;
    return { text: t`${name} takes the lead`, sound: lost ? "behind" : "notice", minor: !lost };
  }
  if (!mine || !was || !isIn(mine)) return undefined;
  const ranks = new Map(before.map(({ id, rank }) => [id, rank]));
  const nth = ordinal(mine.place);
  const fell = mine.place - was.place;
  const passer = after.findLast(
    ({ id, rank }) => rank < mine.rank && (ranks.get(id) ?? 0) > was.rank,
  );
  if (fell > 0 && passer) {
    const name = nameOf(passer);
    return { text: t`${name} passes you`, sound: "behind", minor: true };
  }
  return fell < 0 ? { text: t`You move up to ${nth}`, sound: "ahead", minor: true } : undefined;
}

/** Whether the first two are each on their last run, or within a run as a rush runs out. */
export function isClose([first, second]: readonly Racer[], rules: Rules, leftMs: number): boolean {
  if (!first || !second || !isIn(second)) return false;
  if (rules.rush) return leftMs <= CLOSING_MS && first.best.runs - second.best.runs <= 1;
  return onLastRun(first, rules) && onLastRun(second, rules);
}
