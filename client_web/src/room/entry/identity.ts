/** What ties a visit to a room to this browser's player. None of it may keep anyone from racing. */

import { lookUp, renamePlayer } from "../../net/player";
import type { Entry } from "../../net/useSession";
import { remember, visit } from "../../net/visits";
import type { MyGames } from "../../protocol";
import { offerName, playerName } from "./entry";

/** Learns from the server what this device may have forgotten, or never knew. */
export async function recognise(room: string): Promise<MyGames | null> {
  const games = await lookUp(room);
  offerName(games?.name);
  const player = games?.rooms[0]?.seat;
  if (player && player !== visit(room)?.player) remember(room, { player });
  return games;
}

/** Someone who only watches is given no cookie. */
export function needsPlayer({ cookie, role, key }: Entry): boolean {
  return !!cookie && (role === "player" || !!key);
}

/** Once in: gives the player the name just typed. If that fails, the next room tries again. */
export function keepName(entry: Entry, games: MyGames | null): void {
  const name = playerName.value.trim();
  if (name && name !== games?.name && (entry.name || !games?.name)) {
    renamePlayer(name).catch(() => {});
  }
}
