import { t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import type { RaceRecord } from "../../protocol";
import { tint } from "../../ui/colours";
import { clock } from "../../ui/format";
import { climb } from "./climb";
import "./Chart.css";

interface Props {
  record: RaceRecord;
  /** Whose lines to draw: at most eight. A name here may have been redacted since the record. */
  racers: readonly { id: string; name: string }[];
  you: string;
}

export function Chart({ record, racers, you }: Props) {
  const ids = racers.map(({ id }) => id);
  const total = Math.max(record.ended.ms, 1);
  const lines = useMemo(
    () =>
      record.players
        .filter(({ id }) => ids.includes(id))
        .map((player) => ({
          ...player,
          points: climb(record, player),
          colour: tint(player.id, record.players),
        })),
    [record, ids.join()],
  );
  const top = Math.max(1, ...lines.map(({ points }) => Math.ceil(points.at(-1)?.[1] ?? 0)));
  const runs = Array.from({ length: top + 1 }, (_, n) => top - n);
  const x = (ms: number) => (100 * ms) / total;
  const y = (height: number) => 100 - (100 * height) / top;
  return (
    <figure class="chart num">
      <figcaption class="muted">{t`Runs over time. The small steps are cards turned.`}</figcaption>
      <div class="chart-runs muted" aria-hidden="true">
        {runs.map((n) => (
          <span key={n}>{n}</span>
        ))}
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t`Progress chart`}
      >
        <path d={runs.map((n) => `M0 ${y(n)}H100`).join("")} />
        {[...lines].reverse().map(({ id, points, colour, done_ms }) => (
          <path
            key={id}
            data-player={id}
            stroke-width={id === you ? 3 : 1.75}
            style={colour}
            d={`M0 100${points.map(([ms, height]) => `H${x(ms)}V${y(height)}`).join("")}H${x(done_ms ?? total)}`}
          />
        ))}
      </svg>
      <div class="spread muted" aria-hidden="true">
        {[0, total / 2, total].map((ms) => (
          <span key={ms}>{clock(ms)}</span>
        ))}
      </div>
      <ul class="plain row chart-key">
        {lines.map(({ id, colour }) => (
          <li key={id} class="clip">
            <i class="player-dot" style={colour} /> <bdi>{racers[ids.indexOf(id)]?.name}</bdi>
          </li>
        ))}
      </ul>
    </figure>
  );
}
