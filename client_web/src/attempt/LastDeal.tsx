import { t } from "@lingui/core/macro";
import { request } from "../net/api";
import type { Session } from "../net/session";
import type { PastRaces } from "../protocol";
import { day } from "../ui/format";
import { useLoad } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Lines } from "./Played";

/** A repeating room's previous results, and the way to their replay. */
export function LastDeal({ session }: { session: Session }) {
  const { code } = session;
  const { race, phase, settings } = session.room.value;
  // Coming back online is the moment to try again.
  const key = `${race} ${phase} ${session.online.value}`;
  const { value, error } = useLoad(
    () => request<PastRaces>(`/api/rooms/${code}/races?limit=1`),
    key,
  );
  const last = value?.races[0];
  if (error) return <p class="note warn">{t`The last deal’s results did not load.`}</p>;
  if (!last) return null;
  const rules = {
    rank_by: last.rank_by ?? settings.rank_by,
    target_runs: last.target_runs ?? settings.target_runs,
  };
  const replay = `/r/${code}/races/${last.race}`;
  const you = session.seat.value?.id;
  const title = t`Last deal`;
  return (
    <section class="panel stack" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        <span class="muted small">{day(last.day)}</span>
      </div>
      <Lines session={session} lines={last.results} rules={rules} />
      <div class="row">
        <a class="btn small" href={replay}>
          <Icon name="play" /> {t`Watch the replay`}
        </a>
        {last.results.some(({ id }) => id === you) && (
          <a class="btn small" href={`${replay}#review/${you}`}>
            <Icon name="eye" /> {t`Review`}
          </a>
        )}
      </div>
    </section>
  );
}
