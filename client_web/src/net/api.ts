import type { RaceRecord, Settings } from "../protocol";
import { remember } from "./visits";

const TIMEOUT_MS = 30_000;

/** The server said no, or with the code `unreachable`, nothing. The message suits a player. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export async function request<T>(path: string, init?: RequestInit): Promise<T> {
  const unreachable = new Refusal("unreachable", "The server is not answering.");
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
    const body = await response.json();
    if (response.ok) return body;
    throw body.code ? new Refusal(body.code, body.message) : unreachable;
  } catch (error) {
    throw error instanceof Refusal ? error : unreachable;
  }
}

export type NewSettings = Partial<Settings> & {
  seed?: string | null;
  cards?: readonly string[] | null;
};

/** Makes a room, keeps its keys on this device and returns its code. */
export async function createRoom(settings: NewSettings): Promise<string> {
  const made = await request<{ room: string; host_key: string; caster_key: string }>("/api/rooms", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(settings),
  });
  remember(made.room, { host: made.host_key, caster: made.caster_key, title: settings.title });
  return made.room;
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
}

export function getRoom(code: string): Promise<RoomSummary> {
  return request(`/api/rooms/${encodeURIComponent(code)}`);
}

export function getRecord(code: string, race: number): Promise<RaceRecord> {
  return request(`/api/rooms/${encodeURIComponent(code)}/races/${race}`);
}
