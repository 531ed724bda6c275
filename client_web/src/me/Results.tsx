import { t } from "@lingui/core/macro";
import { suitCount } from "../game/counts";
import { outcome, ReplayLink } from "../history/Races";
import { usePages } from "../history/usePages";
import type { MyGames, MyResult } from "../protocol";
import { roomName } from "../room/describe";
import { date, ordinal } from "../ui/format";

export function Results({ first }: { first: MyGames }) {
  const { pages, more } = usePages(first, (page) => page.next_results);
  const results = pages.flatMap((page) => page.results);
  return (
    <section class="panel stack" aria-label={t`Results`}>
      <h2>{t`Results`}</h2>
      {results.length === 0 && <p class="muted">{t`A result appears here when its race ends.`}</p>}
      <ul class="plain past">{results.map(row)}</ul>
      {more && <button type="button" class="btn small" onClick={more}>{t`Earlier results`}</button>}
    </section>
  );
}

function row(result: MyResult) {
  const { room, race, racers, state, runs, time, counted } = result;
  const [name, place] = [roomName(result.title, room), ordinal(result.place)];
  const facts = [
    t`Race ${race}`,
    date(result.ended_at),
    suitCount(result.suits),
    !counted && t`not counted`,
  ];
  return (
    <li key={`${room} ${race} ${result.seat}`}>
      <p>
        <a href={`/r/${room}/history`}>{name}</a>
        <span class="muted small facts">{facts.filter(Boolean).join(" · ")}</span>
      </p>
      <p class="my-place num" data-won={result.won}>
        <b>{racers > 1 ? t`${place} of ${racers}` : t`Alone`}</b>
        <span class="muted small facts">{outcome(state, runs, time)}</span>
      </p>
      <ReplayLink room={room} race={race} label={t`Replay of race ${race} in ${name}`} />
    </li>
  );
}
