import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { Session } from "../net/session";
import { celebrating, Victory } from "../table/Victory";
import { dismissConfirm } from "../ui/Dialog";
import { useTitle } from "../ui/hooks";
import { Page } from "../ui/Page";
import { Countdown } from "./Countdown";
import { DeleteRoom } from "./DeleteRoom";
import { roomName } from "./describe";
import { OpenForm } from "./forms";
import { Lobby } from "./Lobby";
import { BackToOrganising, LostMoves } from "./Notes";
import { Race } from "./Race";
import { SeatButton } from "./SeatButton";
import { Trouble } from "./Trouble";

/** A tournament's own parts of the room, which are built on this folder and so are handed in. */
export type TournamentScreens = Record<"Between" | "Tools", ComponentType<{ session: Session }>>;

type Screen = "countdown" | "race" | "between";

function screenOf(session: Session): Screen {
  const { phase, race } = session.room.value;
  if (phase === "countdown") return "countdown";
  // The phase changes in a message of its own, just before the deal and just after the results.
  if (phase === "racing" && session.play.race.value !== race) return "countdown";
  const running = phase === "racing" && !session.ended.value;
  return running || celebrating.value ? "race" : "between";
}

/** A finisher's place among rivals, once nobody who is still playing can take it. */
function settledPlace(session: Session): number | undefined {
  const mine = session.mine.value;
  const settled = session.rules.value.rank_by === "time" || session.ended.value;
  const rivals = session.order.value.length > 1;
  return settled && rivals && mine?.state === "finished" ? mine.place : undefined;
}

export function Room(props: { session: Session; tournament: TournamentScreens }) {
  const { session, tournament } = props;
  const mine = session.mine.value;
  const screen = screenOf(session);
  const { settings, race } = session.room.value;
  const name = roomName(settings.title, session.code);
  // A tab in the background shows nothing but its title.
  useTitle({ countdown: t`Get ready!`, race: t`Racing · ${name}`, between: name }[screen]);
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
          tools={session.tournament.value && <tournament.Tools session={session} />}
        />
      )}
      {screen === "between" && (
        <Page tools={<RoomTools session={session} />}>
          <LostMoves session={session} />
          <BackToOrganising session={session} />
          {settings.format === "race" ? (
            <Lobby session={session} />
          ) : (
            <tournament.Between session={session} />
          )}
          <DeleteRoom session={session} />
        </Page>
      )}
      {screen !== "race" && <Trouble session={session} />}
      <OpenForm />
      <Victory
        play={session.play}
        place={settledPlace(session)}
        ms={mine?.state === "finished" ? mine.best.ms : undefined}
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
