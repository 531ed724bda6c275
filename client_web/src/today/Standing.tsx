import { plural, t } from "@lingui/core/macro";
import { completed } from "../attempt/outlook";
import { againstUsual } from "../attempt/usual";
import { suitCount } from "../game/counts";
import { dayPath, siteLink } from "../net/links";
import type { DayResult, DayResults, MyDay } from "../protocol";
import { clock, number, ordinal } from "../ui/format";
import { RunMarks } from "../ui/RunMarks";
import type { Suits } from "./api";

const RUNS = 8;

const UNPLACED: Record<string, string> = {
  program: t`Programs are not placed.`,
  too_fast: t`Your moves came faster than a person can make them, so this result is not placed.`,
  removed: t`The operator has taken this result off the list.`,
};

export function headline({ state, best }: DayResult): string {
  const time = clock(best.ms);
  if (state === "finished") return t`Solved in ${time}`;
  return best.runs ? completed(best.runs) : t`This deal beat you`;
}

/** The viewer's own result in figures: their place, their streak and their usual time. */
export function Standing({
  results,
  mine,
  own,
}: {
  results: DayResults;
  mine: MyDay;
  own: DayResult;
}) {
  const { streak, usual_ms, unplaced } = mine;
  const racers = number(results.placed);
  const usual = own.state === "finished" && againstUsual(own.best.ms, usual_ms);
  return (
    <>
      <p class="row">
        <RunMarks runs={own.best.runs} /> {usual}
      </p>
      <ul class="plain today-figures">
        {own.place && (
          <li>
            <b>{ordinal(own.place)}</b> {results.over ? t`of ${racers}` : t`of ${racers} so far`}
          </li>
        )}
        <li>
          <b>{number(streak)}</b> {plural(streak, { one: "day in a row", other: "days in a row" })}
        </li>
        {usual_ms !== null && (
          <li>
            <b>{clock(usual_ms)}</b> {t`your usual`}
          </li>
        )}
      </ul>
      {unplaced && <p class="note">{UNPLACED[unplaced]}</p>}
    </>
  );
}

/** A few lines made of counters, which give away no card and lead to no room. */
export function shareText(results: DayResults, suits: Suits, own: DayResult): string {
  const { number, placed: racers, mine } = results;
  const { runs, ms } = own.best;
  const [place, streak] = [ordinal(own.place ?? 0), mine?.streak ?? 0];
  const marks = "🟨".repeat(runs) + "⬛".repeat(RUNS - runs);
  const standing = [
    own.place && racers > 1 && t`${place} of ${racers} so far`,
    streak > 1 && plural(streak, { one: "#-day streak", other: "#-day streak" }),
  ];
  return [
    `Spider Race ${t`No. ${number}`} · ${suitCount(suits)}`,
    own.state === "finished" ? `${marks} ${clock(ms)}` : marks,
    standing.filter(Boolean).join(" · "),
    siteLink(dayPath(suits)),
  ]
    .filter(Boolean)
    .join("\n");
}
