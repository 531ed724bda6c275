import { t } from "@lingui/core/macro";
import { runCount, suitCount } from "../../game/counts";
import { getStats } from "../../net/player";
import type { Session } from "../../net/session";
import type { MyResult } from "../../protocol";
import { useLoad } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { fineClock } from "../../watch/standing";

/** What helped toward a best time; nothing if it was set unaided. */
export function aids({ hints, undo }: MyResult): string {
  if (undo === "free") return hints ? t`with hints and free undo` : t`with free undo`;
  return hints ? t`with hints` : "";
}

/** Says so if the player's result in the latest race is their best time, or their best rush. */
export function NewBest({ session }: { session: Session }) {
  const { race } = session.room.value;
  const you = session.me.value.id;
  const mine = session.mine.value;
  const counts = session.rules.value.rush ? !!mine?.best.runs : mine?.state === "finished";
  const { value: stats } = useLoad(async () => (counts ? getStats() : null), counts && race);
  const best = [...(stats?.suits.map(({ best }) => best) ?? []), ...(stats?.rushes ?? [])].find(
    (best) => best?.room === session.code && best.race === race && best.seat === you,
  );
  if (!best) return null;
  const suits = suitCount(best.suits);
  const figure = best.time === null ? runCount(best.runs) : fineClock(best.time);
  return (
    <p class="note warn row" role="status">
      <Icon name="trophy" />
      <b>{t`A new best for ${suits}: ${figure}`}</b>
      <span>{aids(best)}</span>
      <a href="/me" target="_blank" rel="noopener">{t`My games`}</a>
    </p>
  );
}
