import { t } from "@lingui/core/macro";
import { Played } from "../attempt/Played";
import type { Session } from "../net/session";
import { Chat } from "../room/chat/Chat";
import { Invite } from "../room/lobby/Invite";
import { Watching } from "../room/lobby/Players";
import { Announcement } from "../room/Notes";
import { Onlookers } from "../room/race/Onlookers";
import { Rules } from "../room/settings/Rules";
import { eventName, formatName, hasBegun } from "./describe";
import { NextUp } from "./NextUp";
import { OpenRound } from "./OpenRound";
import { Desk, NextStep } from "./organiser/Desk";
import { Podium } from "./Podium";
import { lengthOf } from "./plan";
import { Season, useEarlier } from "./Season";
import "./tournament.css";

/** The room before, between and after rounds. It is also the event's public page. */
export function TournamentRoom({ session }: { session: Session }) {
  const event = session.tournament.value;
  const earlier = useEarlier(session);
  if (!event) return null;
  const { host } = session.me.value;
  const { code, settings } = session.room.value;
  const begun = hasBegun(event, session.room.value);
  const open = session.ownClock.value;
  const shared = { session, event };
  // The desk and the rules are the latest event's, so they wait while an earlier one is shown.
  const { loaded } = earlier;
  const organising = host && !loaded;
  return (
    <>
      <div class="event-title">
        <h1>{eventName(settings, code)}</h1>
        <div class="spread">
          <p class="muted small">
            {formatName(loaded?.settings ?? settings)}
            {!begun && !loaded && `. ${lengthOf(settings, event.standings.length)}`}
          </p>
          <Watching session={session} />
        </div>
      </div>
      {loaded || event.finished ? (
        <Podium session={session} event={loaded?.tournament ?? event} />
      ) : open ? (
        <OpenRound {...shared} />
      ) : (
        <NextUp {...shared}>{host && <NextStep {...shared} />}</NextUp>
      )}
      <Announcement session={session} />
      {!open && <Onlookers session={session} />}
      <div class={organising ? "event organised" : "event"}>
        {organising && (
          <section class="panel stack event-desk">
            <h2>{t`Organiser`}</h2>
            <Desk {...shared} />
          </section>
        )}
        <div class="stack event-main">
          {open && !loaded && <Played session={session} title={t`This round`} />}
          <Season {...shared} earlier={earlier} />
          {!loaded && <Rules session={session} />}
        </div>
        <div class="stack event-side">
          {!begun && <Invite session={session} />}
          <section class="panel stack event-chat">
            <h2>{t`Chat`}</h2>
            <Chat session={session} />
          </section>
          {begun && <Invite session={session} />}
        </div>
      </div>
    </>
  );
}
