import type { ComponentChildren } from "preact";
import type { Session } from "../net/session";
import type { TournamentState } from "../protocol";
import { countdown, plural } from "../ui/format";
import { useTick } from "../ui/hooks";
import { localTime, outlook, roundName, turnout } from "./describe";
import type { EventProps } from "./props";

const DAY_MS = 86_400_000;

/** What happens next for this viewer, and when. The children are the organiser's controls. */
export function NextUp({ session, event, children }: EventProps & { children: ComponentChildren }) {
  const { settings } = session.room.value;
  const me = event.standings.find(({ id }) => id === session.me.value.id);
  const round = roundName(event, settings);
  const [headline, detail] = me
    ? outlook(me, event, (id) => session.nameOf(id))
    : [round, attendance(session, event)];
  return (
    <section class="event-hero on-felt" aria-label="Up next">
      <div class="event-next">
        <p class="eyebrow">
          Up next · {me && `${round} · `}
          {plural(settings.suits, "suit")}
        </p>
        <h2>{headline}</h2>
        <p class="muted">{detail}</p>
      </div>
      <When event={event} now={() => session.now()} organiser={session.me.value.host} />
      {children}
    </section>
  );
}

function attendance(session: Session, event: TournamentState): string {
  const { racers, missing } = turnout(event, session.members.value);
  if (event.standings.length < 2) return "Waiting for two or more entrants";
  return `${racers.length} to race, ${missing.length ? racers.length - missing.length : "all"} here`;
}

interface WhenProps {
  event: TournamentState;
  now: () => number;
  organiser: boolean;
}

function When({ event: { next_at, held }, now, organiser }: WhenProps) {
  useTick(250);
  if (held || next_at === null) {
    return (
      <p class="event-when muted">
        {held && <strong>On hold</strong>}
        Starts when {organiser ? "you are" : "the organiser is"} ready
      </p>
    );
  }
  const left = next_at - now();
  return (
    <p class="event-when muted">
      <strong class="num" role="timer">
        {left < DAY_MS ? countdown(left) : plural(Math.round(left / DAY_MS), "day")}
      </strong>
      <span>
        Starts <time dateTime={new Date(next_at).toISOString()}>{localTime(next_at)}</time>
      </span>
    </p>
  );
}
