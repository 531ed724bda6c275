import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { Lines } from "../attempt/Lines";
import { usePages } from "../history/usePages";
import type { DayResult, DayResults } from "../protocol";
import { Icon } from "../ui/Icon";
import { replayOf } from "./api";

const ROWS = 5;

interface Props {
  title: string;
  results: DayResults;
  /** Shows only so many, and the viewer. */
  top?: number;
  /** Links to go under the list. */
  children?: ComponentChildren;
}

export function Leaders({ title, results, top, children }: Props) {
  const { pages, more } = usePages(results, ({ next }) => next);
  // Someone who is pushed down by a new result comes again on the next page.
  const lines = new Map(pages.flatMap((page) => page.results).map((line) => [line.id, line]));
  const [own, players] = [results.mine?.result, results.placed];
  return (
    <section class="panel stack" aria-label={title}>
      <div class="spread">
        <h2>{title}</h2>
        <span class="muted small">{plural(players, { one: "# player", other: "# players" })}</span>
      </div>
      <Lines
        lines={[...lines.values()].slice(0, top)}
        own={own}
        rows={top ?? ROWS}
        more={top ? undefined : more}
        tool={results.over ? replayLink : undefined}
      />
      {children && <div class="row">{children}</div>}
    </section>
  );
}

function replayLink({ room, name }: DayResult) {
  const label = t`Replay: ${name}`;
  return room ? (
    <a class="btn small icon" href={replayOf(room)} aria-label={label} title={label}>
      <Icon name="play" />
    </a>
  ) : (
    <span class="today-no-replay" />
  );
}
