import { plural, t } from "@lingui/core/macro";
import { hintCount, runCount, suitCount } from "../game/counts";
import type { PastRace, PastRaces, Result } from "../protocol";
import { reason } from "../room/results/explain";
import { clock, day, duration, list, ordinal } from "../ui/format";
import { Icon } from "../ui/Icon";
import { fineClock, STATES, unranked } from "../watch/standing";
import { usePages } from "./usePages";

interface Props {
  room: string;
  you?: string;
}

export function ReplayLink({ room, race, label }: { room: string; race: number; label: string }) {
  return (
    <a
      class="btn quiet small icon"
      href={`/r/${room}/races/${race}`}
      aria-label={label}
      title={label}
    >
      <Icon name="play" />
    </a>
  );
}

/** How far someone got: their time if they finished. */
export function outcome(state: string, runs: number, ms: number): string {
  if (state === "finished") return fineClock(ms);
  return (runs === 0 && STATES[state]) || runCount(runs);
}

export function Races({ room, first, you }: Props & { first: PastRaces }) {
  const { pages, more } = usePages(first, ({ next }) => next);
  const races = pages.flatMap((page) => page.races);
  return (
    <section class="panel stack" aria-label={t`Races`}>
      <h2>{t`Races`}</h2>
      {races.length === 0 && <p class="muted">{t`No race has ended here yet.`}</p>}
      <ul class="plain past">
        {races.map((past) => (
          <Race key={past.race} room={room} you={you} past={past} />
        ))}
      </ul>
      {more && <button type="button" class="btn small" onClick={more}>{t`Earlier races`}</button>}
    </section>
  );
}

function Race({ room, you, past }: Props & { past: PastRace }) {
  const { race, results } = past;
  const winners = results.filter(({ id }) => past.winners.includes(id)).map(({ name }) => name);
  const names = list(winners);
  const own = results.find(({ id }) => id === you);
  const place = own && ordinal(own.place);
  const last = results.at(-1)?.place ?? 0;
  const length = duration(past.rush);
  const facts = [
    day(past.day),
    suitCount(past.suits),
    past.rush && t`Rush of ${length}`,
    plural(results.length, { one: "# racer", other: "# racers" }),
    place && t`you were ${place}`,
    winners.length === 0 && results.length > 1 && t`no winner`,
  ];
  return (
    <li>
      <details>
        <summary>
          {winners.length === 1 || winners.length === 2
            ? t`Race ${race}: ${names}`
            : t`Race ${race}`}
          <span class="muted small facts">{facts.filter(Boolean).join(" · ")}</span>
        </summary>
        <table class="data figures small" aria-label={t`Results of race ${race}`}>
          <tbody>
            {results.map((result, n) => (
              <Row key={result.id} {...{ past, result, n, you }} />
            ))}
          </tbody>
        </table>
        {results.some(({ state, place }) => state === "resigned" && place < last) && (
          <p class="muted small">{t`One who resigns is placed by the best position that they reached.`}</p>
        )}
      </details>
      <ReplayLink room={room} race={race} label={t`Replay of race ${race}`} />
    </li>
  );
}

function Row({
  past,
  result,
  n,
  you,
}: {
  past: PastRace;
  result: Result;
  n: number;
  you?: string;
}) {
  const { id, place, name, state, best, hints, usual_ms } = result;
  const above = past.results[n - 1];
  // The last column tells the order, but for equal runs and a race by score.
  const finished = state === "finished";
  const puzzling = finished ? past.rank_by === "score" : above?.best.runs === best.runs;
  const usual = usual_ms && finished && clock(usual_ms);
  const notes = [
    state === "resigned" && (best.runs > 0 || past.rush) && STATES[state],
    hints && hintCount(hints),
    usual && t`usually ${usual}`,
    past.best_against_usual.includes(id) && t`best against usual`,
  ].filter(Boolean);
  const why = above && puzzling && reason(past.results, n, past.rank_by ?? "time");
  return (
    <tr aria-current={id === you || undefined}>
      <td>{place}</td>
      <th scope="row" class="words">
        {name}
        {notes.length > 0 && <span class="muted facts">{notes.join(" · ")}</span>}
        {why && <span class="muted facts">{why}</span>}
      </th>
      <td>
        {past.rush && !unranked(result) ? runCount(best.runs) : outcome(state, best.runs, best.ms)}
      </td>
    </tr>
  );
}
