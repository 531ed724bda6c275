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
  /** Draws a page, each of whose columns is as wide as `share` of the narrowest. */
  children: (items: readonly T[], share: number) => ComponentChildren;
}

/** A list that fills its space, in columns, and turns its own pages if it is too long. */
export function Wall<T>({ session, label, items, lines = 1, children, ...space }: Props<T>) {
  useTick(1000);
  const { items: shown, columns, rows, number, count } = pageOf(items, space, session.now());
  const share = space.columns / columns;
  const style = {
    "--columns": columns,
    "--rows": rows,
    "--lines": rows * lines,
    "--share": share,
  };
  return (
    <section class="wall" aria-label={label} style={style} data-roomy={share >= 2}>
      {children(shown, share)}
      {count > 1 && <p class="wall-page num">{t`Page ${number} of ${count}`}</p>}
    </section>
  );
}

interface LineProps {
  session: Session;
  id: string;
  place?: number;
  /** Whether it is underlined in their colour. */
  lit?: boolean;
  dim?: boolean;
  /** Shown only where there is room for it. */
  aside?: string;
  children?: ComponentChildren;
}

/** One person's line. */
export function Line({ session, id, place, lit, dim, aside, children }: LineProps) {
  return (
    <div class="wall-line" style={tintIn(session, id)} data-lit={lit} data-dim={dim}>
      {place && <b class="wall-place num">{place}</b>}
      <bdi class="clip">{session.nameOf(id)}</bdi>
      {aside && <small class="wall-aside num">{aside}</small>}
      <b class="wall-figure num">{children}</b>
    </div>
  );
}
