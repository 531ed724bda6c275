import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Session } from "../../net/session";
import { celebrating, Victory } from "../../table/Victory";
import { dismissConfirm } from "../../ui/Dialog";
import { Trouble } from "../Trouble";
import { Countdown } from "./Countdown";
import { Race } from "./Race";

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

interface Props {
  session: Session;
  screen: Screen | "pastime";
  /** More controls for the race. */
  tools?: ComponentChildren;
  /** What shows when neither the countdown nor the race does. */
  children: ComponentChildren;
}

export function Scene({ session, screen, tools, children }: Props) {
  const mine = session.mine.value;
  useEffect(() => {
    scrollTo(0, 0);
    return dismissConfirm;
  }, [screen]);
  return (
    <>
      {screen === "countdown" ? (
        <Countdown session={session} />
      ) : screen === "race" ? (
        <Race key={session.room.value.race} session={session} tools={tools} />
      ) : (
        children
      )}
      {screen !== "race" && <Trouble session={session} />}
      <Victory
        play={session.play}
        place={settledPlace(session)}
        ms={mine?.state === "finished" ? mine.best.ms : undefined}
        total={mine?.best.runs}
      />
    </>
  );
}
