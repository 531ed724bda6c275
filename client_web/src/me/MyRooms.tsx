import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { getGames } from "../net/player";
import { offerName } from "../room/entry/entry";
import { useLoad } from "../ui/hooks";
import { isActive, listed, RoomList } from "./RoomList";

const FEW = 3;
const MOST = 6;

/** Above the home page's `children` the player's games in play, or else below them recent rooms. */
export function MyRooms({ children }: { children: ComponentChildren }) {
  const { value: games } = useLoad(getGames, null);
  useEffect(() => offerName(games?.name), [games]);
  const rooms = listed(games);
  const active = rooms.filter(isActive);
  const inPlay = active.some(({ part }) => part === "waiting") ? t`In play` : t`Waiting for you`;
  const list = rooms.length > 0 && (
    <section class="my-rooms" aria-labelledby="my-rooms">
      <h2 class="eyebrow" id="my-rooms">
        {active.length ? inPlay : t`Recent rooms`}
      </h2>
      <RoomList rooms={active.length ? active.slice(0, MOST) : rooms.slice(0, FEW)} />
    </section>
  );
  return (
    <>
      {active.length > 0 && list}
      {children}
      {active.length === 0 && list}
    </>
  );
}
