import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import type { Session } from "../net/session";
import { remember } from "../net/visits";
import { useTitle } from "../ui/hooks";
import { Page } from "../ui/page/Page";
import { useTypingGoesOn } from "./chat/Composer";
import { isAlone, titleOf } from "./company";
import { LetBackIn } from "./entry/LetBackIn";
import { InAnApp } from "./entry/OtherDeviceButton";
import { SeatButton } from "./entry/SeatButton";
import { OpenForm } from "./forms";
import { DeleteRoom } from "./lobby/DeleteRoom";
import { AskName } from "./lobby/Invite";
import { Lobby } from "./lobby/Lobby";
import { BackToOrganising, LostMoves } from "./Notes";
import { pastime } from "./pastime";
import { Scene, screenOf } from "./race/Scene";
import { AmongGhosts } from "./results/AmongGhosts";

/** Screens that are built on this folder, and so are handed in. Two are a tournament's. */
export type Screens = Record<
  "Between" | "Tools" | "OpenRace" | "Pastime",
  ComponentType<{ session: Session }>
>;

export function Room(props: { session: Session; screens: Screens }) {
  const { session, screens } = props;
  const due = screenOf(session);
  const isWanted = due === "countdown" || session.playing.value;
  const screen = pastime.value && !isWanted ? "pastime" : due;
  useEffect(() => () => (pastime.value = null), [isWanted]);
  const { settings } = session.room.value;
  const name = titleOf(session);
  const resting = settings.repeat && session.ended.value?.settings?.repeat;
  const open = session.ownClock.value || resting;
  // A tab in the background shows nothing but its title.
  useTitle({ countdown: t`Get ready!`, race: t`Racing · ${name}`, between: name }[due]);
  useTypingGoesOn(session, screen);
  // The list of recent rooms has no other way to know who the opponent was.
  const title = isAlone(session) ? name : settings.title;
  useEffect(() => remember(session.code, { title }), [title]);
  const tools = session.tournament.value && <screens.Tools session={session} />;
  return (
    <>
      <Scene session={session} screen={screen} tools={tools}>
        {screen === "pastime" && <screens.Pastime session={session} />}
        {screen === "between" && (
          <Page tools={<RoomTools session={session} />}>
            <LostMoves session={session} />
            <AskName session={session} />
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
      </Scene>
      <OpenForm />
      <LetBackIn session={session} />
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
