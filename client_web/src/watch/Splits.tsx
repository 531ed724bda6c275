import { t } from "@lingui/core/macro";
import { clock } from "../ui/format";
import "./Splits.css";

interface Props {
  splits: readonly number[];
  /** The best time at each run, which is shown in gold. */
  fastest: readonly number[];
  target: number;
}

/** A slot for each run that the race asks for, filled with the time at which it was completed. */
export function Splits({ splits, fastest, target }: Props) {
  return (
    <span class="splits num">
      {Array.from({ length: target }, (_, n) => {
        const [run, ms] = [n + 1, splits[n]];
        if (ms === undefined) return <span key={n} />;
        return (
          <span key={n} class={ms === fastest[n] ? "done fastest" : "done"}>
            <span class="sr-only">{t`Run ${run} at`} </span>
            {clock(ms)}
          </span>
        );
      })}
    </span>
  );
}
