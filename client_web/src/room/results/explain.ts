/** Results in words: what each player did, and what parted them from the next. */

import { plural, t } from "@lingui/core/macro";
import { runCount } from "../../game/counts";
import type { RaceEnded, Result, Settings } from "../../protocol";
import { clock, duration, list, number, ordinal } from "../../ui/format";
import { unranked } from "../../watch/standing";

export { STATES } from "../../watch/standing";

const ALL_RUNS = 8;

export const ENDINGS: Record<string, string> = {
  all_done: t`Everyone was done`,
  time_limit: t`Time ran out`,
  grace: t`The time after the first finish ran out`,
  window: t`The time to play ran out`,
  host: t`The host ended the race`,
  decided: t`Every match was decided`,
  paused: t`The paused game gave way to another player`,
  voided: t`The round was voided`,
};

type Outcome = Pick<RaceEnded, "results" | "winners" | "no_win"> &
  Partial<Pick<RaceEnded, "settings">>;

/** A finish, which is a solved deal unless it was a sprint. */
function finish({ runs, ms }: Result["best"]): string {
  const time = clock(ms);
  return runs === ALL_RUNS ? t`Solved in ${time}` : t`Finished in ${time}`;
}

/** To one who finished without winning, their finish. To anyone else, who won. */
export function headline({ results, winners, settings }: Outcome, you: string): string {
  const [winner, ...others] = results.filter(({ id }) => winners.includes(id));
  const [only, rival] = results;
  if (!only) return t`Nobody played`;
  const own = rival ? results.find(({ id }) => id === you) : only;
  const won = rival && winners.join() === you;
  if (own?.state === "finished" && !won) return finish(own.best);
  if (!rival) return settings?.rush ? runCount(only.best.runs) : t`Race over`;
  if (!winner) return t`No winner`;
  if (others.length) return t`A tie for first place`;
  const { name, state, best } = winner;
  if (!won) return t`${name} wins`;
  return state === "resigned" && best.runs === 0 ? t`You got furthest` : t`You win`;
}

function againstUsual(ms: number, usual: number): string {
  const share = percentOff(ms, usual);
  if (!share) return t`as fast as your usual`;
  return ms < usual ? t`${share} faster than your usual` : t`${share} slower than your usual`;
}

/** What a headline leaves untold of one's own finish: its time, and that beside the usual one. */
export function ownFinish(own: Pick<Result, "state" | "best" | "usual_ms">, title = ""): string {
  const { state, best, usual_ms } = own;
  if (state !== "finished") return "";
  const done = finish(best);
  const told = [done !== title && done, usual_ms && againstUsual(best.ms, usual_ms)];
  const words = told.filter(Boolean).join(", ");
  return words && `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}

/** Nothing if it rounds to none. */
export function percentOff(ms: number, usual: number): string {
  const off = Math.abs(ms / usual - 1);
  return off < 0.005 ? "" : number(off, { style: "percent" });
}

export function bestAgainstUsual({
  results,
  best_against_usual,
}: Pick<RaceEnded, "results" | "best_against_usual">): string {
  const best = results.filter(({ id }) => best_against_usual.includes(id));
  const names = list(best.map(({ name }) => name));
  return best.length ? t`Best against usual: ${names}` : "";
}

/** What the headline leaves to be explained: a first place with no win, or a win with no finish. */
export function verdict({ results, winners, no_win, settings }: Outcome): string {
  if (results.length === 0) return "";
  const first = results.filter(({ place }) => place === 1);
  if (winners.length) {
    return settings?.rush || first[0]?.state === "finished"
      ? ""
      : t`Nobody finished, so the best position wins.`;
  }
  const names = list(first.map(({ name }) => name));
  const reasons: Record<string, string> = {
    voided: t`The round was voided.`,
    alone: settings?.rush ? "" : t`A win needs a rival or a finish.`,
    left: t`${names} placed first, but left the room.`,
    no_progress: t`Nobody got further than the opening position.`,
    host_ended: t`The host ended the race while first place could still change.`,
  };
  return reasons[no_win ?? ""] ?? "";
}

/** One's own place, where the headline does not tell it, as it does of two. */
export function ownPlace(results: readonly Result[], you: string): string {
  const own = results.find(({ id }) => id === you)?.place ?? 1;
  const [place, racers] = [ordinal(own), results.length];
  return own > 1 && racers > 2 ? t`You placed ${place} of ${racers}.` : "";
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
  const completed = plural(runs, { 0: "No runs", one: "# run", other: "# runs" });
  return down
    ? t`${completed}, with ${plural(down, { one: "# card", other: "# cards" })} left to turn.`
    : t`${completed}, with every card turned.`;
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

/** By how much the one winner was ahead of the runner-up, if there are both. */
export function margin(outcome: Outcome, rankBy: Settings["rank_by"], you = ""): string {
  const [first, second] = outcome.results;
  if (!first || !second || outcome.winners.join() !== first.id || unranked(second)) return "";
  const [lead, { name }] = [leadOver(first, second, rankBy), first];
  // A finisher's headline is their own finish, which leaves the winner to be named.
  const own = outcome.results.find(({ id }) => id === you);
  return own?.state === "finished" && own !== first ? t`${name} won by ${lead}` : t`By ${lead}`;
}

/** The first thing that places go by in which two results differ. */
function leadOver(first: Result, second: Result, rankBy: Settings["rank_by"]): string {
  const finished = second.state === "finished";
  const points = finished && rankBy === "score" ? first.score - second.score : 0;
  const runs = first.best.runs - second.best.runs;
  const cards = finished ? 0 : second.best.down - first.best.down;
  if (points) return plural(points, { one: "# point", other: "# points" });
  if (runs && !finished) return runCount(runs);
  if (cards) return plural(cards, { one: "# card turned", other: "# cards turned" });
  return gap(second.best.ms - first.best.ms);
}

function gap(ms: number): string {
  if (ms >= 60_000) return duration(Math.floor(ms / 1000));
  return ms < 1000 ? `${ms} ms` : `${number(Math.floor(ms / 100) / 10)} s`;
}
