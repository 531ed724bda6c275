/** This browser's player, whose key is in a cookie that the page cannot read. */

import type { MyGames, MyStats } from "../protocol";
import { request } from "./api";

export const ME = "/api/players/me";
/** One can race without a player, so a room waits no longer than this to learn of one. */
const PATIENCE_MS = 2_500;

/** The games of this browser's player, or of the one that `init` names; null if there is none. */
export function getGames(query = "", init?: RequestInit): Promise<MyGames | null> {
  return request(`${ME}?optional${query.replace("?", "&")}`, init);
}

export function getStats(): Promise<MyStats> {
  return request(`${ME}/stats`);
}

export function withBody(method: string, body: object, headers = {}): RequestInit {
  return {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
  };
}

/** Overwrites the cookie, so it must not be called merely because the server did not answer. */
export async function makePlayer(init?: RequestInit): Promise<void> {
  await request("/api/players", { ...withBody("POST", {}), ...init });
}

const briefly = () => ({ signal: AbortSignal.timeout(PATIENCE_MS) });

/** The player's name and their place in one room. Null if there is no player, or no answer. */
export function lookUp(room: string): Promise<MyGames | null> {
  return getGames(`?room=${room}`, briefly()).catch(() => null);
}

/** Makes a player if this browser has none. Resolves to whether it has one, and never fails. */
export async function ensurePlayer(): Promise<boolean> {
  try {
    if (!(await getGames("?room=", briefly()))) await makePlayer(briefly());
    return true;
  } catch {
    return false;
  }
}

export async function renamePlayer(name: string): Promise<string> {
  return (await request<{ name: string }>(ME, withBody("PATCH", { name }))).name;
}
