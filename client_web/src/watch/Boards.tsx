import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { faceDownCount, moveCount, runCount } from "../game/counts";
import type { Racer, Session } from "../net/session";
import { BoardView } from "../table/BoardView";
import { ordinal } from "../ui/format";
import { tintIn } from "./colour";
import { lineup } from "./lineup";
import { isIn, stateWord } from "./standing";

/** Early in a race the lead changes with every turned card; the picture should not. */
const DWELL_MS = 4000;

function useLineup(session: Session, chosen: string | null): string[] {
  const [order, setOrder] = useState(session.order.peek());
  const changedAt = useRef(-DWELL_MS);
  const due = lineup(session.order.value, null).join();
  useEffect(() => {
    if (due === lineup(order, null).join()) return;
    const change = () => {
      changedAt.current = performance.now();
      setOrder(session.order.peek());
    };
    const timer = setTimeout(change, changedAt.current + DWELL_MS - performance.now());
    return () => clearTimeout(timer);
  }, [due, order]);
  const { only } = session.sight.value;
  const ids = only ? [only] : lineup(order, chosen);
  const watched = [...ids].sort().join(" ");
  useEffect(() => session.watch(watched.split(" ")), [session, watched]);
  useEffect(() => () => session.watch([]), [session]);
  return ids;
}

/** One large board beside up to eight small ones. Mount it afresh for each race. */
export function Boards({ session, children }: { session: Session; children: ComponentChildren }) {
  const [chosen, choose] = useState<string | null>(null);
  const [large, ...small] = useLineup(session, chosen);
  const stage = useRef<HTMLElement>(null);
  const { rush, target_runs: target } = session.rules.value;
  const runsOf = ({ runs }: Racer) => (rush ? runCount(runs) : `${runs}/${target}`);
  // By name, so that a change of places moves no board and no option from under a pointer.
  const racers = [...session.order.value].sort((a, b) => a.name.localeCompare(b.name));
  const star = racers.find(({ id }) => id === large);
  const leaderDone = !racers.some((racer) => racer.place === 1 && isIn(racer));
  const view = ({ id, name }: Racer) => (
    <BoardView
      key={id}
      board={session.boards.value.get(id) ?? null}
      label={t`${name}'s board`}
      runs={session.play.settings.value.target_runs}
    />
  );
  function follow(id: string) {
    choose(id);
    // The pressed board leaves the grid, and on a phone the large one is out of sight by now.
    stage.current?.focus({ preventScroll: true });
    stage.current?.scrollIntoView({ block: "nearest" });
  }
  if (!star) return null;
  return (
    <div
      class="watch-boards"
      data-crowd={small.length > 4 ? "many" : small.length > 2 ? "some" : "few"}
    >
      <section ref={stage} class="watch-large" aria-label={t`Followed player`} tabIndex={-1}>
        <div class="watch-bar" style={tintIn(session, star.id)}>
          <h2 class="clip">
            <span class="muted num">{ordinal(star.place)}</span> <i class="player-dot" />{" "}
            <bdi>{star.name}</bdi>
          </h2>
          <b class="num">{runsOf(star)}</b>
          <span class="watch-counts muted small num">
            {stateWord(star.state) || faceDownCount(star.down)} · {moveCount(star.moves)}
          </span>
          {!session.sight.value.only && (
            <label>
              <span class="muted small">{t`Follow`}</span>
              <select
                aria-label={t`Follow`}
                value={chosen ?? ""}
                onChange={(event) => choose(event.currentTarget.value || null)}
              >
                <option value="">{leaderDone ? t`Best still racing` : t`Leader`}</option>
                {racers.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
          )}
        </div>
        <div class="watch-felt">{view(star)}</div>
      </section>
      <ul class="watch-small plain" aria-label={t`Other players`}>
        {racers
          .filter(({ id }) => small.includes(id))
          .map((racer) => (
            <li key={racer.id}>
              <button type="button" onClick={() => follow(racer.id)}>
                <span class="sr-only">{t`Follow`}</span>
                <span class="muted num">{racer.place}</span>
                <i class="player-dot" style={tintIn(session, racer.id)} />
                <bdi class="clip">{racer.name}</bdi>
                <span class="muted num">{stateWord(racer.state) || runsOf(racer)}</span>
              </button>
              <div class="watch-felt" aria-hidden="true">
                {view(racer)}
              </div>
            </li>
          ))}
      </ul>
      {children}
    </div>
  );
}
