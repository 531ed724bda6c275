import { signal } from "@preact/signals";
import type { Session } from "../net/session";

/** The race whose cards a caster has chosen to show. The next one opens without them. */
const revealed = signal<[Session, number] | null>(null);

/** Whether this page may see boards that the racers must not: a stream would give them away. */
export const isCasting = (session: Session): boolean =>
  session.me.value.caster &&
  !session.sight.value.key &&
  session.room.value.settings.watch !== "live";

export function reveal(session: Session, shown: boolean): void {
  revealed.value = shown ? [session, session.room.value.race] : null;
}

/** Whether one who is watching has boards before them, or else the track. */
export function showsBoards(session: Session): boolean {
  const { key, only } = session.sight.value;
  if (!isCasting(session)) return !key || !!only;
  return revealed.value?.[0] === session && revealed.value[1] === session.room.value.race;
}
