import type { Round } from "../protocol";
import { Results } from "../room/Results";
import { plural } from "../ui/format";
import { localTime, stageName } from "./describe";
import type { EventProps } from "./props";

export function Rounds({ session, event: { rounds, bracket } }: EventProps) {
  function about({ race, stage, suits }: Round): string {
    const match = bracket.find(({ races }) => races.includes(race));
    const part = stage === "series" ? "Series" : "Knockout";
    return `${match ? stageName(bracket, match.stage) : part} · ${plural(suits, "suit")}`;
  }
  return (
    <>
      <ol class="plain event-list">
        {rounds.toReversed().map((round) => (
          <li key={round.race} class="spread">
            <span class="row">
              <b>Round {round.number}</b>
              <span class="muted small">{about(round)}</span>
              {round.voided && <span class="badge">voided</span>}
            </span>
            {/* In a tab of its own, so that an entrant does not miss the next round. */}
            <a
              class="btn small"
              href={`/r/${session.code}/races/${round.race}`}
              target="_blank"
              rel="noopener"
            >
              Replay
            </a>
          </li>
        ))}
      </ol>
      {session.ended.value && <h2>Results of round {rounds.at(-1)?.number}</h2>}
      <Results session={session} />
    </>
  );
}

export function Log({ event: { log } }: Pick<EventProps, "event">) {
  if (!log.length) return <p class="muted">Whatever the organiser does is listed here for all.</p>;
  return (
    <ol class="plain event-list">
      {log.toReversed().map(({ at, text }, i) => (
        <li key={log.length - i}>
          <p>{text}</p>
          <p class="muted small">{localTime(at)}</p>
        </li>
      ))}
    </ol>
  );
}
