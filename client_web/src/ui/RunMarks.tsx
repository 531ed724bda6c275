import "./RunMarks.css";

/** Eight marks, lit for each run. In a sprint, those past the target are only dots. */
export function RunMarks({ runs, target = 8 }: { runs: number; target?: number }) {
  return (
    <span class="run-marks" role="img" aria-label={`${runs} of ${target} runs`}>
      {Array.from({ length: 8 }, (_, n) => (
        <i key={n} class={n < runs ? "lit" : n < target ? "" : "spare"} />
      ))}
    </span>
  );
}
