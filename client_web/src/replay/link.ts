/** What a replay's link can point at: `#review`, `#review/PLAYER`, `#replay/PLAYER/MOVE`. */

import type { RaceRecord } from "../protocol";
import { type Moment, trackOf } from "./track";

export interface Pointer {
  readonly reviewing: boolean;
  /** Null if the link names no player of this race. */
  readonly at: Moment | null;
  /** Whether it names a move too. */
  readonly exact: boolean;
}

export function readHash(record: RaceRecord, hash: string): Pointer {
  const [view, id, move = ""] = hash.slice(1).split("/");
  const player = record.players.find((player) => player.id === id);
  const exact = player !== undefined && /^\d+$/.test(move);
  const made = exact ? Math.min(Number(move), player.actions.length) : 0;
  const at = player ? { track: trackOf(record, player), made } : null;
  return { reviewing: view === "review", at, exact };
}

export const hashOf = (reviewing: boolean, ...place: (string | number)[]): string =>
  [reviewing ? "#review" : "#replay", ...place].join("/");
