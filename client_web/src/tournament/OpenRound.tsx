import { t } from "@lingui/core/macro";
import { Attempt } from "../attempt/Attempt";
import { roomLink } from "../net/links";
import { calendarLink } from "../ui/sharing/calendar";
import { eventName, outlook, roundName } from "./describe";
import type { EventProps } from "./props";

/** A round that each entrant plays in their own time, for a viewer who is not at their table. */
export function OpenRound({ session, event }: EventProps) {
  const me = event.standings.find(({ id }) => id === session.me.value.id);
  const round = roundName(event, session.room.value.settings);
  const ownPart = me && (me.opponent || me.status !== "racing");
  const [headline, detail] = ownPart ? outlook(me, event, (id) => session.nameOf(id)) : [];
  return (
    <>
      <Attempt session={session} label={round}>
        {session.mayBegin.value && <AddToCalendar session={session} round={round} />}
      </Attempt>
      {headline && (
        <p class="note">
          <b>{headline}.</b> {detail}
        </p>
      )}
    </>
  );
}

function AddToCalendar({ session, round }: Pick<EventProps, "session"> & { round: string }) {
  const { code, race, ends_at, settings } = session.room.value;
  if (ends_at === null) return null;
  const name = eventName(settings, code);
  const deadline = {
    id: `${code}-${race}@${location.hostname}`,
    at: ends_at,
    title: t`Last chance to play: ${name}, ${round}`,
    // Calendars are shared, so never the personal link.
    link: roomLink(code),
  };
  return (
    <a
      class="btn large"
      href={calendarLink(deadline, session.now())}
      download={`deadline-${code}-${race}.ics`}
    >
      {t`Add to calendar`}
    </a>
  );
}
