import { t } from "@lingui/core/macro";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { COLUMNS } from "../game/rules";
import type { Racer, Session } from "../net/session";
import { clock } from "../ui/format";
import { Icon } from "../ui/Icon";
import { prefersStillness } from "../ui/motion";
import { RunMarks } from "../ui/RunMarks";
import { tintIn } from "../watch/colour";
import { STATES } from "../watch/standing";
import { excerpt } from "./excerpt";
import "./Standings.css";

/** The live order. With more racers than `rows`, the leaders and one's neighbours. */
export function Standings({ session, rows = Infinity }: { session: Session; rows?: number }) {
  const order = session.order.value;
  const you = session.me.value.id;
  const { layout, target_runs } = session.rules.value;
  const shown = excerpt(order, you, rows, session.opponent.value);
  const list = useRef<HTMLOListElement>(null);
  useSlide(
    list,
    shown.map(({ id }) => id),
  );
  const hidden = layout - COLUMNS;
  const digits = String(shown.at(-1)?.place ?? 1).length;

  function row(racer: Racer, n: number) {
    const { id, name, place, bot, state, runs, down, best } = racer;
    const offline = state === "playing" && !(id === you ? session.online.value : racer.connected);
    const turned = hidden - down;
    const skipped = n > 0 && order[order.indexOf(racer) - 1] !== shown[n - 1];
    const classes = [id === you && "mine", skipped && "after-gap", state in STATES && "muted"];
    return (
      <li
        key={id}
        class={classes.filter(Boolean).join(" ")}
        data-state={state}
        style={tintIn(session, id)}
      >
        <span class="standing-place num">{place}</span>
        <span class="standing-name">
          <i class="player-dot" />
          <bdi class="clip">{name}</bdi>
          {id === you && <span class="sr-only">{t`(you)`}</span>}
          {id === session.opponent.value && <span class="badge">{t`vs you`}</span>}
          {racer.ghost && <span class="badge">{t`ghost`}</span>}
          {bot && <span class="badge">{t`bot`}</span>}
        </span>
        <span class="standing-state num">
          {offline && <Icon name="offline" />}
          {offline ? t`offline` : state === "finished" ? clock(best.ms) : STATES[state]}
        </span>
        <span class="standing-progress">
          <RunMarks runs={runs} target={target_runs} />
          <span class="turned" role="img" aria-label={t`${turned} of ${hidden} cards turned`}>
            <i style={{ transform: `scaleX(${turned / hidden})` }} />
          </span>
        </span>
      </li>
    );
  }
  return (
    <ol ref={list} class="plain standings" aria-label={t`Standings`} style={{ "--digits": digits }}>
      {shown.map(row)}
    </ol>
  );
}

/** Slides each row from where it was when the order changes, so that an overtake is seen. */
function useSlide(list: RefObject<HTMLElement | null>, ids: string[]): void {
  const before = useRef(ids);
  useLayoutEffect(() => {
    const earlier = before.current;
    before.current = ids;
    if (prefersStillness()) return;
    const rows = [...(list.current?.querySelectorAll("li") ?? [])];
    rows.forEach((row, n) => {
      const was = rows[earlier.indexOf(ids[n] ?? "")];
      if (!was || was === row) return;
      const from = `translate(${was.offsetLeft - row.offsetLeft}px, ${was.offsetTop - row.offsetTop}px)`;
      row.animate({ transform: [from, "none"] }, { duration: 300, easing: "ease-out" });
    });
  }, [ids.join()]);
}
