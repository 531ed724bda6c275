import { t } from "@lingui/core/macro";
import { faceDownCount, moveCount } from "../game/counts";
import { COLUMNS } from "../game/rules";
import type { Session } from "../net/session";
import { tintIn } from "./colour";
import { Splits } from "./Splits";
import { fastestSplits, fineClock, gap, stateWord } from "./standing";

const SHOWN = 32;

/** The race without cards: a lane for each racer, with their runs and their gap to the leader. */
export function Lanes({ session }: { session: Session }) {
  const order = session.order.value;
  const { target_runs, rank_by, layout } = session.rules.value;
  const me = session.me.value.id;
  const fastest = fastestSplits(order);
  const [leader] = order;
  if (!leader) return null;
  const shown = order.filter(({ id }, n) => n < SHOWN || id === me);
  const more = order.length - shown.length;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="lanes" aria-label={t`Progress`} tabIndex={0}>
      <ol class="plain">
        {shown.map((racer) => (
          <li
            key={racer.id}
            class={racer.id === me ? "lane own" : "lane"}
            style={tintIn(session, racer.id)}
          >
            <b class="lane-place num">{racer.place}</b>
            <span class="lane-who">
              <i class="player-dot" />
              <bdi class="clip">{racer.name}</bdi>
              {racer.state !== "playing" && <span class="badge">{stateWord(racer.state)}</span>}
              <span class="lane-counts muted small num">
                {faceDownCount(racer.down)} · {moveCount(racer.moves)}
              </span>
            </span>
            <b class="lane-gap num">
              {racer !== leader
                ? gap(racer, leader, rank_by)
                : racer.state === "finished" && fineClock(racer.best.ms)}
            </b>
            <Splits splits={racer.splits} fastest={fastest} target={target_runs} />
            <span class="lane-turned" style={{ "--turned": 1 - racer.down / (layout - COLUMNS) }} />
          </li>
        ))}
      </ol>
      {more > 0 && <p class="muted small">{t`And ${more} more in the standings.`}</p>}
    </section>
  );
}
