import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Session } from "../net/session";
import { useTick } from "../ui/hooks";
import { tintIn } from "../watch/colour";
import { pageOf, type Space } from "./layout";

interface Props<T> extends Space {
  session: Session;
  label: string;
  items: readonly T[];
  /** Lines of text in each item. */
  lines?: number;
  children: (item: T) => ComponentChildren;
}

/** A list that fills its space, in columns, and turns its own pages if it is too long. */
export function Wall<T>({ session, label, items, lines = 1, children, ...space }: Props<T>) {
  useTick(1000);
  const { items: shown, columns, rows, number, count } = pageOf(items, space, session.now());
  const style = {
    "--columns": columns,
    "--rows": rows,
    "--lines": rows * lines,
    "--share": space.columns / columns,
  };
  return (
    <section class="wall" aria-label={label}>
      <ul class="plain" style={style} data-roomy={space.columns / columns >= 2}>
        {shown.map(children)}
      </ul>
      {count > 1 && <p class="wall-page num">{t`Page ${number} of ${count}`}</p>}
    </section>
  );
}

interface LaneProps {
  session: Session;
  id: string;
  place?: number;
  /** How far the bar is filled, from 0 to 1. */
  done?: number;
  dim?: boolean;
  /** Shown only where there is room for it. */
  aside?: string;
  children?: ComponentChildren;
}

/** One person's line. */
export function Lane({ session, id, place, done = 0, dim, aside, children }: LaneProps) {
  return (
    <div class="wall-lane" style={{ ...tintIn(session, id), "--done": done }} data-dim={dim}>
      {place && <b class="wall-place num">{place}</b>}
      <bdi class="clip">{session.nameOf(id)}</bdi>
      {aside && <small class="wall-aside num">{aside}</small>}
      <b class="wall-figure num">{children}</b>
    </div>
  );
}
