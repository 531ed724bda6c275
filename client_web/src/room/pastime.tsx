/** The ways to a game that counts for nothing. It takes the room's place until a race needs that. */

import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { ALL_RUNS } from "../game/deck";
import type { Session } from "../net/session";
import type { Result } from "../protocol";
import { Icon } from "../ui/Icon";
import { dealsOf } from "./results/deals";

/** A fresh deal, or the number of the ended race whose game is carried on. */
export const pastime = signal<"deal" | number | null>(null);

export function PracticeButton({ class: look }: { class: string }) {
  return (
    <button type="button" class={`btn ${look}`} onClick={() => (pastime.value = "deal")}>
      {t`Practice deal`}
    </button>
  );
}

interface Props {
  session: Session;
  /** A race that has ended, and whose cards are therefore public. */
  past: { race: number; results: readonly Result[] };
  class: string;
}

/** Nothing, for one who finished, had just cleared a rush's table, or never made a move. */
export function KeepPlayingButton({ session, past, class: look }: Props) {
  const own = past.results.find(({ id }) => id === session.seat.value?.id);
  if (!own?.moves || own.state === "finished" || own.state === "removed") return null;
  if (dealsOf(own, 0).at(-1)?.runs === ALL_RUNS) return null;
  return (
    <button type="button" class={`btn ${look}`} onClick={() => (pastime.value = past.race)}>
      <Icon name="play" /> {t`Keep playing`}
    </button>
  );
}
