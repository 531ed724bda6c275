import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { sound } from "../table/sound";
import { Table } from "../table/Table";
import { celebrating } from "../table/Victory";
import { announce } from "../ui/announce";
import { Dialog } from "../ui/Dialog";
import { useMedia } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Watch } from "../watch/Watch";
import { Chat } from "./Chat";
import { Clock } from "./Clock";
import { Commitment } from "./Commitment";
import { EndButton } from "./EndButton";
import { RaceNotes } from "./Notes";
import { Watching } from "./Players";
import { RaceMenu } from "./RaceMenu";
import { Standings } from "./Standings";
import { Ticker } from "./Ticker";
import "./Race.css";

/** Matches the last block of Race.css. */
const ROOMY = "(orientation: landscape) and (min-width: 1000px) and (min-height: 600px)";

/** How many lines of the standings fit on a screen. The first that matches counts. */
const ROWS = [
  [`${ROOMY} and (min-height: 960px)`, 12],
  [`${ROOMY} and (min-height: 740px)`, 8],
  [ROOMY, 6],
  ["(orientation: landscape) and (min-height: 380px)", 5],
  ["(orientation: portrait) and (min-width: 700px)", 8],
] as const;
const FEWEST_ROWS = 4;
const GHOST_STEP_MS = 250;

function useRows(): number {
  const fits = ROWS.map(([query]) => useMedia(query));
  return ROWS[fits.indexOf(true)]?.[1] ?? FEWEST_ROWS;
}

export function Race({ session, tools }: { session: Session; tools: ComponentChildren }) {
  const roomy = useMedia(ROOMY);
  const rows = useRows();
  const [open, setOpen] = useState<"chat" | "menu" | "standings" | null>(null);
  const close = () => setOpen(null);
  const atTable = session.playing.value || celebrating.value;
  const { race } = session.room.value;
  const racers = session.order.value.length;
  // A plain effect would wait in a tab in the background, where the sound is all there is.
  useLayoutEffect(() => {
    announce(t`The race is on.`);
    if (session.raceMs() < 2000) sound("go");
    const timer = setInterval(() => session.moveGhosts(), GHOST_STEP_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="race">
      <aside class="race-side on-felt" aria-label={t`The race`}>
        <Clock session={session} />
        <div class="race-buttons">
          {!roomy && (
            <ChatButton session={session} open={open === "chat"} onClick={() => setOpen("chat")} />
          )}
          <button
            type="button"
            class="btn quiet icon"
            aria-label={t`Room menu`}
            onClick={() => setOpen("menu")}
          >
            <Icon name="menu" />
          </button>
        </div>
        <Ticker session={session} />
        <Standings session={session} rows={rows} />
        <RaceNotes session={session} />
        {session.me.value.host && !atTable && (
          <div class="race-end">
            <EndButton session={session} />
          </div>
        )}
        {roomy && (
          <div class="race-extras">
            {racers > rows && (
              <button type="button" class="btn small quiet" onClick={() => setOpen("standings")}>
                {t`All ${racers} racers`}
              </button>
            )}
            {tools}
            <Chat session={session} />
            <div class="spread">
              <Commitment session={session} short />
              <Watching session={session} />
            </div>
          </div>
        )}
      </aside>
      <main class="race-stage">
        <h1 class="sr-only">{t`Race ${race}`}</h1>
        {atTable ? (
          <Table play={session.play} concedes={!!session.opponent.value} />
        ) : (
          <Watch session={session} />
        )}
      </main>
      {open === "chat" && (
        <Dialog title={t`Chat`} onClose={close}>
          <Chat session={session} />
        </Dialog>
      )}
      {open === "standings" && (
        <Dialog title={t`Standings`} onClose={close}>
          <Standings session={session} />
        </Dialog>
      )}
      {open === "menu" && (
        <RaceMenu session={session} onClose={close} onStandings={() => setOpen("standings")}>
          {!roomy && tools}
        </RaceMenu>
      )}
    </div>
  );
}

function ChatButton(props: { session: Session; open: boolean; onClick: () => void }) {
  const last = props.session.chat.value.at(-1)?.at ?? 0;
  const [read, setRead] = useState(last);
  if (props.open && read !== last) setRead(last);
  const unread = last > read;
  return (
    <button
      type="button"
      class={unread ? "btn quiet icon unread" : "btn quiet icon"}
      aria-label={unread ? t`Chat, new messages` : t`Chat`}
      onClick={props.onClick}
    >
      <Icon name="chat" />
    </button>
  );
}
