import { t } from "@lingui/core/macro";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Racer, Session } from "../net/session";
import { prefersStillness } from "../ui/motion";
import { type Course, courseFor, reach } from "./course";
import { Lane } from "./Lane";
import { SMALL_FIELD, unranked } from "./standing";
import "./Track.css";

/**
 * `strip`: one thread for all, with the names beneath. `rail`: a narrow list. `climb`: upright
 * threads, side by side. `wide`: a line each.
 */
export type Shape = "strip" | "rail" | "climb" | "wide";

/** On a wide screen, so few are better in a rail, with threads from edge to edge. */
export const FEW = 3;

interface Props {
  session: Session;
  shape: Shape;
  /** Who has a lane, best first. */
  racers: readonly Racer[];
  /** Who has none, and is a dot on a thread that they share. */
  pack?: readonly Racer[];
  /** Whom the gaps are to. By default oneself, while racing, and otherwise the leader. */
  against?: Racer;
  /** More to say at the end of a lane. */
  aside?: (racer: Racer) => ComponentChildren;
}

/** A race from its counters alone: everywhere that one is shown, this shows it. */
export function Track({ session, shape, racers, pack = [], against, aside }: Props) {
  const [order, rules] = [session.order.value, session.rules.value];
  const list = useRef<HTMLOListElement>(null);
  useSlide(
    list,
    racers.map(({ id }) => id),
  );
  const course = courseFor(
    [...order.slice(0, 1), ...racers].map(({ best }) => best),
    rules,
  );
  const mark = against ?? (session.playing.value ? session.mine.value : order[0]);
  const digits = String(racers.at(-1)?.place ?? 1).length;
  return (
    <div
      class="track"
      data-shape={shape}
      data-goal={!rules.rush}
      data-duel={racers.length <= 2}
      style={{ "--digits": digits }}
    >
      <ol ref={list} class="plain" aria-label={t`Standings`}>
        {racers.map((racer) => (
          <Lane key={racer.id} session={session} racer={racer} course={course} against={mark}>
            {aside?.(racer)}
          </Lane>
        ))}
      </ol>
      {pack.length > 0 && <Pack session={session} pack={pack} course={course} />}
    </div>
  );
}

function Pack(props: { session: Session; pack: readonly Racer[]; course: Course }) {
  const { session, pack, course } = props;
  const more = pack.length;
  const spots = pack.flatMap((racer) =>
    unranked(racer) ? [] : course.along(reach(racer.best, session.rules.value)).toFixed(2),
  );
  return (
    <p class="pack">
      <span class="muted num">{t`and ${more} more`}</span>
      <span class="thread">
        {[...new Set(spots)].map((at) => (
          <i key={at} style={{ "--at": at }} />
        ))}
      </span>
    </p>
  );
}

/**
 * Slides each lane from where it was when the order changes, so that an overtake is seen. Only at
 * the front: a crowd changes places all the time, and could never be read.
 */
function useSlide(list: RefObject<HTMLElement | null>, ids: string[]): void {
  const before = useRef(ids);
  useLayoutEffect(() => {
    const earlier = before.current;
    before.current = ids;
    if (prefersStillness()) return;
    const lanes = [...(list.current?.querySelectorAll("li") ?? [])].slice(0, SMALL_FIELD);
    lanes.forEach((lane, n) => {
      const was = lanes[earlier.indexOf(ids[n] ?? "")];
      if (!was || was === lane) return;
      const [x, y] = [was.offsetLeft - lane.offsetLeft, was.offsetTop - lane.offsetTop];
      const transform = [`translate(${x}px, ${y}px)`, "none"];
      // In a strip the thread is everyone's, and stays where it is.
      const moving = lane.closest("[data-shape=strip]") ? ":scope > :not(.thread)" : ":scope > *";
      for (const part of lane.querySelectorAll(moving)) {
        part.animate({ transform }, { duration: 450, easing: "ease-in-out" });
      }
    });
  }, [ids.join()]);
}
