import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { hintCount, moveCount, runCount } from "../../game/counts";
import { getRecord } from "../../net/api";
import type { Session } from "../../net/session";
import type { RaceEnded, Result } from "../../protocol";
import { announce } from "../../ui/announce";
import { tint } from "../../ui/colours";
import { clock } from "../../ui/format";
import { useLoad } from "../../ui/hooks";
import { lazy } from "../../ui/lazy";
import { RunMarks } from "../../ui/RunMarks";
import { STATES, unranked } from "../../watch/standing";
import { isAlone } from "../company";
import { PlayerName } from "../PlayerName";
import { KeepPlayingButton } from "../pastime";
import { Chart } from "./Chart";
import { excerpt } from "./excerpt";
import { achievement, ENDINGS, headline, margin, reason } from "./explain";
import { ReplayLink } from "./ReplayLink";
import { Strip } from "./Strip";
import "./Results.css";

const NewBest = lazy(async () => (await import("./NewBest")).NewBest);

const ROWS = 8;
/** Racers times readers, past which the record is fetched only on request: all would ask at once. */
const EAGER_LOAD = 2000;

/** The latest race's places with their reasons, and the chart. Nothing, if nobody has raced. */
export function Results({ session }: { session: Session }) {
  const ended = session.ended.value;
  if (!ended?.results.length) return null;
  return <Ended key={ended.race} session={session} ended={ended} />;
}

function Ended({ session, ended }: { session: Session; ended: RaceEnded }) {
  const { results, race } = ended;
  const [everyone, setEveryone] = useState(false);
  const { rank_by, target_runs, clock: timing, format, rush } = session.rules.value;
  const you = session.me.value.id;
  const outcome = headline(ended, you);
  useEffect(() => announce(t`Race ${race}: ${outcome}.`), []);
  const [ending, time, racers] = [
    ENDINGS[ended.reason] ?? t`The race ended`,
    clock(ended.ms),
    results.length,
  ];
  // The margin between the first two is told once, and a plain room's outcome has told it.
  const explainedFrom = format === "race" && margin(ended, rank_by) ? 2 : 1;
  const few = racers === ROWS + 1 ? results : excerpt(results, you, ROWS);
  // Someone on their own knows that they stopped, and is nobody's host.
  const evident = isAlone(session) && ["host", "all_done"].includes(ended.reason);

  function row(result: Result) {
    const { id, name, place, state, best, moves, score, hints, bot } = result;
    const n = results.indexOf(result);
    const wins = session.members.value.find((member) => member.id === id)?.wins ?? 0;
    const joined = clock(result.entered_ms);
    const counts = [
      result.entered_ms > 0 && t`joined at ${joined}`,
      moveCount(moves),
      rank_by === "score" && state !== "finished" && t`score ${score}`,
      hints && hintCount(hints),
      format === "race" && race > 1 && wins && plural(wins, { one: "# win", other: "# wins" }),
    ];
    // A shared place explains itself, and so do a finish above none and a rush's totals.
    const above = results[n - 1];
    const plain =
      !unranked(result) &&
      (above?.place === place ||
        (rush && above?.best.runs !== best.runs) ||
        (above?.state === "finished" && state !== "finished"));
    // Running out of time is how a rush ends.
    const tag = rush && state === "timed_out" ? "" : STATES[state];
    return (
      <li key={id} style={tint(id, results)}>
        <span class="result-place num" data-won={ended.winners.includes(id)}>
          {place}
        </span>
        <i class="player-dot" />
        <PlayerName name={name} bot={bot} tags={[id === you && t`you`, tag]} />
        {rush ? (
          <b class="num">{runCount(best.runs)}</b>
        ) : (
          <RunMarks runs={best.runs} target={target_runs} />
        )}
        <p class="small">
          {!rush && achievement(result, rank_by)}{" "}
          {n >= explainedFrom && !plain && (
            <span class="result-reason">{reason(results, n, rank_by)}</span>
          )}
          <span class="muted result-counts">{counts.filter(Boolean).join(" · ")}</span>
        </p>
        {rush && state !== "no_show" && <Strip room={session.code} ended={ended} result={result} />}
      </li>
    );
  }

  return (
    <section class={rush ? "panel results rush" : "panel results"} aria-label={t`Results`}>
      <div class="stack">
        <NewBest session={session} />
        <ol class="plain">{(everyone ? results : few).map(row)}</ol>
        {few.length < results.length && (
          <button type="button" class="btn small" onClick={() => setEveryone(!everyone)}>
            {everyone ? t`Show fewer` : t`Show all ${racers}`}
          </button>
        )}
      </div>
      {/* A rush's strips are its chart. */}
      {!rush && <RaceChart session={session} ended={ended} racers={few} />}
      <div class="spread results-foot">
        <p class="muted small">
          {timing === "own"
            ? t`${ending}. Each time is on the player’s own clock.`
            : !evident && t`${ending} at ${time}.`}{" "}
          {!ended.counted && t`It does not count toward the tally of wins.`}
        </p>
        <div class="row">
          {session.tournament.value?.finished && (
            <KeepPlayingButton session={session} past={ended} class="small" />
          )}
          {/* A plain room offers it with the outcome. */}
          {format !== "race" && <ReplayLink session={session} race={race} class="small" />}
          <a
            class="btn small quiet"
            href={`/r/${session.code}/history`}
            target="_blank"
            rel="noopener"
          >
            {t`History`}
          </a>
        </div>
      </div>
    </section>
  );
}

function RaceChart(props: { session: Session; ended: RaceEnded; racers: readonly Result[] }) {
  const { session, racers } = props;
  const { results, race } = props.ended;
  const [requests, setRequests] = useState(() =>
    results.length * (results.length + session.watching.peek()) > EAGER_LOAD ? 0 : 1,
  );
  const { value: record, error } = useLoad(
    async () => (requests ? getRecord(session.code, race) : undefined),
    requests,
  );
  return (
    <div class="stack">
      {record ? (
        <Chart record={record} racers={racers} you={session.me.value.id} />
      ) : (
        <div class="chart-room">
          {(error || requests === 0) && (
            <button type="button" class="btn" onClick={() => setRequests(requests + 1)}>
              {error ? t`The chart did not load. Try again` : t`Show the chart`}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
