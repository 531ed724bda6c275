/** What a big screen says of a field of people, and whom it leaves out. */

import type { Standing } from "../protocol";

/**
 * The leading half of an order, with nobody in last place unless all are level. Leave out first
 * whoever took no part, or the last of those who did would count as a leader.
 */
export function leadingHalf<T extends { place: number }>(order: readonly T[]): readonly T[] {
  const half = Math.ceil(order.length / 2);
  const last = order.at(-1)?.place;
  return order.filter(({ place }) => place <= half && (place === 1 || place !== last));
}

/** Which of `shown` passed most of those who had more points before the latest round. */
export function climber(standings: readonly Standing[], shown = standings) {
  const before = ({ points, rounds }: Standing) => points - (rounds.at(-1) ?? 0);
  const field = standings.filter(({ status }) => status !== "disqualified");
  const climbs = shown.map((line) => ({
    name: line.name,
    passed: field.filter((other) => before(other) > before(line) && other.place > line.place)
      .length,
  }));
  return climbs.sort((a, b) => b.passed - a.passed).find(({ passed }) => passed > 0);
}
