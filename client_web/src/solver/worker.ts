/** The solver's Web Worker, bundled by itself. One worker serves one deal. */

import type { Question, Report } from "./remote";
import { Solver } from "./solver";

const REPORT_EVERY = 5000;

const report = (message: Report) => postMessage(message);
let solver: Solver | undefined;

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  solver ??= new Solver(data.cards, data.goal);
  for (const win of data.wins) solver.learn(win);
  let reported = 0;
  const verdict = solver.solve(data.board, (work) => {
    if (work - reported >= REPORT_EVERY) {
      report({ more: work - reported });
      reported = work;
    }
    return work < data.effort;
  });
  report({ more: verdict.work - reported, verdict });
});
