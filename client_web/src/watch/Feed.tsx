import type { Session } from "../net/session";
import { clock, ordinal } from "../ui/format";
import { moments } from "./standing";

const SHOWN = 12;

/** The latest runs and finishes. */
export function Feed({ session }: { session: Session }) {
  const order = session.order.value;
  const latest = moments(order).slice(0, SHOWN);
  const placeOf = (id: string) => ordinal(order.find((racer) => racer.id === id)?.place ?? 1);
  return (
    <section class="feed small" aria-label="Runs and finishes">
      <h2 class="eyebrow">Runs and finishes</h2>
      {latest.length === 0 && <p class="muted">Nobody has completed a run yet.</p>}
      <ol class="plain">
        {latest.map(({ id, ms, run, first, finish }) => (
          <li key={`${id} ${run}`} class={finish ? "finish" : ""}>
            <span class="muted num">{clock(ms)}</span>
            <bdi class="clip">{session.nameOf(id)}</bdi>
            <span>
              {finish ? `finished ${placeOf(id)}` : first ? `first to run ${run}` : `run ${run}`}
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}
