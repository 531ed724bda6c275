import { plural, t } from "@lingui/core/macro";
import type { Racer, Session } from "../net/session";
import type { TournamentState } from "../protocol";
import { points, tiebreak } from "../tournament/describe";
import { clock } from "../ui/format";
import { isIn, STATES } from "../watch/standing";
import { Lane, Wall } from "./Wall";

interface Props {
  session: Session;
  /** How many columns there is room for. */
  columns: number;
}

export function Racers({ session, columns }: Props) {
  // On an own clock, those who have yet to begin come last and have no place.
  const toCome = (racer: Racer) => Number(racer.start === null);
  const order = [...session.order.value].sort((a, b) => toCome(a) - toCome(b));
  return (
    <Wall session={session} label={t`Racers`} items={order} columns={columns} rows={16} ranked>
      {(racer) => (
        <li key={racer.id}>
          <RacerLane
            session={session}
            racer={racer}
            place={toCome(racer) ? undefined : racer.place}
          />
        </li>
      )}
    </Wall>
  );
}

/** It shows the best position, since that is what the places go by. */
export function RacerLane(props: { session: Session; racer: Racer; place?: number }) {
  const { id, state, best, score, start } = props.racer;
  const { target_runs: target, rank_by } = props.session.rules.value;
  const finished = state === "finished";
  const result = rank_by === "score" ? score : clock(best.ms);
  const hidden = plural(best.down, { one: "# card down", other: "# cards down" });
  return (
    <Lane
      {...props}
      id={id}
      done={best.runs / target}
      dim={!finished && !isIn(props.racer)}
      aside={finished ? "" : (STATES[state] ?? hidden)}
    >
      {finished ? <mark>{result}</mark> : start === null ? "–" : `${best.runs}/${target}`}
    </Lane>
  );
}

export function Standings({ session, event, columns }: Props & { event: TournamentState }) {
  const lines = event.standings;
  return (
    <Wall session={session} label={t`Standings`} items={lines} columns={columns} rows={16} ranked>
      {(line) => {
        const { id, place, status, rounds, points: total } = line;
        const gained = event.stage === "series" && !event.finished && rounds.at(-1);
        const out = status === "withdrawn" || status === "disqualified";
        return (
          <li key={id}>
            <Lane
              session={session}
              id={id}
              place={place}
              dim={out}
              aside={gained ? `+${points(gained)}` : ""}
            >
              {event.stage === "series" && (
                <>
                  {line.tiebreak && <small class="wall-tiebreak">{tiebreak(line)}</small>}
                  {points(total)}
                </>
              )}
            </Lane>
          </li>
        );
      }}
    </Wall>
  );
}
