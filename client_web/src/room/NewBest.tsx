import { t } from "@lingui/core/macro";
import { suitCount } from "../game/counts";
import { getStats } from "../net/player";
import type { Session } from "../net/session";
import type { MyResult } from "../protocol";
import { useLoad } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { fineClock } from "../watch/standing";

/** What helped toward a best time; nothing if it was set unaided. */
export function aids({ hints, undo }: MyResult): string {
  if (undo === "free") return hints ? t`with hints and free undo` : t`with free undo`;
  return hints ? t`with hints` : "";
}

/** Says so if the player's finish in the latest race is their best time. */
export function NewBest({ session }: { session: Session }) {
  const { race } = session.room.value;
  const you = session.me.value.id;
  const finished = session.mine.value?.state === "finished";
  const { value: stats } = useLoad(async () => (finished ? getStats() : null), finished && race);
  const best = stats?.suits.find(
    ({ best }) => best?.room === session.code && best.race === race && best.seat === you,
  )?.best;
  if (!best || best.time === null) return null;
  const [suits, time] = [suitCount(best.suits), fineClock(best.time)];
  return (
    <p class="note warn row" role="status">
      <Icon name="trophy" />
      <b>{t`A new best for ${suits}: ${time}`}</b>
      <span>{aids(best)}</span>
      <a href="/me" target="_blank" rel="noopener">{t`My games`}</a>
    </p>
  );
}
