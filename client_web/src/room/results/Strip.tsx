import { t } from "@lingui/core/macro";
import { runCount } from "../../game/counts";
import { dealPath } from "../../net/links";
import type { RaceEnded, Result } from "../../protocol";
import { clock } from "../../ui/format";
import { dealsOf, runsOf } from "./deals";
import "./Strip.css";

/** A racer's deals in a rush, each as wide as it lasted and leading to its replay. */
export function Strip({ room, ended, result }: { room: string; ended: RaceEnded; result: Result }) {
  const end = result.done_ms ?? ended.ms;
  /** Time out of the race is left empty, so that all the strips share one scale. */
  const absence = (ms: number) => ms > 0 && <span style={{ "--share": ms / ended.ms }} />;
  return (
    <div class="strip num">
      {absence(result.entered_ms)}
      {dealsOf(result, ended.ms).map((played, n) => {
        const { counted, from, to } = played;
        const runs = Math.max(played.runs, counted);
        const [deal, kept, time, at] = [n + 1, runsOf(played), clock(to - from), clock(to)];
        const label =
          n < result.moved_on.length
            ? t`Deal ${deal}: ${kept}, ${time}, moved on at ${at}`
            : t`Deal ${deal}: ${kept}, ${time}`;
        return (
          <a
            key={deal}
            href={dealPath(room, ended.race, deal, result.id)}
            target="_blank"
            rel="noopener"
            title={label}
            style={{ "--share": (to - from) / (ended.ms || 1), "--runs": counted }}
          >
            <span class="sr-only">{label}</span>
            <span class="strip-words" data-spare={runs > counted} aria-hidden="true">
              <b class={runs ? "strip-brief" : "strip-brief muted"}>{runs}</b>
              <b class="strip-full">{runCount(runs)}</b>
              <span class="strip-time">{time}</span>
            </span>
          </a>
        );
      })}
      {absence(ended.ms - end)}
    </div>
  );
}
