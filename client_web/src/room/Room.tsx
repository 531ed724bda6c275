import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { Session } from "../net/session";
import { remember } from "../net/visits";
import { celebrating, Victory } from "../table/Victory";
import { dismissConfirm } from "../ui/Dialog";
import { useTitle } from "../ui/hooks";
import { Page } from "../ui/Page";
import { AmongGhosts } from "./AmongGhosts";
import { useTypingGoesOn } from "./Composer";
import { Countdown } from "./Countdown";
import { isAlone, titleOf } from "./company";
import { DeleteRoom } from "./DeleteRoom";
import { OpenForm } from "./forms";
import { LetBackIn } from "./LetBackIn";
import { Lobby } from "./Lobby";
import { BackToOrganising, LostMoves } from "./Notes";
import { InAnApp } from "./OtherDeviceButton";
import { pastime } from "./pastime";
import { Race } from "./Race";
import { SeatButton } from "./SeatButton";
import { Trouble } from "./Trouble";

/** Screens that are built on this folder, and so are handed in. Two are a tournament's. */
export type Screens = Record<
  "Between" | "Tools" | "OpenRace" | "Pastime",
  ComponentType<{ session: Session }>
>;

type Screen = "countdown" | "race" | "between";

export function screenOf(session: Session): Screen {
  const { phase, race, settings } = session.room.value;
  if (settings.clock === "own") return ownScreen(session);
  if (phase === "countdown") return "countdown";
  // The phase changes in a message of its own, just before the deal and just after the results.
  if (phase === "racing" && session.play.race.value !== race) return "countdown";
  const running = phase === "racing" && !session.ended.value;
  return running || celebrating.value ? "race" : "between";
}

/** On an own clock the race fills the screen only during one's attempt. */
function ownScreen(session: Session): Screen {
  const { board, race } = session.play;
  const dealt = board.value !== null && race.value === session.room.value.race;
  if (dealt && (session.playing.value || celebrating.value)) return "race";
  const mine = session.mine.value;
  const begun = mine && mine.start !== null && mine.done_ms === null;
  return session.ownClock.value && begun ? "countdown" : "between";
}

/** A finisher's place among rivals, once nobody who is still playing can take it. */
function settledPlace(session: Session): number | undefined {
  const mine = session.mine.value;
  const { rank_by, clock } = session.rules.value;
  const settled = (rank_by === "time" && clock === "shared") || session.ended.value;
  const rivals = session.order.value.length > 1;
  return settled && rivals && mine?.state === "finished" ? mine.place : undefined;
}

export function Room(props: { session: Session; screens: Screens }) {
  const { session, screens } = props;
  const mine = session.mine.value;
  const due = screenOf(session);
  const isWanted = due === "countdown" || session.playing.value;
  const screen = pastime.value && !isWanted ? "pastime" : due;
  useEffect(() => () => (pastime.value = null), [isWanted]);
  const { settings, race } = session.room.value;
  const name = titleOf(session);
  const resting = settings.repeat && session.ended.value?.settings?.repeat;
  const open = session.ownClock.value || resting;
  // A tab in the background shows nothing but its title.
  useTitle({ countdown: t`Get ready!`, race: t`Racing · ${name}`, between: name }[due]);
  useTypingGoesOn(session, screen);
  // The list of recent rooms has no other way to know who the opponent was.
  const title = isAlone(session) ? name : settings.title;
  useEffect(() => remember(session.code, { title }), [title]);
  useEffect(() => {
    scrollTo(0, 0);
    return dismissConfirm;
  }, [screen]);
  return (
    <>
      {screen === "countdown" && <Countdown session={session} />}
      {screen === "race" && (
        <Race
          key={race}
          session={session}
          tools={session.tournament.value && <screens.Tools session={session} />}
        />
      )}
      {screen === "pastime" && <screens.Pastime session={session} />}
      {screen === "between" && (
        <Page tools={<RoomTools session={session} />}>
          <LostMoves session={session} />
          <InAnApp session={session} />
          <BackToOrganising session={session} />
          <AmongGhosts session={session} />
          {settings.format !== "race" ? (
            <screens.Between session={session} />
          ) : open ? (
            <screens.OpenRace session={session} />
          ) : (
            <Lobby session={session} />
          )}
          <DeleteRoom session={session} />
        </Page>
      )}
      {screen !== "race" && <Trouble session={session} />}
      <OpenForm />
      <LetBackIn session={session} />
      <Victory
        play={session.play}
        place={settledPlace(session)}
        ms={mine?.state === "finished" ? mine.best.ms : undefined}
        total={mine?.best.runs}
      />
    </>
  );
}

function RoomTools({ session }: { session: Session }) {
  return (
    <>
      <a class="btn quiet small" href="/how-to-play" target="_blank" rel="noopener">
        {t`Help`}
      </a>
      <SeatButton session={session} />
    </>
  );
}
