import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { ordinal } from "../../ui/format";

/** Ghosts that came with a chosen deal are in no result, so this tells how one did against them. */
export function AmongGhosts({ session }: { session: Session }) {
  const mine = session.mine.value;
  const guests = [...session.ghosts.value.values()].filter(
    ({ id }) => !session.progress.value.has(id),
  );
  if (!mine || !session.ended.value || guests.length === 0) return null;
  const ahead = guests.filter(({ marks }) => (marks.at(-1)?.[3] ?? Infinity) < mine.rank);
  const [place, racers] = [ordinal(ahead.length + 1), guests.length + 1];
  return <p class="note">{t`Against this deal’s ghosts, you placed ${place} of ${racers}.`}</p>;
}
