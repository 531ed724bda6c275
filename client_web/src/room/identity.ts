/** What ties a visit to a room to this browser's player. None of it may keep anyone from racing. */

import { lookUp, renamePlayer } from "../net/player";
import type { Entry } from "../net/useSession";
import { remember, unadopted, visit } from "../net/visits";
import type { MyGames } from "../protocol";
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

/** Once in: gives the player the name just typed, and what this browser holds in other rooms. */
export function catchUp(entry: Entry, games: MyGames | null): void {
  const name = playerName.value.trim();
  const failed = () => {}; // Both are tried again in the next room.
  if (name && name !== games?.name && (entry.name || !games?.name)) {
    renamePlayer(name).catch(failed);
  }
  if (unadopted().length) import("../net/errands").then(({ adopt }) => adopt(), failed);
}

/** After a switch to a new player in another tab, this one must not stay in the old one's seat. */
export function leaveWhenForgotten(): () => void {
  const leave = ({ key }: StorageEvent) => key === null && location.replace("/");
  addEventListener("storage", leave);
  return () => removeEventListener("storage", leave);
}
