/** How someone comes into a room: by what is in the link, or by what this device remembers. */

import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import type { Entry } from "../../net/useSession";
import { remember, visit } from "../../net/visits";
import type { Level, MyRoom } from "../../protocol";
import { showAddress } from "../../router";
import { load, preference, save } from "../../ui/storage";

export const playerName = preference("name", "");

/** The name of a player who has had no need to give one. */
export const standIn = (number = 1 + Math.floor(Math.random() * 99)): string => t`Player ${number}`;

/** Whether this host still sits under a stand-in, and has not typed that very name. */
export function isUnnamed({ seat, me }: Session): boolean {
  const name = seat.value?.name ?? "";
  const made = name === standIn(Number(/\d+/.exec(name)));
  return me.value.host && made && name !== playerName.peek().trim();
}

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

/** `mine` is the place that this browser's player has in the room, if any. */
export function entryFor(room: string, watching: boolean, hash: string, mine?: MyRoom): Entry {
  const link = new URLSearchParams(hash.slice(1));
  const known = visit(room);
  const lent: string | undefined = hash || !known ? undefined : history.state?.token;
  const token = link.get("token") ?? lent;
  if (token) {
    // One who has a place here already opens the link's seat without becoming its entrant.
    const borrowed = !!(known?.host || mine) && token !== known?.token;
    return { room, role: "player", token, borrowed, cookie: !borrowed };
  }
  const caster = link.get("caster");
  // The cookie tells the server if this caster is also a racer.
  if (caster) return { room, role: "spectator", key: caster, cookie: true };
  const host = link.get("host");
  const seated = known?.token || mine?.seat;
  const seatless = (known?.seatless ?? (mine?.host && !known?.host)) && !seated && !host;
  // A player who hosts the room needs no key.
  const kept = mine?.host ? undefined : known?.host;
  if (!watching && !seatless) {
    // A seat keeps its own rights. The stored key would promote it, and it may be an entrant's.
    const key = host ?? (seated ? undefined : kept);
    return { room, role: "player", key, token: known?.token, cookie: true };
  }
  const casting = host ? "" : load(`caster:${room}`, "", "sessionStorage");
  return { room, role: "spectator", key: host ?? (casting || kept), cookie: true };
}

/** Once in: takes secrets out of the address, where a shared screen or link would show them. */
export function settle(entry: Entry, { id, host, caster }: Session["me"]["value"]): void {
  const { room, role, key, token, borrowed } = entry;
  // People pass on what is in their address bar, so a host's must be the one that offers a seat.
  const seatless = role === "spectator" && host && !visit(room)?.token && !visit(room)?.player;
  if (seatless) remember(room, { seatless });
  // For this tab alone, so that the same browser can still play or host in another.
  if (caster) save(`caster:${room}`, key, "sessionStorage");
  // A borrowed seat lasts through a reload, and any link to the room leads back to one's own place.
  showAddress(
    `/r/${room}${role === "spectator" && !seatless ? "/watch" : ""}`,
    borrowed && id !== visit(room)?.player ? { token } : null,
  );
}
