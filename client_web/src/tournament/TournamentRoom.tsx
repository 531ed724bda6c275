import type { Session } from "../net/session";
import { Chat } from "../room/Chat";
import { Invite } from "../room/Invite";
import { Watching } from "../room/Players";
import { Results } from "../room/Results";
import { Rules } from "../room/Rules";
import { formatName } from "./describe";
import { NextUp } from "./NextUp";
import { Desk, StartButton } from "./organiser/Desk";
import { Podium } from "./Podium";
import { Tabs } from "./Tabs";
import "./tournament.css";

/** The room before, between and after rounds. It is also the event's public page. */
export function TournamentRoom({ session }: { session: Session }) {
  const event = session.tournament.value;
  if (!event) return null;
  const { host } = session.me.value;
  const { settings } = session.room.value;
  const latest = event.rounds.at(-1);
  const shared = { session, event };
  return (
    <>
      <div class="spread">
        <div class="event-title">
          <p class="eyebrow">{formatName(settings)}</p>
          <h1>{settings.title || `Tournament ${session.code}`}</h1>
        </div>
        <Watching session={session} />
      </div>
      {event.finished ? (
        <Podium {...shared} />
      ) : (
        <NextUp {...shared}>{host && <StartButton {...shared} />}</NextUp>
      )}
      {!event.finished && <Announcement session={session} />}
      <div class="event">
        {host && (
          <section class="panel stack event-desk">
            <h2>Organiser</h2>
            <Desk {...shared} />
          </section>
        )}
        <div class="stack event-main">
          <section class="panel" aria-label="The tournament">
            <Tabs {...shared} />
          </section>
          {latest && !latest.voided && (
            <>
              <h2>Round {latest.number}</h2>
              <Results session={session} />
            </>
          )}
        </div>
        <div class="stack event-side">
          <section class="panel stack event-chat">
            <h2>Chat</h2>
            <Chat session={session} />
          </section>
          <Invite session={session} />
          <Rules session={session} />
        </div>
      </div>
    </>
  );
}

/** The latest one, which a busy chat would soon scroll away. */
function Announcement({ session }: { session: Session }) {
  const line = session.chat.value.findLast(({ role }) => role === "announcement");
  return line ? (
    <p class="note warn">
      <b>Announcement:</b> <bdi>{line.text}</bdi>
    </p>
  ) : null;
}
