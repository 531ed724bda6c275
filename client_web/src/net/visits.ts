import type { Unsent, UnsentStore } from "../game/play";
import { load, save } from "../ui/storage";

const KEPT = 100;

/** What this device remembers of a room: enough to list it, and to get the seat back. */
interface Visit {
  code: string;
  host?: string;
  caster?: string;
  /** The room's `key_numbers` when those two were told. */
  keyNumbers?: readonly [number, number];
  at: number;
  title?: string;
  /** Whether it is only where today's deal was played, and so is in no list of rooms. */
  heat?: boolean;
  token?: string;
  /** Whose seat the token takes. */
  player?: string;
  /** Holds this browser's name in the chat while it has no seat. */
  spectator?: string;
  /** Whether its host runs it from here without a seat. */
  seatless?: boolean;
  /** The tab that took the seat last. */
  tab?: number;
}

/** Latest first. Read afresh each time, since other tabs write too. */
export function visits(): Visit[] {
  const stored = load<Visit[]>("rooms", []);
  return Array.isArray(stored) ? stored : [];
}

export function visit(code: string): Visit | undefined {
  return visits().find((known) => known.code === code);
}

export function remember(code: string, changes: Partial<Visit>): void {
  const latest = { ...visit(code), ...changes, code, at: Date.now() };
  save("rooms", [latest, ...visits().filter((known) => known.code !== code)].slice(0, KEPT));
}

/** Where the moves that the server has yet to answer wait out a reload. */
export function unsentStore(code: string): UnsentStore {
  return {
    load: () => load<Unsent | null>(`unsent:${code}`, null),
    save: (unsent) => save(`unsent:${code}`, unsent),
  };
}

export function forgetSeat(code: string): void {
  unsentStore(code).save(undefined);
  remember(code, { token: undefined, player: undefined });
}

export function forget(code: string): void {
  unsentStore(code).save(undefined);
  const others = visits().filter((known) => known.code !== code);
  save("rooms", others);
}
