/** Results in words: what each player did, and what parted them from the next. */

import type { Result, Settings } from "../protocol";
import { clock, ordinal, plural } from "../ui/format";

export const STATES: Record<string, string> = {
  away: "away",
  resigned: "resigned",
  stuck: "stuck",
  no_show: "no-show",
  removed: "removed",
};

export const ENDINGS: Record<string, string> = {
  all_done: "Everyone was done",
  time_limit: "Time ran out",
  grace: "The time after the first finish ran out",
  host: "The host ended the race",
  decided: "Every match was decided",
  voided: "The round was voided",
};

export function headline(results: readonly Result[], you: string): string {
  const [first, ...others] = results.filter(({ place }) => place === 1);
  if (!first || first.best.ms === 0) return "No winner";
  if (results.length === 1) {
    return first.state === "finished" ? `Finished in ${clock(first.best.ms)}` : "Race over";
  }
  if (others.length) return "A tie for first place";
  return first.id === you ? "You win" : `${first.name} wins`;
}

/** One's own place, where the headline does not tell it. */
export function ownPlace(results: readonly Result[], you: string): string {
  const place = results.find(({ id }) => id === you)?.place ?? 1;
  return place > 1 ? `You placed ${ordinal(place)} of ${results.length}.` : "";
}

export function achievement({ state, best, score }: Result, rankBy: Settings["rank_by"]): string {
  if (state === "no_show") return "Did not show up.";
  if (state === "finished") {
    return `Finished in ${clock(best.ms)}${rankBy === "score" ? ` with ${score} points` : ""}.`;
  }
  if (best.ms === 0) return "Got no further than the opening position.";
  return `${plural(best.runs, "run")} and ${best.down} face down, at ${clock(best.ms)}.`;
}

/** The first rule of placing that tells a player from the one above; for the first, below. */
export function reason(results: readonly Result[], n: number, rankBy: Settings["rank_by"]): string {
  const [own, other] = [results[n], results[n ? n - 1 : 1]];
  if (!own || !other || own.state === "no_show" || other.state === "no_show") return "";
  const { name } = other;
  if (own.place === other.place) return `Shares ${ordinal(own.place)} with ${name}.`;
  const [more, sooner] = n ? ["fewer", "later"] : ["more", "sooner"];
  const time = `${gap(Math.abs(own.best.ms - other.best.ms))} ${sooner}`;
  const finishers = [own, other].filter(({ state }) => state === "finished").length;
  if (finishers === 1) return n ? "Did not finish." : "Nobody else finished.";
  if (finishers === 2) {
    if (rankBy === "time") return `${time} than ${name}.`;
    const points = Math.abs(own.score - other.score);
    if (points) return `${plural(points, "point")} ${more} than ${name}.`;
    return `Same score as ${name}, ${time}.`;
  }
  const runs = Math.abs(own.best.runs - other.best.runs);
  if (runs) return `${plural(runs, "run")} ${more} than ${name}.`;
  const cards = Math.abs(own.best.down - other.best.down);
  if (cards) return `Level on runs with ${name}, ${plural(cards, "card")} ${more} turned.`;
  return `Same position as ${name}, ${time}.`;
}

function gap(ms: number): string {
  if (ms >= 60_000) return clock(ms);
  return ms < 1000 ? `${ms} ms` : `${Math.floor(ms / 100) / 10} s`;
}
