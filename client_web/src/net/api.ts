import { t } from "@lingui/core/macro";
import type { DayGhost, RaceRecord, Settings } from "../protocol";
import { type Reason, wording } from "../ui/wording";
import type { Network } from "./connection";
import { withNamesTranslated } from "./names";
import { ensurePlayer } from "./player";
import { forget, remember } from "./visits";
import { ownZone, refusesZone } from "./zone";

const TIMEOUT_MS = 30_000;
const PROBE_MS = 5_000;

/** The server said no, or with the code `unreachable`, nothing. The message suits a player. */
export class Refusal extends Error {
  readonly code: string;
  readonly key: Reason["key"];

  constructor(reason: Reason) {
    super(wording(reason));
    this.code = reason.code;
    this.key = reason.key;
  }
}

export const UNREACHABLE: Reason = {
  code: "unreachable",
  message: t`The server is not answering.`,
};

export async function request<T>(path: string, init?: RequestInit): Promise<T> {
  const unreachable = new Refusal(UNREACHABLE);
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
    const body = response.status === 204 ? undefined : await response.json();
    if (response.ok) return withNamesTranslated(body, path.startsWith("/api/today"));
    throw body.code ? new Refusal(body) : unreachable;
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable;
  }
}

/** Whether the server is there. A proxy answers for one that is not, with a status from 500 up. */
export async function probe(): Promise<boolean> {
  const init = { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) } as const;
  return fetch("/healthz", init).then(
    ({ status }) => status < 500,
    () => false,
  );
}

export const NETWORK: Network = {
  open({ room, role }) {
    const query = new URLSearchParams({ room, role });
    return new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws?${query}`);
  },
  probe,
};

type NewSettings = Partial<Settings> & {
  seed?: string | null;
  cards?: readonly string[] | null;
  ghosts?: readonly DayGhost[];
};

/** Makes a room in this device's time zone, keeps its keys here and returns its code. */
export async function createRoom(settings: NewSettings): Promise<string> {
  await ensurePlayer(); // Who then owns the room.
  const makeIn = (zone?: string) =>
    request<{ room: string; host_key: string; caster_key: string }>("/api/rooms", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...settings, zone }),
    });
  const made = await makeIn(ownZone()).catch((refusal) =>
    refusesZone(refusal) ? makeIn() : Promise.reject(refusal),
  );
  remember(made.room, { host: made.host_key, caster: made.caster_key, title: settings.title });
  return made.room;
}

/** The server goes by this browser's player, or in a room that has no owner by the host's key. */
export async function deleteRoom(code: string, key?: string): Promise<void> {
  const headers = key ? { Authorization: `Bearer ${key}` } : undefined;
  await request(`/api/rooms/${encodeURIComponent(code)}`, { method: "DELETE", headers });
  forget(code);
}

export interface RoomSummary {
  room: string;
  title: string;
  format: string;
  phase: string;
  race: number;
  players: number;
  /** Whether a new player can sit. */
  open: boolean;
  clock: Settings["clock"];
  rush: boolean;
  /** In a room of today's deal, its day. */
  heat: string | null;
}

export function getRoom(code: string): Promise<RoomSummary> {
  return request(`/api/rooms/${encodeURIComponent(code)}`);
}

export function getRecord(code: string, race: number): Promise<RaceRecord> {
  return request(`/api/rooms/${encodeURIComponent(code)}/races/${race}`);
}
