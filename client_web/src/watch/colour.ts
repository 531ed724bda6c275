import { computed, type ReadonlySignal } from "@preact/signals";
import type { Session } from "../net/session";
import { palette, type Tint } from "../ui/colours";

const palettes = new WeakMap<Session, ReadonlySignal<(id: string) => Tint>>();

/** A player's colour in a room. The racers choose first, since a replay knows of nobody else. */
export function tintIn(session: Session, id: string): Tint {
  const known =
    palettes.get(session) ??
    computed(() =>
      palette(
        session.progress.value.keys(),
        session.ghosts.value.keys(),
        session.members.value.map(({ id }) => id),
      ),
    );
  palettes.set(session, known);
  return known.value(id);
}
