import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { sound } from "../../table/sound";
import { Table } from "../../table/Table";
import { celebrating } from "../../table/Victory";
import { announce } from "../../ui/announce";
import { Dialog } from "../../ui/Dialog";
import { useMedia } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";
import { showsBoards } from "../../watch/sight";
import { FEW, type Shape, Track } from "../../watch/Track";
import { Chat } from "../chat/Chat";
import { Watching } from "../lobby/Players";
import { RaceNotes } from "../Notes";
import { PracticeButton } from "../pastime";
import { excerpt } from "../results/excerpt";
import { Clock } from "./Clock";
import { EndButton } from "./EndButton";
import { RaceMenu } from "./RaceMenu";
import { PauseButton, Paused } from "./Solo";
import { Ticker } from "./Ticker";
import "./Race.css";

/** Matches the last block of Race.css. */
const ROOMY = "(orientation: landscape) and (min-width: 1000px) and (min-height: 600px)";

/** How many lanes fit on a screen. The first that matches counts. */
const LANES = [
  [`${ROOMY} and (min-height: 960px)`, 8],
  [`${ROOMY} and (min-height: 740px)`, 6],
  [ROOMY, 4],
  ["(orientation: landscape) and (min-height: 380px)", 4],
  ["(orientation: portrait) and (min-width: 700px)", 5],
] as const;
const FEWEST_LANES = 3;
/** So many threads stand side by side in the rail, with a name under each. */
const CLIMBERS = 2;
const GHOST_STEP_MS = 250;

const Watch = lazy(async () => (await import("../../watch/Watch")).Watch);

function useLanes(): number {
  const fits = LANES.map(([query]) => useMedia(query));
  return LANES[fits.indexOf(true)]?.[1] ?? FEWEST_LANES;
}

/** Whether there is anyone to talk to, or anything that was said. */
function hasCompany(session: Session): boolean {
  if (session.room.value.heat) return false;
  const you = session.me.value.id;
  const others = session.members.value.some(({ id, bot }) => id !== you && !bot);
  return others || session.watching.value > 0 || session.chat.value.length > 0;
}

export function Race({ session, tools }: { session: Session; tools: ComponentChildren }) {
  const [roomy, upright] = [useMedia(ROOMY), useMedia("(orientation: portrait)")];
  const chat = hasCompany(session);
  // What the chat would take has room for two lanes more, and a tournament's tools take one.
  const lanes = useLanes() + (roomy ? (chat ? 0 : 2) - (tools ? 1 : 0) : 0);
  const [open, setOpen] = useState<"chat" | "menu" | "standings" | null>(null);
  const close = () => setOpen(null);
  const atTable = session.playing.value || celebrating.value;
  const { race, solo, paused_ms } = session.room.value;
  const { id, role, host } = session.me.value;
  // One who had only bots to race can skip to the results.
  const waits = role === "player" && !(host && solo === id);
  const order = session.order.value;
  const contest = session.contest.value;
  const racers = order.length;
  const shown = excerpt(contest, id, lanes);
  const shape: Shape = upright ? "strip" : roomy && contest.length <= CLIMBERS ? "climb" : "rail";
  // Without boards, the stage is the track.
  const beside = atTable || showsBoards(session);
  // Whether the track takes all the height that the rest can spare.
  const tall = beside && (shape === "climb" || !chat);
  const size = tall ? "tall" : contest.length <= FEW ? "few" : "";
  // A plain effect would wait in a tab in the background, where the sound is all there is.
  useLayoutEffect(() => {
    announce(t`The race is on.`);
    if (session.raceMs() < 2000) sound("go");
    const timer = setInterval(() => session.moveGhosts(), GHOST_STEP_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="race">
      <aside class={`race-side on-felt ${size}`} aria-label={t`The race`}>
        <Clock session={session} />
        <div class="race-buttons">
          <PauseButton session={session} />
          {!roomy && chat && (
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
        {beside && (
          <Track
            session={session}
            shape={shape}
            racers={shown}
            pack={contest.filter((racer) => !shown.includes(racer))}
          />
        )}
        <RaceNotes session={session} />
        {(host || waits) && !atTable && (
          <div class="race-end">
            {host && <EndButton session={session} />}
            {waits && <PracticeButton class="small" />}
          </div>
        )}
        {roomy && (
          <div class="race-extras">
            {racers > shown.length && (
              <button type="button" class="btn small quiet" onClick={() => setOpen("standings")}>
                {t`All ${racers} racers`}
              </button>
            )}
            {tools}
            {chat && <Chat session={session} />}
            <Watching session={session} />
          </div>
        )}
      </aside>
      <main class="race-stage">
        <h1 class="sr-only">{t`Race ${race}`}</h1>
        {paused_ms !== null ? (
          <Paused session={session} />
        ) : atTable ? (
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
          <div class="race-everyone on-felt">
            <Track session={session} shape="rail" racers={order} />
          </div>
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
