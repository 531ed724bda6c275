import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { usePages } from "../history/usePages";
import { getGames, getStats } from "../net/player";
import type { MyGames, MyStats } from "../protocol";
import { playerName } from "../room/entry/entry";
import { showAddress } from "../router";
import { useLoad, useTitle } from "../ui/hooks";
import { Failure, Hanging } from "../ui/page/Failure";
import { Devices } from "./Devices";
import { BestRushes, Bests, Rivals } from "./Figures";
import { OpenLink } from "./OpenLink";
import { Player } from "./Player";
import { Results } from "./Results";
import { isActive, type Listed, listed, RoomList } from "./RoomList";
import { Times } from "./Times";
import "../history/history.css";
import "./Me.css";

const FEW_ROOMS = 6;

/** My games, or on the way there, a link from another device. */
export function Me() {
  const [link] = useState(() => new URLSearchParams(location.hash.slice(1)));
  // The key must not stay in the address bar, or in the history of a shared browser.
  useEffect(() => showAddress("/me"), []);
  const key = link.get("player");
  return key ? <OpenLink playerKey={key} room={link.get("room")} /> : <Loading />;
}

async function read() {
  const games = await getGames();
  if (games?.name) playerName.value = games.name;
  return games && { games, stats: await getStats() };
}

function Loading() {
  const { value, error } = useLoad(read, null);
  if (error) {
    return (
      <Failure title={t`Your games did not load`}>
        <p class="muted">{error.message}</p>
        <a class="btn primary" href="/me">{t`Try again`}</a>
      </Failure>
    );
  }
  if (value === undefined) return <p class="muted" role="status">{t`Finding your games…`}</p>;
  return value ? <Games {...value} /> : <Nobody />;
}

function Nobody() {
  return (
    <Hanging title={t`No games yet`}>
      <p class="muted">{t`Take a seat in any race, and your results and best times are kept here. You need no account.`}</p>
      <a class="btn primary large" href="/">{t`Start a race`}</a>
      <RoomList rooms={listed().slice(0, FEW_ROOMS)} />
      <p class="muted small">{t`Played somewhere else? Open My games on that device and choose “Use on another device”.`}</p>
    </Hanging>
  );
}

function Games({ games, stats }: { games: MyGames; stats: MyStats }) {
  useTitle(t`My games`);
  const { pages, more } = usePages(games, (page) => page.next_rooms);
  const rooms = listed({ active: games.active, rooms: pages.flatMap((page) => page.rooms) });
  const [active, others] = [rooms.filter(isActive), rooms.filter((room) => !isActive(room))];
  const name = games.name || games.rooms[0]?.name || "";
  return (
    <>
      <div>
        <p class="eyebrow">{name}</p>
        <h1>{t`My games`}</h1>
      </div>
      {active.length > 0 && (
        <section class="panel stack" aria-label={t`In play`}>
          <h2>{t`In play`}</h2>
          <RoomList rooms={active} />
        </section>
      )}
      <BestRushes rushes={stats.rushes} />
      <Bests suits={stats.suits.filter(({ played, best }) => played || best)} />
      <div class="halves">
        <Results first={games} />
        <div class="stack">
          <Times times={stats.times} />
          <Rivals rivals={stats.rivals} />
          <Rooms rooms={others} more={more} />
          <Devices />
          <Player name={name} />
        </div>
      </div>
    </>
  );
}

function Rooms({ rooms, more }: { rooms: Listed[]; more?: () => void }) {
  const [all, setAll] = useState(rooms.length <= FEW_ROOMS);
  const earlier = all ? more : () => setAll(true);
  if (rooms.length === 0 && !more) return null;
  return (
    <section class="panel stack" aria-label={t`Rooms`}>
      <h2>{t`Rooms`}</h2>
      <RoomList rooms={all ? rooms : rooms.slice(0, FEW_ROOMS)} />
      {earlier && (
        <button type="button" class="btn small" onClick={earlier}>{t`Earlier rooms`}</button>
      )}
    </section>
  );
}
