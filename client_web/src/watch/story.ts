/** How a race has gone so far, from what this page has seen of its counters. */

import { t } from "@lingui/core/macro";
import type { Racer } from "../net/session";
import { ordinal } from "../ui/format";
import { type Rules, reach } from "./course";
import { distance, isIn, LEADERS, leaderOf, SMALL_FIELD, unranked } from "./standing";

/** A lead that is lost again sooner is not worth telling. */
const HELD_MS = 5000;
const RECENT_MS = 60_000;
/** In runs: a little over two cards. */
const WORTH_SAYING = 0.04;

export type Point = readonly [ms: number, reach: number];

export interface Story {
  /** The race time from which it is whole. Of what came before, only the runs are known. */
  since: number;
  trails: ReadonlyMap<string, readonly Point[]>;
  /** Who took the lead, and when. */
  leads: readonly { id: string; ms: number }[];
}

export interface Moment {
  id: string;
  ms: number;
  text: string;
  /** Whether it is a turn in the race as a whole. */
  big?: boolean;
}

/** The story with the racers as they stand now. */
export function continued(story: Story, order: readonly Racer[], rules: Rules): Story {
  const trails = new Map<string, readonly Point[]>();
  for (const { id, best, splits } of order) {
    const trail = story.trails.get(id) ?? splits.map((ms, n): Point => [ms, n + 1]);
    const now = reach(best, rules);
    trails.set(id, now > (trail.at(-1)?.[1] ?? 0) ? [...trail, [best.ms, now]] : trail);
  }
  const [leader, last] = [leaderOf(order), story.leads.at(-1)];
  if (!leader || leader.id === last?.id || story.since === Infinity) return { ...story, trails };
  const ms = Math.max(leader.best.ms, last?.ms ?? 0);
  return { ...story, trails, leads: [...story.leads, { id: leader.id, ms }] };
}

/** "Red leads by 3 cards". */
export function headline(order: readonly Racer[]): string {
  const [leader, second] = [leaderOf(order), order[1]];
  if (!leader || !second) return second ? t`Level at the front` : t`Progress`;
  const [{ name }, by] = [leader, unranked(second) ? "" : distance(leader.best, second.best)];
  if (leader.state === "finished") return t`${name} has finished`;
  return by ? t`${name} leads by ${by}` : t`${name} is just ahead`;
}

/** Who has made most ground in the last minute, if that is enough to say. */
export function gaining({ trails, since }: Story, order: readonly Racer[], ms: number): string {
  const gain = ({ id }: Racer) => {
    const trail = trails.get(id) ?? [];
    const then = trail.findLast(([at]) => at <= Math.max(since, ms - RECENT_MS));
    return (trail.at(-1)?.[1] ?? 0) - (then?.[1] ?? 0);
  };
  const [front, ...chasers] = order.filter(isIn).slice(0, SMALL_FIELD);
  const [fastest] = chasers.sort((a, b) => gain(b) - gain(a));
  if (!front || !fastest) return "";
  const [name, leader, closed] = [fastest.name, front.name, gain(fastest) - gain(front)];
  if (closed > WORTH_SAYING) return t`${name} is gaining on ${leader}`;
  return closed < -WORTH_SAYING ? t`${leader} is pulling away` : "";
}

/** What a commentator would have said by race time `now`, latest first. */
export function moments(
  story: Story,
  order: readonly Racer[],
  rules: Rules,
  now: number,
): Moment[] {
  const soonest: number[] = [];
  for (const { splits } of order) {
    for (const [n, ms] of splits.entries()) soonest[n] = Math.min(ms, soonest[n] ?? ms);
  }
  const own = order.flatMap((racer, n) =>
    deeds(racer, soonest, rules).filter(
      ({ big }) => big || n < LEADERS || order.length <= SMALL_FIELD,
    ),
  );
  const leads = story.leads
    .filter(({ ms }, n) => (story.leads[n + 1]?.ms ?? now) - ms >= HELD_MS)
    .filter(({ id, ms }, n, held) => id !== held[n - 1]?.id && ms > story.since)
    .flatMap(({ id, ms }) => {
      const name = order.find((racer) => racer.id === id)?.name;
      return name ? { id, ms, text: t`${name} takes the lead`, big: true } : [];
    });
  return [...own, ...leads].sort((a, b) => a.ms - b.ms).reverse();
}

function deeds(racer: Racer, soonest: readonly number[], rules: Rules): Moment[] {
  const { id, name, state, splits, score, done_ms } = racer;
  const nth = ordinal(racer.place);
  const runs = splits.map((ms, n): Moment => {
    const [run, big] = [n + 1, ms === soonest[n]];
    if (state !== "finished" || run < splits.length) {
      return {
        id,
        ms,
        big,
        text: big ? t`${name} is first to run ${run}` : t`${name} completes run ${run}`,
      };
    }
    // By score a later finisher may yet take the place.
    const text =
      rules.rank_by === "score"
        ? t`${name} finishes with ${score} points`
        : t`${name} finishes ${nth}`;
    return { id, ms, big, text };
  });
  const deals = racer.moved_on.map(([ms], n) => {
    const deal = n + 2;
    return { id, ms, text: t`${name} moves on to deal ${deal}` };
  });
  const text = { resigned: t`${name} resigns`, stuck: t`${name} is stuck` }[state];
  return [...runs, ...deals, ...(text && done_ms !== null ? [{ id, ms: done_ms, text }] : [])];
}
