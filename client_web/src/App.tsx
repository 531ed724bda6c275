import { t } from "@lingui/core/macro";
import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { roomCode } from "./net/code";
import { leaveWhenForgotten } from "./net/forgetting";
import { address } from "./router";
import { ROUTES } from "./routes";
import { Announcer } from "./ui/announce";
import { Confirmation } from "./ui/Dialog";
import { Failure, Hanging } from "./ui/page/Failure";
import { Page } from "./ui/page/Page";
import { Toast } from "./ui/toast";

/** What may stand for each name in a route's path. */
const PARTS: Record<string, string> = {
  room: "[^/]+",
  race: "\\d+",
  suits: "[124]",
  day: "\\d{4}-\\d\\d-\\d\\d",
};

function Route() {
  const { path, visit } = address.value;
  for (const [route, Screen] of Object.entries(ROUTES)) {
    const pattern = route.replace(/{(\w+)}/g, (_, name) => `(?<${name}>${PARTS[name]})`);
    const match = path.match(`^${pattern}/?$`);
    const room = match?.groups?.room ? roomCode(path) : "";
    if (!match || room === null) continue;
    const { race, suits, day } = match.groups ?? {};
    const params = { room, race: Number(race), suits: Number(suits), day };
    return <Screen key={`${path} ${visit}`} {...params} />;
  }
  return (
    <Page>
      <Failure title={t`No such page`} />
    </Page>
  );
}

function App() {
  const [error] = useErrorBoundary((error) => reportError(error));
  if (error) {
    return (
      <Page>
        <Hanging title={t`This page broke`}>
          <p class="muted">{t`Your seat and your moves are safe on the server.`}</p>
          <button type="button" class="btn primary" onClick={() => location.reload()}>
            {t`Reload`}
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

export function start(): void {
  leaveWhenForgotten();
  render(<App />, document.getElementById("app") as HTMLElement);
}
