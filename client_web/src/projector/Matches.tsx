import { t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import type { Match, TournamentState } from "../protocol";
import { stageCount, stageName } from "../tournament/describe";
import { Track } from "../watch/Track";
import { Line, Wall } from "./Wall";

/** The tree from the last 16 on is all that fits. */
const STAGES_DRAWN = 4;

interface Props {
  session: Session;
  event: TournamentState;
}

/** A knockout: the matches that are being raced, and between races the bracket. */
export function Matches({ session, event: { bracket } }: Props) {
  const racing = session.room.value.phase === "racing";
  const stages = stageCount(bracket);
  const open = bracket.find((match) => !match.decided_by)?.stage ?? stages - 1;
  // The stage before is drawn too, if it fits, to show who beat whom.
  const first = Math.max(0, open - 1, stages - STAGES_DRAWN);
  const of = (stage: number) => bracket.filter((match) => match.stage === stage);
  const pair = (match: Match, wide = false) => (
    <Pair key={match.slot} session={session} match={match} wide={wide} />
  );
  if (racing || open < first) {
    const matches = of(open).filter((match) => !(racing && match.decided_by));
    return (
      <Wall
        session={session}
        label={t`Matches`}
        items={matches}
        columns={4}
        rows={8}
        lines={racing ? 2.7 : 2.2}
      >
        {(shown, share) => <ul class="plain">{shown.map((match) => pair(match, share >= 2))}</ul>}
      </Wall>
    );
  }
  const style = { "--lines": of(first).length * 2.4, "--share": STAGES_DRAWN / (stages - first) };
  return (
    <section class="projector-bracket" aria-label={t`Bracket`}>
      {Array.from({ length: stages - first }, (_, n) => (
        <div key={n}>
          <h2>{stageName(bracket, first + n)}</h2>
          <ul class="plain" style={style}>
            {of(first + n).map((match) => pair(match))}
          </ul>
        </div>
      ))}
    </section>
  );
}

interface PairProps {
  session: Session;
  match: Match;
  /** Who is connected, while that is the news. */
  here?: Set<string>;
  /** Whether a race has room for a line each. */
  wide?: boolean;
}

export function Pair({ session, match, here, wide }: PairProps) {
  const { phase, settings } = session.room.value;
  const racers = session.order.value.filter(({ id }) => match.players.includes(id));
  if (phase === "racing" && racers.length > 0) {
    return (
      <li class="projector-pair">
        <Track
          session={session}
          shape={wide ? "wide" : "rail"}
          racers={racers}
          against={racers[0]}
        />
      </li>
    );
  }
  return (
    <li class="projector-pair">
      {match.players.map((id, side) => {
        if (!id)
          return (
            <div key={side} class="wall-line" data-dim>
              {match.stage === 0 && t`Bye`}
            </div>
          );
        const lit = here ? here.has(id) : match.winner === id;
        const dim = !lit && !!(here || match.decided_by);
        return (
          <Line key={side} session={session} id={id} lit={lit} dim={dim}>
            {settings.best_of > 1 && match.races.length > 0 && match.wins[side]}
          </Line>
        );
      })}
    </li>
  );
}
