import { computed, type ReadonlySignal } from "@preact/signals";
import type { Session } from "../net/session";
import { COLOURS, coloured, type Palette, palette, type Tint, tintFrom } from "../ui/colours";

const palettes = new WeakMap<Session, ReadonlySignal<Palette>>();

/** A player's colour in a room. */
export function tintIn(session: Session, id: string): Tint {
  const known = palettes.get(session) ?? follow(session);
  palettes.set(session, known);
  return tintFrom(known.value, id);
}

function follow(session: Session): ReadonlySignal<Palette> {
  let colours: Palette | undefined;
  return computed(() => {
    const racing = session.room.value.phase === "racing";
    const field = (!racing && session.tournament.value?.standings) || session.order.value;
    const progress = session.progress.value;
    const seats = session.members.value.map(({ id }) => id);
    const you = seats.filter((id) => id === session.seat.value?.id);
    if (field.length > COLOURS) {
      // A leader keeps their colour while the others come and go.
      colours = palette([coloured(field), you], racing ? colours : undefined);
    } else {
      // The racers choose first, since a replay knows of nobody else.
      const racers = session.order.value.flatMap(({ id }) => (progress.has(id) ? id : []));
      colours = palette([racers, coloured(field), seats.length > COLOURS ? you : [], seats]);
    }
    return colours;
  });
}
