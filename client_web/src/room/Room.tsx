import { useEffect } from "preact/hooks";
import type { Session } from "../net/session";
import { celebrating, Victory } from "../table/Victory";
import { dismissConfirm } from "../ui/Dialog";
import { useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Page } from "../ui/Page";
import { Countdown } from "./Countdown";
import { Lobby } from "./Lobby";
import { Race } from "./Race";
import { SeatButton } from "./SeatButton";

const TournamentRoom = lazy(
  async () => (await import("../tournament/TournamentRoom")).TournamentRoom,
);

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
  const settled = session.room.value.settings.rank_by === "time" || session.ended.value;
  const rivals = session.order.value.length > 1;
  return settled && rivals && mine?.state === "finished" ? mine.place : undefined;
}

export function Room({ session }: { session: Session }) {
  const screen = screenOf(session);
  const { settings, race } = session.room.value;
  const name = settings.title || `Room ${session.code}`;
  // A tab in the background shows nothing but its title.
  useTitle({ countdown: "Get ready!", race: `Racing · ${name}`, between: name }[screen]);
  useEffect(() => {
    scrollTo(0, 0);
    return dismissConfirm;
  }, [screen]);
  return (
    <>
      {screen === "countdown" && <Countdown session={session} />}
      {screen === "race" && <Race key={race} session={session} />}
      {screen === "between" && (
        <Page tools={<RoomTools session={session} />}>
          {!session.online.value && (
            <p class="note warn" role="alert">
              <Icon name="offline" /> Offline. Reconnecting…
            </p>
          )}
          {settings.format === "race" ? (
            <Lobby session={session} />
          ) : (
            <TournamentRoom session={session} />
          )}
        </Page>
      )}
      <Victory play={session.play} place={settledPlace(session)} />
    </>
  );
}

function RoomTools({ session }: { session: Session }) {
  return (
    <>
      <a class="btn quiet small" href="/how-to-play" target="_blank" rel="noopener">
        Help
      </a>
      <SeatButton session={session} />
    </>
  );
}
