import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hintCount, runCount } from "../game/counts";
import { COLUMNS } from "../game/rules";
import { UNKNOWN } from "../net/ghosts";
import type { Racer, Session } from "../net/session";
import { PLAIN } from "../ui/colours";
import { Icon, type IconName } from "../ui/Icon";
import { prefersStillness } from "../ui/motion";
import { Logo } from "../ui/page/Logo";
import { tintIn } from "./colour";
import { type Course, reach } from "./course";
import { fineClock, gap, isIn, leaderOf, onLastRun, STATES, unranked } from "./standing";

const DECK = 104;

interface Props {
  session: Session;
  racer: Racer;
  course: Course;
  against?: Racer;
  children?: ComponentChildren;
}

/** One racer on the track, at their best position, since that is what places go by. */
export function Lane({ session, racer, course, against, children }: Props) {
  const { id, name, place, state, best, start } = racer;
  const rules = session.rules.value;
  const you = id === session.me.value.id;
  const tint = tintIn(session, id);
  const marker = useMarker(racer);
  const [runs, target, hidden] = [best.runs, rules.target_runs, rules.layout - COLUMNS];
  // After `next`, a better position may be minutes away. Meanwhile the ring shows each card.
  const ringed = rules.rush && isIn(racer) && !racer.ghost && !session.ended.value;
  const turned = hidden - (ringed ? racer.down : best.down);
  const at = unranked(racer) ? 0 : course.along(reach(best, rules));
  const trouble = stateOf(session, racer);
  const classes = [
    "lane",
    you && "mine",
    tint === PLAIN && "in-pack",
    onLastRun(racer, rules) && "last-run",
    trouble && "out",
  ];
  return (
    <li class={classes.filter(Boolean).join(" ")} data-state={state} style={tint}>
      <b class="lane-place num">{start === null ? "" : place}</b>
      <span class="lane-name">
        <bdi class="clip">{name}</bdi>
        {you && <span class="sr-only">{t`(you)`}</span>}
        {id === session.opponent.value && <span class="badge">{t`vs you`}</span>}
        {racer.ghost && !racer.bot && <Kind icon="ghost" word={t`ghost`} />}
        {racer.bot && <Kind icon="bot" word={t`bot`} />}
      </span>
      <b
        class="lane-runs num"
        role="img"
        aria-label={rules.rush ? runCount(runs) : t`${runs} of ${target} runs`}
      >
        {runs}
        {!rules.rush && <small>/{target}</small>}
      </b>
      <span
        class="thread"
        style={{ "--at": at }}
        role="img"
        aria-label={t`${turned} of ${hidden} cards turned`}
      >
        {course.gates.map((run) => (
          <i
            key={run}
            class={run <= runs ? "passed" : ""}
            data-run={run}
            style={{ "--at": course.along(run) }}
          />
        ))}
        <span ref={marker} class="marker">
          {ringed && <Ring filled={turned / hidden} />}
          <Logo />
        </span>
      </span>
      <span class="lane-gap num">
        {state === "playing" && trouble && <Icon name="offline" />}
        {trouble && !isIn(racer) && !unranked(racer) && start !== null ? (
          <Brief words={trouble}>
            <Icon name={state === "resigned" ? "flag" : "close"} />
          </Brief>
        ) : (
          trouble || standing(session, racer, against)
        )}
      </span>
      <span class="lane-facts num">
        <Facts session={session} racer={racer} against={against} />
      </span>
      {children}
    </li>
  );
}

/** Drawn large and scaled down: Chromium mismeasures a tiny circle, and an empty ring shows an arc. */
function Ring({ filled }: { filled: number }) {
  return (
    <svg class="marker-ring" viewBox="-50 -50 100 100" aria-hidden="true">
      <circle r="50" />
      <circle r="50" pathLength="1" style={{ strokeDashoffset: `${1 - filled}px` }} />
    </svg>
  );
}

/** Words that share a line with the gap, and the sign for them where the two do not fit. */
function Brief({ words, children }: { words: string; children: ComponentChildren }) {
  return (
    <span title={words}>
      <span class="lane-sign" aria-hidden="true">
        {children}
      </span>
      <span class="lane-words">{words}</span>
    </span>
  );
}

/** A picture, so that the name keeps its room. */
function Kind({ icon, word }: { icon: IconName; word: string }) {
  return (
    <span class="lane-kind" title={word}>
      <Icon name={icon} />
      <span class="sr-only">{word}</span>
    </span>
  );
}

/** Why a racer is not moving, if anything is the matter. A rush is meant to run out of time. */
function stateOf(session: Session, { id, state, connected }: Racer): string {
  if (state === "timed_out" && session.rules.value.rush) return "";
  if (state !== "playing" || session.ended.value) return STATES[state] ?? "";
  return (id === session.me.value.id ? session.online.value : connected) ? "" : t`offline`;
}

function standing(session: Session, racer: Racer, against?: Racer): string {
  const { id, state, score: sum, best } = racer;
  if (state === "finished") {
    if (session.rules.value.rank_by !== "score") return fineClock(best.ms);
    // The ghost of a past race comes with no score.
    return racer.ghost && !sum ? t`finished` : t`${sum} pts`;
  }
  const ended = session.ended.value;
  if (ended?.winners.includes(id)) return t`Winner`;
  if (against && against.id !== id) return gap(racer, against);
  if (!ended && leaderOf(session.order.value)?.id === id) return t`Leader`;
  return id === session.me.value.id ? t`you` : "";
}

/**
 * The deal that a racer is on and the stock that they have used. Once they are out: their hints, or
 * the gap, since the position that they left still has to be beaten.
 */
function Facts({ session, racer, against }: Pick<Props, "session" | "racer" | "against">) {
  if (racer.hints) return <span>{hintCount(racer.hints)}</span>;
  if (session.ended.value || !isIn(racer)) {
    const left = stateOf(session, racer) && racer.start !== null;
    return left ? <span class="lane-left">{standing(session, racer, against)}</span> : null;
  }
  const { rush, layout } = session.rules.value;
  const deal = racer.moved_on.length + 1;
  const deals = Math.ceil((DECK - layout) / COLUMNS);
  const used = deals - Math.ceil(racer.stock / COLUMNS);
  const label = t`${used} of ${deals} deals from the stock`;
  return (
    <>
      {/* The ghost of a past race does not say when it moved on. */}
      {rush && session.progress.value.has(racer.id) && (
        <Brief words={t`Deal ${deal}`}>
          <b class="lane-deal">{deal}</b>
        </Brief>
      )}
      {racer.stock !== UNKNOWN && (
        <span
          class="lane-stock"
          role="img"
          aria-label={label}
          title={label}
          data-words={rush ? "" : plural(used, { one: "# deal used", other: "# deals used" })}
        >
          {Array.from({ length: deals }, (_, n) => (
            <i key={n} class={n < deals - used ? "left" : ""} />
          ))}
        </span>
      )}
    </>
  );
}

/** The marker, which stirs with each card turned and leaps with each run. */
function useMarker({ best, down }: Racer) {
  const marker = useRef<HTMLElement>(null);
  const before = useRef({ runs: best.runs, down });
  useLayoutEffect(() => {
    const [leapt, stepped] = [best.runs > before.current.runs, down < before.current.down];
    before.current = { runs: best.runs, down };
    if (prefersStillness() || !(leapt || stepped)) return;
    const peak = leapt ? "scale(1.9)" : "scale(1.2) rotate(9deg)";
    marker.current?.animate({ transform: ["none", peak, "none"] }, leapt ? 700 : 260);
  }, [best.runs, down]);
  return marker;
}
