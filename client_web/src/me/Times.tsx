import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { suitCount } from "../game/counts";
import type { FinishTime } from "../protocol";
import { Choice } from "../ui/fields";
import { clock, day } from "../ui/format";

const MINUTE = 60_000;

/** Finishing times in order, for one number of suits at a time: they are not to one scale. */
export function Times({ times }: { times: readonly FinishTime[] }) {
  const of = (suits?: number) => times.filter((time) => time.suits === suits);
  const kinds = [1, 2, 4].filter((suits) => of(suits).length > 1);
  const [suits, setSuits] = useState(
    times.filter((time) => kinds.includes(time.suits)).at(-1)?.suits,
  );
  if (!suits) return null;
  const kind = suitCount(suits);
  return (
    <section class="panel stack" aria-label={t`Times`}>
      <h2>{kinds.length > 1 ? t`Times` : t`Times with ${kind}`}</h2>
      {kinds.length > 1 && (
        <Choice
          label={t`Suits`}
          value={suits}
          options={kinds.map((each) => [each, suitCount(each)])}
          onChange={setSuits}
        />
      )}
      <Plot times={of(suits)} />
    </section>
  );
}

function Plot({ times }: { times: readonly FinishTime[] }) {
  const values = times.map(({ time }) => time);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const bottom = Math.floor(least / MINUTE) * MINUTE;
  const top = (Math.floor(most / MINUTE) + 1) * MINUTE;
  const points = values.map(
    (time, n) => `${(100 * n) / (values.length - 1)} ${(100 * (top - time)) / (top - bottom)}`,
  );
  const dots = (at: (string | undefined)[]) => at.map((point) => `M${point}h0`).join("");
  const [count, fastest, slowest, latest] = [
    values.length,
    clock(least),
    clock(most),
    clock(values.at(-1) ?? 0),
  ];
  return (
    <div class="times muted num">
      <div class="times-scale" aria-hidden="true">
        {[top, (top + bottom) / 2, bottom].map((ms) => (
          <span key={ms}>{clock(ms)}</span>
        ))}
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t`Your last ${count} times run from ${fastest} to ${slowest}. The latest is ${latest}.`}
      >
        <path class="times-grid" d="M0 0H100M0 50H100M0 100H100" />
        <path class="times-line" d={`M${points.join("L")}`} />
        <path class="times-dots" d={dots(points)} />
        <path class="times-best" d={dots([points[values.indexOf(least)]])} />
      </svg>
      <div class="spread">
        {[times[0], times.at(-1)].map((end) => end && <span key={end.at}>{day(end.day)}</span>)}
      </div>
    </div>
  );
}
