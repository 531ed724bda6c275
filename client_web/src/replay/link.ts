/**
 * What a replay's link can point at: `#review`, `#review/PLAYER`, `#replay/PLAYER/MOVE`. In a rush
 * any of them can follow `deal/N/`, and so can a `PLAYER` alone.
 */

import type { RaceRecord } from "../protocol";
import { dealCount } from "./deals";
import { type Moment, trackOf } from "./track";

export interface Pointer {
  readonly reviewing: boolean;
  /** Null if the link names no player of this race. */
  readonly at: Moment | null;
  /** Whether it names a move too. */
  readonly exact: boolean;
}

const DEAL = /^#deal\/(\d+)\/?/;

/** The deal that a link names, or the nearest that anyone got to. */
export function dealIn(record: RaceRecord, hash: string): number {
  return Math.min(Number(DEAL.exec(hash)?.[1]) || 1, dealCount(record));
}

/** `record` is that of the deal which the link names. */
export function readHash(record: RaceRecord, hash: string): Pointer {
  const parts = hash.replace(DEAL, "#").slice(1).split("/");
  const view = parts[0] === "review" || parts[0] === "replay" ? parts.shift() : "replay";
  const [id, move = ""] = parts;
  const player = record.players.find((player) => player.id === id);
  const exact = player !== undefined && /^\d+$/.test(move);
  const made = exact ? Math.min(Number(move), player.actions.length) : 0;
  const at = player ? { track: trackOf(record, player), made } : null;
  return { reviewing: view === "review", at, exact };
}

export function hashOf(deal: number, reviewing: boolean, ...place: (string | number)[]): string {
  const parts = [...(deal > 1 ? ["deal", deal] : []), reviewing ? "review" : "replay", ...place];
  return `#${parts.join("/")}`;
}
