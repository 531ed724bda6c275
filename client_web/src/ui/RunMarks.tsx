import { t } from "@lingui/core/macro";
import "./RunMarks.css";

/** A mark for each run of the race, lit for those that are complete. */
export function RunMarks({ runs, target = 8 }: { runs: number; target?: number }) {
  return (
    <span class="run-marks" role="img" aria-label={t`${runs} of ${target} runs`}>
      {Array.from({ length: target }, (_, n) => (
        <i key={n} class={n < runs ? "lit" : ""} />
      ))}
    </span>
  );
}
