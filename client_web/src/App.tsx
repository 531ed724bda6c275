import { useErrorBoundary } from "preact/hooks";
import { Home } from "./home/Home";
import { roomCode } from "./net/code";
import { RoomPage } from "./room/RoomPage";
import { address } from "./router";
import { Announcer } from "./ui/announce";
import { Confirmation } from "./ui/Dialog";
import { Failure, Hanging } from "./ui/Failure";
import { lazy } from "./ui/lazy";
import { Page } from "./ui/Page";
import { Toast } from "./ui/toast";

const HowToPlay = lazy(async () => (await import("./later")).HowToPlay);
const NewTournament = lazy(async () => (await import("./later")).NewTournament);
const OverlayPage = lazy(async () => (await import("./later")).OverlayPage);
const ReplayPage = lazy(async () => (await import("./later")).ReplayPage);

const ROOM_PATH = /^\/r\/[^/]+(?:\/(watch|overlay|races\/(\d+)))?\/?$/;

function Route() {
  const { path, hash, visit } = address.value;
  if (path === "/") return <Page>{hash === "#tournament" ? <NewTournament /> : <Home />}</Page>;
  if (path === "/how-to-play")
    return (
      <Page>
        <HowToPlay />
      </Page>
    );
  const [matched, view, race] = ROOM_PATH.exec(path) ?? [];
  const room = matched && roomCode(path);
  if (!room)
    return (
      <Page>
        <Failure title="No such page" />
      </Page>
    );
  if (view === "overlay") return <OverlayPage room={room} />;
  if (race)
    return (
      <Page>
        <ReplayPage key={path} room={room} race={Number(race)} />
      </Page>
    );
  return <RoomPage key={`${path} ${visit}`} room={room} watching={view === "watch"} />;
}

export function App() {
  const [error] = useErrorBoundary((error) => reportError(error));
  if (error) {
    return (
      <Page>
        <Hanging title="This page broke">
          <p class="muted">Your seat and your moves are safe on the server.</p>
          <button type="button" class="btn primary" onClick={() => location.reload()}>
            Reload
          </button>
        </Hanging>
      </Page>
    );
  }
  return (
    <>
      <Route />
      <Confirmation />
      <Toast />
      <Announcer />
    </>
  );
}
