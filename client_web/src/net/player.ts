/** This browser's player, whose key is in a cookie that the page cannot read. */

import type { MyGames, MyRoom, MyStats } from "../protocol";
import { load, save } from "../ui/storage";
import { toast } from "../ui/toast";
import { type Refusal, request } from "./api";
import { forgetPlayer } from "./forgetting";
import { inOneTab } from "./lock";

export const ME = "/api/players/me";
/** One can race without a player, so a room waits no longer than this to learn of one. */
const PATIENCE_MS = 2_500;

/** Whether this browser is signed in for one visit, whose cookie goes without a word. */
export const visiting = {
  get: () => load("visiting", false),
  set: (only: boolean) => save("visiting", only || undefined),
};

/**
 * The games of this browser's player, or of the one that `init` names; null if there is none.
 * A browser that finds itself signed out forgets all that it kept of its player.
 */
export async function getGames(query = "", init?: RequestInit): Promise<MyGames | null> {
  const ask = () => request<MyGames | null>(`${ME}?optional${query.replace("?", "&")}`, init);
  try {
    const games = await ask();
    if (!games && !init?.headers && visiting.get()) forgetPlayer();
    return games;
  } catch (error) {
    if ((error as Refusal).key !== "signed_out") throw error;
    const { dropped } = await request<{ dropped: boolean }>(`${ME}/cookie`, { method: "DELETE" });
    if (!dropped) return ask();
    forgetPlayer();
    toast((error as Refusal).message);
    return null;
  }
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

const briefly = () => ({ signal: AbortSignal.timeout(PATIENCE_MS) });

/** The player's name and their place in one room. Null if there is no player, or no answer. */
export function lookUp(room: string): Promise<MyGames | null> {
  return getGames(`?room=${room}`, briefly()).catch(() => null);
}

/** Makes a player if this browser has none. Resolves to whether it has one, and never fails. */
export async function ensurePlayer(): Promise<boolean> {
  const exists = () => getGames("?room=", briefly());
  try {
    // This overwrites the cookie, so it must not be done merely because the server did not answer.
    if (await exists()) return true;
    await inOneTab(async () => {
      if (!(await exists()))
        await request("/api/players", { ...withBody("POST", {}), ...briefly() });
    }, PATIENCE_MS);
    return true;
  } catch {
    return false;
  }
}

/** With `seats`, in their rooms too. Resolves to the rooms in which that could not be done. */
export async function renamePlayer(name: string, seats = false): Promise<MyRoom[]> {
  return (
    (await request<{ not_in?: MyRoom[] }>(ME, withBody("PATCH", { name, seats }))).not_in ?? []
  );
}
