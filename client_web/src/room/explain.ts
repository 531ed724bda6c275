/** Results in words: what each player did, and what parted them from the next. */

import { plural, t } from "@lingui/core/macro";
import type { RaceEnded, Result, Settings } from "../protocol";
import { clock, list, number, ordinal } from "../ui/format";
import { unranked } from "../watch/standing";

export { STATES } from "../watch/standing";

export const ENDINGS: Record<string, string> = {
  all_done: t`Everyone was done`,
  time_limit: t`Time ran out`,
  grace: t`The time after the first finish ran out`,
  window: t`The time to play ran out`,
  host: t`The host ended the race`,
  decided: t`Every match was decided`,
  voided: t`The round was voided`,
};

type Outcome = Pick<RaceEnded, "results" | "winners" | "no_win">;

export function headline({ results, winners }: Outcome, you: string): string {
  const [winner, ...others] = results.filter(({ id }) => winners.includes(id));
  if (results.length === 0) return t`Nobody played`;
  if (results.length === 1) {
    const time = results[0]?.state === "finished" && clock(results[0].best.ms);
    return time ? t`Finished in ${time}` : t`Race over`;
  }
  if (!winner) return t`No winner`;
  if (others.length) return t`A tie for first place`;
  const { id, name } = winner;
  return id === you ? t`You win` : t`${name} wins`;
}

/** What the headline leaves to be explained: a first place with no win, or a win with no finish. */
export function verdict({ results, winners, no_win }: Outcome): string {
  if (results.length === 0) return "";
  const first = results.filter(({ place }) => place === 1);
  if (winners.length) {
    return first[0]?.state === "finished" ? "" : t`Nobody finished, so the best position wins.`;
  }
  const names = list(first.map(({ name }) => name));
  const reasons: Record<string, string> = {
    voided: t`The round was voided.`,
    alone: t`A win needs a rival or a finish.`,
    left: t`${names} placed first, but left the room.`,
    no_progress: t`Nobody got further than the opening position.`,
    host_ended: t`The host ended the race while first place could still change.`,
  };
  return reasons[no_win ?? ""] ?? "";
}

/** One's own place, where the headline does not tell it. */
export function ownPlace(results: readonly Result[], you: string): string {
  const own = results.find(({ id }) => id === you)?.place ?? 1;
  const [place, racers] = [ordinal(own), results.length];
  return own > 1 ? t`You placed ${place} of ${racers}.` : "";
}

export function achievement(
  { state, best, score }: Pick<Result, "state" | "best" | "score">,
  rankBy: Settings["rank_by"],
): string {
  const { runs, down, ms } = best;
  const time = clock(ms);
  if (state === "no_show") return t`Did not show up.`;
  if (state === "finished") {
    return rankBy === "score"
      ? t`Finished in ${time} with ${score} points.`
      : t`Finished in ${time}.`;
  }
  if (ms === 0) return t`Got no further than the opening position.`;
  return t`${plural(runs, { one: "# run", other: "# runs" })} and ${down} face down, at ${time}.`;
}

/** The first rule of placing that tells a player from the one above; for the first, below. */
export function reason(results: readonly Result[], n: number, rankBy: Settings["rank_by"]): string {
  const [own, other] = [results[n], results[n ? n - 1 : 1]];
  if (own?.state === "removed") return t`Removed, and so placed last.`;
  if (!own || !other || unranked(own) || unranked(other)) return "";
  const { name } = other;
  const place = ordinal(own.place);
  if (own.place === other.place) return t`Shares ${place} with ${name}.`;
  const time = gap(Math.abs(own.best.ms - other.best.ms));
  const finishers = [own, other].filter(({ state }) => state === "finished").length;
  if (finishers === 1) return n ? t`Did not finish.` : t`Nobody else finished.`;
  if (finishers === 2) {
    if (rankBy === "time")
      return n ? t`${time} later than ${name}.` : t`${time} sooner than ${name}.`;
    const points = Math.abs(own.score - other.score);
    if (!points) {
      return n
        ? t`Same score as ${name}, ${time} later.`
        : t`Same score as ${name}, ${time} sooner.`;
    }
    return n
      ? t`${plural(points, { one: "# point", other: "# points" })} fewer than ${name}.`
      : t`${plural(points, { one: "# point", other: "# points" })} more than ${name}.`;
  }
  const runs = Math.abs(own.best.runs - other.best.runs);
  if (runs) {
    return n
      ? t`${plural(runs, { one: "# run", other: "# runs" })} fewer than ${name}.`
      : t`${plural(runs, { one: "# run", other: "# runs" })} more than ${name}.`;
  }
  const cards = Math.abs(own.best.down - other.best.down);
  if (cards) {
    return n
      ? t`Level on runs with ${name}, ${plural(cards, { one: "# card", other: "# cards" })} fewer turned.`
      : t`Level on runs with ${name}, ${plural(cards, { one: "# card", other: "# cards" })} more turned.`;
  }
  return n
    ? t`Same position as ${name}, ${time} later.`
    : t`Same position as ${name}, ${time} sooner.`;
}

/** By how much the one winner was ahead. Nothing if there is no such player, or no runner-up. */
export function margin({ results, winners }: Outcome, rankBy: Settings["rank_by"]): string {
  const [first, second] = results;
  if (!first || !second || winners.join() !== first.id) return "";
  // "Nobody else finished" does not say by how much, so measure the two by their positions.
  const alone = second.state !== "finished";
  return reason([alone ? { ...first, state: "playing" } : first, second], 0, rankBy);
}

function gap(ms: number): string {
  if (ms >= 60_000) return clock(ms);
  return ms < 1000 ? `${ms} ms` : `${number(Math.floor(ms / 100) / 10)} s`;
}
