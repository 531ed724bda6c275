/** Who else can see a racer's cards. */

import { plural, t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import type { RoomState } from "../../protocol";
import { Toggle } from "../../ui/fields";
import { Icon } from "../../ui/Icon";

/** The host's way to show the boards of a live race. The rules change only between races. */
export function BoardsSwitch({ session }: { session: Session }) {
  const { phase, settings } = session.room.value;
  if (settings.clock === "own" || phase === "racing") return null;
  return (
    <Toggle
      label={t`Spectators see the boards`}
      checked={settings.watch === "live"}
      onChange={(on) =>
        session.send({ type: "configure", settings: { watch: on ? "live" : "progress" } })
      }
    />
  );
}

/** It outlasts the caster, since one look is enough. */
export function aboutCasters({ casters, caster_looked }: RoomState): string {
  if (!casters) return caster_looked ? t`A caster has looked at the boards.` : "";
  return plural(casters, {
    one: "A caster sees every board.",
    other: "# casters see every board.",
  });
}

export function Onlookers({ session }: { session: Session }) {
  const { settings } = session.room.value;
  const casters = aboutCasters(session.room.value);
  const open = settings.watch === "live" && settings.clock === "shared";
  if (!open && !casters) return null;
  return (
    <p class="small">
      <Icon name="eye" /> {open && t`Spectators see every board.`} {casters}
    </p>
  );
}
