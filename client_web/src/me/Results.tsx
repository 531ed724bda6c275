import { t } from "@lingui/core/macro";
import { hintCount, runCount, suitCount } from "../game/counts";
import { outcome, ReplayLink } from "../history/Races";
import { usePages } from "../history/usePages";
import { dayPath } from "../net/links";
import { visit } from "../net/visits";
import type { MyGames, MyResult } from "../protocol";
import { roomName } from "../room/settings/describe";
import { getResults, type Suits } from "../today/api";
import { useToday } from "../today/useToday";
import { day, ordinal } from "../ui/format";
import { useLoad } from "../ui/hooks";
import { rushOf } from "./Figures";
import { soFar } from "./RoomList";

export function Results({ first }: { first: MyGames }) {
  const { pages, more } = usePages(first, (page) => page.next_results);
  const attempts = first.active.flatMap(({ attempt }) => attempt ?? []);
  const results = [...attempts, ...pages.flatMap((page) => page.results)];
  // The server lists these among the results only once the day is over.
  const { today } = useToday();
  const done = today?.deals.filter(({ mine }) => mine?.done) ?? [];
  return (
    <section class="panel stack" aria-label={t`Results`}>
      <h2>{t`Results`}</h2>
      {results.length + done.length === 0 && (
        <p class="muted">{t`A result appears here once you have played.`}</p>
      )}
      <ul class="plain past">
        {today && done.map(({ suits }) => <TodaysRow key={suits} suits={suits} on={today.day} />)}
        {results.map(row)}
      </ul>
      {more && <button type="button" class="btn small" onClick={more}>{t`Earlier results`}</button>}
    </section>
  );
}

function TodaysRow({ suits, on }: { suits: Suits; on: string }) {
  const { value: results } = useLoad(() => getResults(suits, on), on);
  const own = results?.mine?.result;
  return (
    <li>
      <p>
        <a href={dayPath(suits)}>{t`Today’s deal`}</a>
        <span class="muted small facts">{`${day(on)} · ${suitCount(suits)}`}</span>
      </p>
      {own && (
        <p class="my-place num">
          <b>{own.place ? soFar({ place: own.place, racers: results.placed }) : "–"}</b>
          <span class="muted small facts">{outcome(own.state, own.best.runs, own.best.ms)}</span>
        </p>
      )}
    </li>
  );
}

function row(result: MyResult) {
  const { room, race, racers, state, runs, best_ms, counted, open } = result;
  const name = roomName(result.title || (visit(room)?.title ?? ""), room);
  const place = ordinal(result.place);
  const placed = racers > 1 ? t`${place} of ${racers}` : t`Alone`;
  // Running out of time is how a rush ends.
  const reached =
    result.rush && state === "timed_out" ? runCount(runs) : outcome(state, runs, best_ms);
  const facts = [
    t`Race ${race}`,
    day(result.day),
    suitCount(result.suits),
    result.rush > 0 && rushOf(result),
    result.hints > 0 && hintCount(result.hints),
    !counted && t`no winner`,
  ];
  return (
    <li key={`${room} ${race} ${result.seat}`}>
      <p>
        <a href={open ? `/r/${room}` : `/r/${room}/history`}>{name}</a>
        <span class="muted small facts">{facts.filter(Boolean).join(" · ")}</span>
      </p>
      <p class="my-place num" data-won={result.won}>
        <b>{open ? soFar(result) : placed}</b>
        <span class="muted small facts">{reached}</span>
      </p>
      {!open && <ReplayLink room={room} race={race} label={t`Replay of race ${race} in ${name}`} />}
    </li>
  );
}
