import { t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { clock } from "../ui/format";
import { useTick } from "../ui/hooks";
import { tintIn } from "./colour";
import { courseFor } from "./course";
import type { Story } from "./story";

const LINES = 5;

/** The leaders' way along the track over time, above a band in the colour of whoever led. */
export function Lead({ session, story }: { session: Session; story: Story }) {
  useTick(1000);
  const leaders = session.order.value.slice(0, LINES).reverse();
  const trails = leaders.map(({ id }) => story.trails.get(id) ?? []);
  const ends = trails.flatMap((trail) => trail.slice(-1));
  // On own clocks, time since the race opened is nobody's.
  const now = Math.max(1, session.ownClock.value ? 0 : session.raceMs(), ...ends.map(([ms]) => ms));
  const start = { runs: 0, down: 0 };
  const { along, gates } = courseFor(
    [start, ...leaders.map(({ best }) => best)],
    session.rules.value,
  );
  const top = Math.max(0.05, ...ends.map(([, reach]) => along(reach)));
  const x = (ms: number) => ((100 * ms) / now).toFixed(2);
  const y = (reach: number) => (90 - (88 * along(reach)) / top).toFixed(2);
  const runs = [0, ...gates.filter((run) => along(run) <= top)];
  return (
    <figure class="lead">
      <figcaption class="eyebrow">{t`The lead over time`}</figcaption>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t`Progress chart`}
      >
        <path d={runs.map((run) => `M0 ${y(run)}H100`).join("")} />
        {leaders.map(({ id, done_ms }, n) => (
          <path
            key={id}
            style={tintIn(session, id)}
            d={`M0 90${trails[n]?.map(([ms, reach]) => `H${x(ms)}V${y(reach)}`).join("")}H${x(Math.min(done_ms ?? now, now))}`}
          />
        ))}
        {story.leads.map(({ id, ms }, n) => (
          <path key={n} class="led" style={tintIn(session, id)} d={`M${x(ms)} 97H100`} />
        ))}
      </svg>
      <div class="spread muted small num" aria-hidden="true">
        <span>{clock(0)}</span>
        <span>{clock(now)}</span>
      </div>
    </figure>
  );
}
