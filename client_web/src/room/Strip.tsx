import { t } from "@lingui/core/macro";
import { runCount } from "../game/counts";
import { dealPath } from "../net/links";
import type { RaceEnded, Result } from "../protocol";
import { clock } from "../ui/format";
import { dealsOf } from "./deals";
import "./Strip.css";

/** A racer's deals in a rush, each as wide as it lasted and leading to its replay. */
export function Strip({ room, ended, result }: { room: string; ended: RaceEnded; result: Result }) {
  return (
    <div class="strip num">
      {dealsOf(result, ended.ms).map(({ runs, from, to }, n) => {
        const [deal, kept, time, at] = [n + 1, runCount(runs), clock(to - from), clock(to)];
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
            aria-label={label}
            style={{ flexGrow: to - from, "--runs": runs }}
          >
            <b>{kept}</b> {time}
          </a>
        );
      })}
    </div>
  );
}
