import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { suitCount } from "../game/counts";
import type { Session } from "../net/session";
import type { TournamentState } from "../protocol";
import { KeepPlayingButton, PracticeButton } from "../room/pastime";
import { goal } from "../room/settings/describe";
import { countdown, duration } from "../ui/format";
import { useTick } from "../ui/hooks";
import { localTime, outlook, roundName, turnout } from "./describe";
import type { EventProps } from "./props";

const DAY_MS = 86_400_000;

/** What happens next for this viewer, and when. The children are the organiser's controls. */
export function NextUp({ session, event, children }: EventProps & { children: ComponentChildren }) {
  const { settings } = session.room.value;
  const me = event.standings.find(({ id }) => id === session.me.value.id);
  const ended = session.ended.value;
  const round = roundName(event, settings);
  const [headline, detail] = me
    ? outlook(me, event, (id) => session.nameOf(id))
    : [round, attendance(session, event)];
  return (
    <section class="event-hero on-felt" aria-label={t`Up next`}>
      <div class="event-next">
        <p class="eyebrow">
          {t`Up next`} · {me && `${round} · `}
          {settings.rush ? goal(settings) : suitCount(settings.suits)}
        </p>
        <h2>{headline}</h2>
        <p class="muted">{detail}</p>
      </div>
      <When event={event} now={() => session.now()} organiser={session.me.value.host} />
      {children}
      {me && (
        <div class="row">
          {ended && <KeepPlayingButton session={session} past={ended} class="small" />}
          <PracticeButton class="small" />
        </div>
      )}
    </section>
  );
}

function attendance(session: Session, event: TournamentState): string {
  const { racers, missing } = turnout(event, session.members.value);
  if (event.standings.length < 2) return t`Waiting for two or more entrants`;
  const [count, here] = [racers.length, racers.length - missing.length];
  const { clock, window } = session.room.value.settings;
  const time = duration(window);
  if (clock === "own") return t`${count} to race, each in their own time within ${time}`;
  return missing.length ? t`${count} to race, ${here} here` : t`${count} to race, all here`;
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
        {held && <strong>{t`On hold`}</strong>}
        {organiser ? t`Starts when you are ready` : t`Starts when the organiser is ready`}
      </p>
    );
  }
  const left = next_at - now();
  const [days, when] = [Math.round(left / DAY_MS), localTime(next_at)];
  return (
    <p class="event-when muted">
      <strong class="num" role="timer">
        {left < DAY_MS ? countdown(left) : plural(days, { one: "# day", other: "# days" })}
      </strong>
      <span>
        <Trans>
          Starts <time dateTime={new Date(next_at).toISOString()}>{when}</time>
        </Trans>
      </span>
    </p>
  );
}
