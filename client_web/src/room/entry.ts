/** How someone comes into a room: by what is in the link, or by what this device remembers. */

import type { Entry } from "../net/useSession";
import { remember, visit } from "../net/visits";
import type { Level } from "../protocol";
import { load, preference, save } from "../ui/storage";

export const playerName = preference("name", "");

/** Fills in the name that the server knows, on a device that remembers none. */
export function offerName(name = ""): void {
  playerName.value ||= name;
}

/** What the home page has already asked, for the room that it has just made. */
export interface Plan {
  room: string;
  name: string;
  bot?: Level;
  /** Whether to start at once, as one does with a bot. */
  start?: boolean;
  /** Whether the host only runs the room, as a teacher does. */
  seatless?: boolean;
}

let planned: Plan | undefined;

export function plan(next: Plan): void {
  planned = next;
}

/** A plan is carried out once: going back to the room does not add another bot. */
export function takePlan(room: string): Plan | undefined {
  const taken = planned?.room === room ? planned : undefined;
  planned = undefined;
  return taken;
}

/** A player with neither a name nor a token has yet to be asked for a name. */
export function entryFor(room: string, watching: boolean, hash: string): Entry {
  const link = new URLSearchParams(hash.slice(1));
  const known = visit(room);
  const token: string | undefined = link.get("token") ?? (hash ? undefined : history.state?.token);
  if (token)
    return { room, role: "player", token, borrowed: !!known?.host && token !== known.token };
  const caster = link.get("caster");
  if (caster) return { room, role: "spectator", key: caster };
  const host = link.get("host");
  const seatless = known?.seatless && !known.token && !host;
  if (!watching && !seatless) {
    // A seat keeps its own rights. The stored key would promote it, and it may be an entrant's.
    const key = host ?? (known?.token ? undefined : known?.host);
    return { room, role: "player", key, token: known?.token };
  }
  const casting = load(`caster:${room}`, "", "sessionStorage");
  return { room, role: "spectator", key: host ?? (casting || known?.host) };
}

/** Once in: takes secrets out of the address, where a shared screen or link would show them. */
export function settle(entry: Entry, { host, caster }: { host: boolean; caster: boolean }): void {
  const { room, role, key, token, borrowed } = entry;
  // People pass on what is in their address bar, so a host's must be the one that offers a seat.
  const seatless = role === "spectator" && host && !visit(room)?.token;
  if (seatless) remember(room, { seatless });
  // For this tab alone, so that the same browser can still play or host in another.
  if (caster) save(`caster:${room}`, key, "sessionStorage");
  // A borrowed seat lasts through a reload, and any link to the room leads back to one's own place.
  history.replaceState(
    borrowed ? { token } : null,
    "",
    `/r/${room}${role === "spectator" && !seatless ? "/watch" : ""}`,
  );
}
