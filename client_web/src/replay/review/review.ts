/** The solver's findings on one racer's game, as they come in. */

import { batch, signal } from "@preact/signals";
import type { RaceRecord, RecordedPlayer } from "../../protocol";
import { RemoteSolver } from "../../solver/remote";
import { EFFORT } from "../../solver/solver";
import { lineFrom, type Track, trackOf } from "../track";
import { pathOf, type Stop } from "./path";
import { findLastWin } from "./turning";

/** What each "Search harder" multiplies the effort by, and how far that can go in a phone's memory. */
const [HARDER, HARDEST] = [3, 9];
/** A review that stays unsure takes about so many full searches. */
const SEARCHES = 4;

export interface DealFinding {
  /** The win, if one was found. */
  readonly line: Track | null;
  /** Whether there is surely none. */
  readonly proven: boolean;
}

/** The last position of a game from which a win was found. */
export interface LastWinFinding {
  readonly at: Stop;
  readonly line: Track;
  /** Whether there is surely none after the next move. Only then is that move marked. */
  readonly proven: boolean;
}

export class Review {
  readonly record: RaceRecord;
  readonly solver: RemoteSolver;
  /** Whose game; null until the review is opened. */
  readonly racer = signal<Track | null>(null);
  readonly deal = signal<DealFinding | null>(null);
  /** Null also for a racer who finished, and for a deal with no win. */
  readonly lastWin = signal<LastWinFinding | null>(null);
  readonly state = signal<"searching" | "done" | "stopped" | "failed">("done");
  #scale = 1;

  constructor(record: RaceRecord) {
    this.record = record;
    this.solver = new RemoteSolver(record);
  }

  /** From 0 to 1, and only an estimate. */
  get progress(): number {
    return Math.min(1, this.solver.work.value / (SEARCHES * EFFORT * this.#scale));
  }

  get canGoHarder(): boolean {
    return this.#scale < HARDEST;
  }

  /** By the cards and not by `state`: a racer can be removed after finishing. */
  reachedGoal(player: RecordedPlayer | null): boolean {
    return player !== null && player.runs >= this.record.settings.target_runs;
  }

  open(racer: Track): void {
    this.#scale = 1;
    batch(() => {
      this.racer.value = racer;
      this.lastWin.value = null;
      this.again();
    });
  }

  close(): void {
    this.stop();
    this.racer.value = this.lastWin.value = null;
  }

  /** What was found before is not sought again, and stays up until there is something better. */
  again({ harder = false } = {}): void {
    const racer = this.racer.value;
    if (!racer) return;
    if (harder) this.#scale *= HARDER;
    this.solver.stop();
    this.state.value = "searching";
    this.#search(racer).then(
      () => this.stop("done"),
      () => this.stop("failed"),
    );
  }

  stop(state: "done" | "stopped" | "failed" = "stopped"): void {
    this.solver.stop();
    this.state.value = state;
  }

  /** Gives practice the solver, from a position of that track. */
  lend({ player }: Track): void {
    this.solver.stop();
    this.#learnFrom(player);
  }

  /** Takes the solver back, with any win that practice has found. */
  resume(): void {
    if (this.state.value !== "stopped") this.again();
  }

  async #search(racer: Track): Promise<void> {
    const path = pathOf(racer);
    const start = path[0] as Stop;
    await this.#solveDeal(start);
    if (this.deal.value?.proven || this.reachedGoal(racer.player)) return;
    const found = await findLastWin(path, this.solver.ask, EFFORT * this.#scale);
    if (!found) return;
    const { stop: at, line, proven } = found;
    const [boards, next] = [path.map(({ board }) => board), path.indexOf(at) + 1];
    this.solver.learnWon(boards.slice(0, next));
    if (proven) this.solver.learnLost(boards.slice(next));
    // A win from later on is one from the deal, too.
    await this.#solveDeal(start);
    const before = this.lastWin.value;
    if (before?.at.made !== at.made || before.proven !== proven) {
      this.lastWin.value = { at, line: lineFrom(this.record.cards, at, line), proven };
    }
  }

  async #solveDeal(start: Stop): Promise<void> {
    if (this.deal.value?.line) return;
    const { cards, players } = this.record;
    let verdict = await this.solver.ask(start.board, EFFORT * this.#scale);
    // Where the solver fails and a racer did not, the racer's own line is the win.
    if (!verdict.line && players.some((player) => this.#learnFrom(player))) {
      verdict = await this.solver.ask(start.board, 0);
    }
    const { line, proven } = verdict;
    this.deal.value = { line: line && lineFrom(cards, { ...start, made: 0 }, line), proven };
  }

  /** Tells the solver a racer's game, if it is a win. Returns whether it is. */
  #learnFrom(player: RecordedPlayer | null): boolean {
    if (!player || !this.reachedGoal(player)) return false;
    this.solver.learnWon(pathOf(trackOf(this.record, player)).map(({ board }) => board));
    return true;
  }
}
