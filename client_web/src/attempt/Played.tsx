import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import { isIn } from "../watch/standing";
import { Watch } from "../watch/Watch";
import { Lines } from "./Lines";
import "./attempt.css";

/** Who has begun the open race, and how they did. */
export function Played({ session, title }: { session: Session; title: string }) {
  const [watching, setWatching] = useState(false);
  const { settings } = session.room.value;
  const begun = session.order.value.filter(({ start }) => start !== null);
  const usuals = new Map(session.members.value.map(({ id, usual_ms }) => [id, usual_ms]));
  const lines = begun.map((racer) => ({ ...racer, usual_ms: usuals.get(racer.id) }));
  const live = !session.sight.value.key && begun.some(isIn);
  return (
    <section class="panel stack" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        {live && (
          <button
            type="button"
            class="btn small"
            aria-pressed={watching}
            onClick={() => setWatching(!watching)}
          >
            <Icon name="eye" /> {t`Watch`}
          </button>
        )}
      </div>
      {live && watching && (
        <div class="attempt-watch">
          <Watch session={session} />
        </div>
      )}
      {begun.length === 0 && <p class="muted">{t`Nobody yet.`}</p>}
      <Lines lines={lines} you={session.seat.value?.id} rules={settings} open />
    </section>
  );
}
