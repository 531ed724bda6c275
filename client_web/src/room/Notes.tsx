/** What one viewer needs to be told about their own part in the room. */

import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Lost } from "../game/play";
import type { Session } from "../net/session";
import { visit } from "../net/visits";
import { sound } from "../table/sound";
import { announce } from "../ui/announce";
import { countdown } from "../ui/format";
import { useTick } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { aboutCasters } from "./race/Onlookers";
import "./Notes.css";

const IDLE_WARNING_MS = 30_000;
/** On a phone a note lies over the track. */
const BRIEF_MS = 15_000;

/** Stays until it is dismissed, unless `brief`. Give it a key, for new words to bring it back. */
function Note({ children, brief }: { children: ComponentChildren; brief?: true }) {
  const [read, setRead] = useState(false);
  useEffect(() => {
    const timer = brief && setTimeout(() => setRead(true), BRIEF_MS);
    return () => clearTimeout(timer);
  }, []);
  return read ? null : (
    <div class="note warn own-note">
      <p>{children}</p>
      <button
        type="button"
        class="btn quiet small icon"
        aria-label={t`Dismiss`}
        onClick={() => setRead(true)}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}

function lostMoves({ race, count, why }: Lost): string {
  if (why === "late") {
    return plural(count, {
      one: "Your last move did not reach the server in time, and does not count.",
      other: "Your last # moves did not reach the server in time, and do not count.",
    });
  }
  if (why === "elsewhere") {
    return plural(count, {
      one: "You played on from another device, so a move made here was dropped.",
      other: "You played on from another device, so # moves made here were dropped.",
    });
  }
  return plural(count, {
    one: `Race ${race} ended while you were away. Your last move in it may not have counted.`,
    other: `Race ${race} ended while you were away. Your last # moves in it may not have counted.`,
  });
}

export function LostMoves({ session }: { session: Session }) {
  const lost = session.play.lost.value;
  const text = lost && lostMoves(lost);
  useEffect(() => {
    if (text) announce(text);
  }, [text]);
  return text ? <Note key={text}>{text}</Note> : null;
}

/** The way back for an organiser whose browser is in a seat without the organiser's rights. */
export function BackToOrganising({ session }: { session: Session }) {
  const { id, host, role } = session.me.value;
  if (host || role !== "player" || !session.keys.host) return null;
  const name = session.nameOf(id);
  const ownSeat = history.state?.token && visit(session.code)?.token;
  return (
    <p class="note spread">
      <span>
        <Trans>
          You are here as <bdi>{name}</bdi>, without the organiser’s tools.
        </Trans>
      </span>
      <a class="btn small" href={`/r/${session.code}${ownSeat ? "" : "/watch"}`}>
        {t`Back to organising`}
      </a>
    </p>
  );
}

/** One that was on the page before the race would only take room from the table. */
let announcedBefore: string | null | undefined;

/** In full, however long: the organiser's words are not ours to cut short. */
export function Announcement({ session, racing }: { session: Session; racing?: true }) {
  const text = session.tournament.value?.announcement;
  if (!racing) announcedBefore = text;
  else if (text === announcedBefore) return null;
  return text ? (
    <Note key={text}>
      <Trans>
        <b>Announcement:</b> <bdi>{text}</bdi>
      </Trans>
    </Note>
  ) : null;
}

/** Why someone with a seat is only watching. A bye and the like are the tournament's to tell. */
function whyWatching(session: Session): string {
  const { id, role } = session.me.value;
  const [mine, event] = [session.mine.value, session.tournament.value];
  if (mine?.state === "no_show") return t`You came too late for this race, so you are watching.`;
  if (role !== "player" || mine) return "";
  if (event && event.standings.find((line) => line.id === id)?.status !== "racing") return "";
  return event?.last_round
    ? t`The last round began without you, so you are watching.`
    : t`This race began without you, so you are watching. You are in the next one.`;
}

function IdleWarning({ session, idleAt }: { session: Session; idleAt: number }) {
  useTick(500);
  const left = idleAt - session.now();
  const due = left <= IDLE_WARNING_MS;
  const time = countdown(left);
  const text =
    left > 0
      ? t`Make a move within ${time}, or the race will not wait for you.`
      : t`You count as away until you make a move, and the race will not wait for you.`;
  useEffect(() => {
    if (!due) return;
    announce(text);
    sound("notice");
  }, [due]);
  return due ? <p class="note warn">{text}</p> : null;
}

export function RaceNotes({ session }: { session: Session }) {
  const { idle_at, solo, race } = session.room.value;
  const soloRace = useRef(0);
  if (solo) soloRace.current = race;
  const awaited = !solo && soloRace.current === race && session.playing.value;
  const idle = session.playing.value && session.play.board.value?.moves === 0;
  const casters = session.playing.value && aboutCasters(session.room.value);
  const watching = whyWatching(session);
  return (
    <div class="race-notes">
      <Announcement session={session} racing />
      <LostMoves session={session} />
      {casters && (
        <Note key={casters} brief>
          {casters}
        </Note>
      )}
      {awaited && (
        <Note brief>{t`Another player has come, so this game has a time limit and no pause.`}</Note>
      )}
      {watching && <Note key={watching}>{watching}</Note>}
      {idle && idle_at !== null && <IdleWarning session={session} idleAt={idle_at} />}
    </div>
  );
}
