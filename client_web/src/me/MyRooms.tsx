import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { getGames } from "../net/player";
import { offerName } from "../room/entry";
import { useLoad } from "../ui/hooks";
import { listed, RoomList } from "./RoomList";

const FEW = 3;
const MOST = 6;

/** The top of the home page: the games that wait for the player, or else their recent rooms. */
export function MyRooms() {
  const { value: games } = useLoad(getGames, null);
  useEffect(() => offerName(games?.name), [games]);
  const rooms = listed(games);
  const urgent = rooms.filter(({ part }) => part === "turn" || part === "playing");
  if (rooms.length === 0) return null;
  return (
    <section class="my-rooms" aria-labelledby="my-rooms">
      <h2 class="eyebrow" id="my-rooms">
        {urgent.length ? t`Waiting for you` : t`Recent rooms`}
      </h2>
      <RoomList rooms={urgent.length ? urgent.slice(0, MOST) : rooms.slice(0, FEW)} />
    </section>
  );
}
