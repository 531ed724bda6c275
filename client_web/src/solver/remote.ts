/** The page's side of the solver. Its worker is fetched at the first question. */

import { signal } from "@preact/signals";
import { playOn } from "../game/replay";
import type { Board, RaceRecord } from "../protocol";
import { fileMissing } from "../ui/upgrade";
import type { Verdict } from "./solver";

/** Set by the build. */
declare const SOLVER_URL: string;

/** Enough to find a way into a win that was learnt since a search failed. */
const SECOND_LOOK = 5000;

export interface Question {
  readonly cards: readonly string[];
  readonly goal: number;
  readonly board: Board;
  /** The most positions to look at. */
  readonly effort: number;
  /** Wins that this worker has not been told of, as `Solver.learn` takes them. */
  readonly wins: readonly (readonly Board[])[];
}

export interface Report {
  /** Positions looked at since the last report. */
  readonly more: number;
  readonly verdict?: Verdict;
}

export type Deal = Pick<RaceRecord, "cards" | "settings">;

export type Ask = (board: Board, effort: number) => Promise<Verdict>;

/** The review and practice share one. It keeps every answer, so that the two cannot disagree. */
export class RemoteSolver {
  /** Positions looked at since the last `stop`. */
  readonly work = signal(0);
  readonly #record: Deal;
  readonly #wins: (readonly Board[])[] = [];
  readonly #won = new Set<string>();
  readonly #lost = new Set<string>();
  /** The greatest effort that found nothing from a position. */
  readonly #tried = new Map<string, number>();
  #worker: Worker | null = null;
  #winsTold = 0;

  constructor(record: Deal) {
    this.#record = record;
  }

  /** One question at a time. It rejects if the worker does not load, or breaks. */
  readonly ask: Ask = async (board, effort) => {
    const key = keyOf(board);
    if (this.#lost.has(key)) return { line: null, proven: true, work: 0 };
    const tried = this.#tried.get(key) ?? 0;
    const verdict = await this.#put(board, effort > tried ? effort : Math.min(effort, SECOND_LOOK));
    if (verdict.line) this.learnWon(playOn(this.#record.cards, board, verdict.line));
    else if (verdict.proven) this.learnLost([board]);
    else this.#tried.set(key, Math.max(effort, tried));
    return verdict;
  };

  /** Takes in boards that are one move or deal apart, and end at the goal or in a known win. */
  learnWon(boards: readonly Board[]): void {
    const keys = boards.map(keyOf);
    const lastNew = keys.map((key) => this.#won.has(key)).lastIndexOf(false);
    if (lastNew >= 0) this.#wins.push(boards.slice(0, lastNew + 2));
    for (const key of keys) this.#won.add(key);
  }

  learnLost(boards: readonly Board[]): void {
    for (const board of boards) this.#lost.add(keyOf(board));
  }

  /** Ends the worker at once. A question in hand is never answered. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#winsTold = 0;
    this.work.value = 0;
  }

  #put(board: Board, effort: number): Promise<Verdict> {
    return new Promise((resolve, reject) => {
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
      const wins = this.#wins.slice(this.#winsTold);
      const question: Question = { cards, goal: settings.target_runs, board, effort, wins };
      this.#worker.postMessage(question);
      this.#winsTold = this.#wins.length;
    });
  }
}

const keyOf = ({ stock, columns }: Board): string =>
  [stock, ...columns.map(({ down, up }) => `${down} ${up.join("")}`)].join();
