import { t } from "@lingui/core/macro";
import { suitCount } from "../game/counts";
import type { Round } from "../protocol";
import { stageOf } from "../room/formats";
import { Results } from "../room/results/Results";
import { wording } from "../ui/wording";
import { localTime, stageName } from "./describe";
import type { EventProps } from "./props";

export function Rounds({ session, event: { rounds, bracket } }: EventProps) {
  const latest = rounds.at(-1)?.number ?? 1;
  const name = ({ number }: Round) => t`Round ${number}`;
  function about(round: Round): string {
    const match = bracket.find(({ races }) => races.includes(round.race));
    const part = match ? stageName(bracket, match.stage) : stageOf(round).name;
    return `${part} · ${suitCount(round.suits)}`;
  }
  return (
    <>
      <ol class="plain event-list">
        {[...rounds].reverse().map((round) => (
          <li key={round.race} class="spread">
            <span class="row">
              <b>{name(round)}</b>
              <span class="muted small">{about(round)}</span>
              {round.voided && <span class="badge">{t`voided`}</span>}
            </span>
            <ReplayLink room={session.code} race={round.race} />
          </li>
        ))}
      </ol>
      {rounds.at(-1)?.race === session.ended.value?.race && (
        <>
          <h2>{t`Results of round ${latest}`}</h2>
          <Results session={session} />
        </>
      )}
    </>
  );
}

/** Opens a tab of its own, so that an entrant does not miss the next round. */
export function ReplayLink({ room, race }: { room: string; race: number }) {
  return (
    <a class="btn small" href={`/r/${room}/races/${race}`} target="_blank" rel="noopener">
      {t`Replay`}
    </a>
  );
}

export function Log({ event: { log } }: Pick<EventProps, "event">) {
  if (!log.length)
    return <p class="muted">{t`Whatever the organiser does is listed here for all.`}</p>;
  return (
    <ol class="plain event-list">
      {[...log].reverse().map((entry, i) => (
        <li key={log.length - i}>
          <p>{wording(entry)}</p>
          <p class="muted small">{localTime(entry.at)}</p>
        </li>
      ))}
    </ol>
  );
}
