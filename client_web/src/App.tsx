import { t } from "@lingui/core/macro";
import { render } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { roomCode } from "./net/code";
import { leaveWhenForgotten } from "./net/forgetting";
import { address } from "./router";
import { ROUTES } from "./routes";
import { Announcer } from "./ui/announce";
import { Confirmation } from "./ui/Dialog";
import { Failure, Hanging } from "./ui/Failure";
import { Page } from "./ui/Page";
import { Toast } from "./ui/toast";

function Route() {
  const { path, visit } = address.value;
  for (const [route, Screen] of Object.entries(ROUTES)) {
    const pattern = route.replace("{room}", "(?<room>[^/]+)").replace("{race}", "(?<race>\\d+)");
    const match = path.match(`^${pattern}/?$`);
    const room = match?.groups?.room ? roomCode(path) : "";
    if (!match || room === null) continue;
    return <Screen key={`${path} ${visit}`} room={room} race={Number(match.groups?.race)} />;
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
