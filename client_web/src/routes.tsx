import type { FunctionComponent } from "preact";
import { Home } from "./home/Home";
import { RoomPage } from "./room/RoomPage";
import { lazy } from "./ui/lazy";
import { Page } from "./ui/page/Page";

/** What a path holds. A screen takes as props those that its own path has. */
interface Params {
  room: string;
  race: number;
  suits: number;
  day?: string;
}

type Screen = FunctionComponent<Params>;

/** Puts the site's header and footer around a screen. */
const framed =
  (Screen: Screen): Screen =>
  (params) => (
    <Page>
      <Screen {...params} />
    </Page>
  );

const screens = {
  Between: lazy(async () => (await import("./tournament/TournamentRoom")).TournamentRoom),
  OpenRace: lazy(async () => (await import("./attempt/OpenRace")).OpenRace),
  Pastime: lazy(async () => (await import("./practice/Pastime")).Pastime),
  Tools: lazy(async () => (await import("./tournament/RaceTools")).RaceTools),
};

const Today = lazy(async () => (await import("./today/TodayPage")).TodayPage);

/** Every page. The build copies the paths to routes.json, from which the server serves them. */
export const ROUTES: Record<string, Screen> = {
  "/": framed(Home),
  "/how-to-play": framed(lazy(async () => (await import("./guide/HowToPlay")).HowToPlay)),
  "/me": framed(lazy(async () => (await import("./me/Me")).Me)),
  "/privacy": framed(lazy(async () => (await import("./privacy/Privacy")).Privacy)),
  "/today": Today,
  "/today/{suits}": Today,
  "/today/{suits}/{day}": Today,
  "/r/{room}": ({ room }) => <RoomPage room={room} watching={false} screens={screens} />,
  "/r/{room}/watch": ({ room }) => <RoomPage room={room} watching screens={screens} />,
  "/r/{room}/history": framed(lazy(async () => (await import("./history/History")).History)),
  "/r/{room}/overlay": lazy(async () => (await import("./overlay/OverlayPage")).OverlayPage),
  "/r/{room}/projector": lazy(async () => (await import("./projector/Projector")).Projector),
  "/r/{room}/races/{race}": lazy(async () => (await import("./replay/ReplayPage")).ReplayPage),
};
