/** The page's side of the solver. Its worker is fetched at the first question. */

import { signal } from "@preact/signals";
import type { Board, RaceRecord } from "../protocol";
import { fileMissing } from "../ui/upgrade";
import type { Verdict } from "./solver";

/** Set by the build. */
declare const SOLVER_URL: string;

export interface Question {
  readonly cards: readonly string[];
  readonly goal: number;
  readonly board: Board;
  /** The most positions to look at. Unlike a time, it gives every device the same answer. */
  readonly effort: number;
  /** The boards of a win that the search may join. */
  readonly known: readonly Board[];
}

export interface Report {
  /** Positions looked at since the last report. */
  readonly more: number;
  readonly verdict?: Verdict;
}

export type Ask = (board: Board, effort: number, known?: readonly Board[]) => Promise<Verdict>;

export class RemoteSolver {
  /** Positions looked at since the last `stop`. */
  readonly work = signal(0);
  readonly #record: RaceRecord;
  #worker: Worker | null = null;

  constructor(record: RaceRecord) {
    this.#record = record;
  }

  /** One question at a time. It rejects if the worker does not load, or breaks. */
  readonly ask: Ask = (board, effort, known = []) =>
    new Promise((resolve, reject) => {
      this.#worker ??= new Worker(SOLVER_URL);
      this.#worker.onmessage = ({ data }: MessageEvent<Report>) => {
        this.work.value += data.more;
        if (data.verdict) resolve(data.verdict);
      };
      this.#worker.onerror = (event) => {
        this.stop();
        if (!(event instanceof ErrorEvent)) fileMissing();
        reject(new Error(event.message));
      };
      const { cards, settings } = this.#record;
      const question: Question = { cards, goal: settings.target_runs, board, effort, known };
      this.#worker.postMessage(question);
    });

  /** Ends the worker at once. A question in hand is never answered. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.work.value = 0;
  }
}
