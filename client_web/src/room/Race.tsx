import { useEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { sound } from "../table/sound";
import { Table } from "../table/Table";
import { celebrating } from "../table/Victory";
import { announce } from "../ui/announce";
import { confirm, Dialog } from "../ui/Dialog";
import { useMedia } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { ThemeButton } from "../ui/Page";
import { Watch } from "../watch/Watch";
import { Chat } from "./Chat";
import { Clock } from "./Clock";
import { Invite } from "./Invite";
import { Players, Watching } from "./Players";
import { Rules } from "./Rules";
import { SeatButton } from "./SeatButton";
import { Standings } from "./Standings";
import { Ticker } from "./Ticker";
import "./Race.css";

const RaceTools = lazy(async () => (await import("../later")).RaceTools);

/** Matches the last block of Race.css. */
const ROOMY = "(orientation: landscape) and (min-width: 1000px) and (min-height: 600px)";

export function Race({ session }: { session: Session }) {
  const roomy = useMedia(ROOMY);
  const tall = useMedia("(min-height: 860px)");
  const [open, setOpen] = useState<"chat" | "menu" | "standings" | null>(null);
  const close = () => setOpen(null);
  const rows = roomy ? (tall ? 10 : 6) : 4;
  const atTable = session.playing.value || celebrating.value;
  const racers = session.progress.value.size;
  const tools = session.tournament.value && <RaceTools session={session} />;
  useEffect(() => {
    announce("The race is on.");
    if (session.raceMs() < 2000) sound("go");
  }, []);
  return (
    <div class="race">
      <aside class="race-side" aria-label="The race">
        <Clock session={session} />
        <div class="race-buttons">
          {!roomy && (
            <ChatButton session={session} open={open === "chat"} onClick={() => setOpen("chat")} />
          )}
          <button
            type="button"
            class="btn quiet icon"
            aria-label="Room menu"
            onClick={() => setOpen("menu")}
          >
            <Icon name="menu" />
          </button>
        </div>
        <Ticker session={session} />
        <Standings session={session} rows={rows} />
        {session.me.value.host && !atTable && (
          <div class="race-end">
            <EndButton session={session} />
          </div>
        )}
        {roomy && (
          <div class="race-extras">
            {racers > rows && (
              <button type="button" class="btn small quiet" onClick={() => setOpen("standings")}>
                All {racers} racers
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
        <h1 class="sr-only">Race {session.room.value.race}</h1>
        {atTable ? <Table play={session.play} /> : <Watch session={session} />}
      </main>
      {open === "chat" && (
        <Dialog title="Chat" onClose={close}>
          <Chat session={session} />
        </Dialog>
      )}
      {open === "standings" && (
        <Dialog title="Standings" onClose={close}>
          <Standings session={session} />
        </Dialog>
      )}
      {open === "menu" && (
        <Dialog title={`Room ${session.code}`} onClose={close}>
          <div class="row">
            {session.me.value.host && atTable && <EndButton session={session} />}
            <button type="button" class="btn quiet small" onClick={() => setOpen("standings")}>
              Standings
            </button>
            <a class="btn quiet small" href="/">
              Home
            </a>
            <SeatButton session={session} />
            <ThemeButton />
          </div>
          {!roomy && tools}
          <div class="stack race-menu">
            <Commitment session={session} />
            <Rules session={session} />
            <Players session={session} />
            <Invite session={session} />
          </div>
        </Dialog>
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
      aria-label={unread ? "Chat, new messages" : "Chat"}
      onClick={props.onClick}
    >
      <Icon name="chat" />
    </button>
  );
}

function EndButton({ session }: { session: Session }) {
  const { race } = session.room.value;
  async function end() {
    const uncounted = session.mine.value && !session.tournament.value;
    const body = `Everyone is placed by their best position so far. ${
      uncounted ? "As you are in it, nobody earns a win if others are still playing." : ""
    }`;
    if (await confirm({ title: "End the race now?", body, action: "End it" })) {
      session.send({ type: "end", race });
    }
  }
  return (
    <button type="button" class="btn small danger" onClick={end}>
      End race
    </button>
  );
}

function Commitment({ session, short }: { session: Session; short?: true }) {
  const hash = session.room.value.commitment ?? "";
  return short ? (
    <p class="muted small" title={hash}>
      <Icon name="lock" /> Deal <code>{hash.slice(0, 8)}</code>
    </p>
  ) : (
    <p class="muted small">
      The server committed to this deal before the first move, and the replay checks it:{" "}
      <code>{hash}</code>
    </p>
  );
}
