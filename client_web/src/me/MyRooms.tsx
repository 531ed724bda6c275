import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { getGames } from "../net/player";
import { offerName } from "../room/entry";
import { useLoad } from "../ui/hooks";
import { listed, RoomList } from "./RoomList";

const FEW = 3;
const MOST = 6;

/** The top of the home page: the games that wait for the player, filled up with recent rooms. */
export function MyRooms() {
  const { value: games } = useLoad(getGames, null);
  useEffect(() => offerName(games?.name), [games]);
  const rooms = listed(games);
  const urgent = rooms.filter(({ part }) => part === "turn" || part === "playing").length;
  if (rooms.length === 0 && !games?.results.length) return null;
  return (
    <section class="my-rooms" aria-labelledby="my-rooms">
      <div class="spread">
        <h2 class="eyebrow" id="my-rooms">
          {urgent ? t`Waiting for you` : t`Recent rooms`}
        </h2>
        <a class="btn quiet small" href="/me">{t`My games`}</a>
      </div>
      <RoomList rooms={rooms.slice(0, Math.min(Math.max(urgent, FEW), MOST))} />
    </section>
  );
}
