import { t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { clock, ordinal } from "../ui/format";
import { tintIn } from "./colour";
import { moments } from "./standing";

const SHOWN = 12;

/** The latest runs and finishes. */
export function Feed({ session }: { session: Session }) {
  const order = session.order.value;
  const latest = moments(order).slice(0, SHOWN);
  function finished(id: string): string {
    const { place = 1, score = 0 } = order.find((racer) => racer.id === id) ?? {};
    const nth = ordinal(place);
    return session.rules.value.rank_by === "score"
      ? t`finished with ${score} points`
      : t`finished ${nth}`;
  }
  return (
    <section class="feed small" aria-label={t`Runs and finishes`}>
      <h2 class="eyebrow">{t`Runs and finishes`}</h2>
      {latest.length === 0 && <p class="muted">{t`Nobody has completed a run yet.`}</p>}
      <ol class="plain">
        {latest.map(({ id, ms, run, first, finish }) => (
          <li key={`${id} ${run}`} class={finish ? "finish" : ""}>
            <span class="muted num">{clock(ms)}</span>
            <bdi class="clip" style={tintIn(session, id)}>
              {session.nameOf(id)}
            </bdi>
            <span>{finish ? finished(id) : first ? t`first to run ${run}` : t`run ${run}`}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
