/** Who else can see a racer's cards. */

import { plural, t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";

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

export const castersSeeing = (casters: number): string =>
  casters > 0
    ? plural(casters, { one: "A caster sees every board.", other: "# casters see every board." })
    : "";

export function Onlookers({ session }: { session: Session }) {
  const { settings, casters } = session.room.value;
  const open = settings.watch === "live" && settings.clock === "shared";
  if (!open && !casters) return null;
  return (
    <p class="small">
      <Icon name="eye" /> {open && t`Spectators see every board.`} {castersSeeing(casters)}
    </p>
  );
}
