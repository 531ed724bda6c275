/** The solver's findings on one racer's game, as they come in. */

import { batch, signal } from "@preact/signals";
import type { Action } from "../../game/rules";
import type { RaceRecord, RecordedPlayer } from "../../protocol";
import { RemoteSolver } from "../../solver/remote";
import type { Verdict } from "../../solver/solver";
import { boardAt, lineFrom, type Track, trackOf } from "../track";
import { pathOf, type Stop } from "./path";
import { findTurning, TURNING_EFFORT } from "./turning";

export const DEAL_EFFORT = 500_000;
/** What each "Search harder" multiplies the efforts by, and how far that can go in a phone's memory. */
const [HARDER, HARDEST] = [3, 9];

export interface Finding {
  readonly at: Stop;
  /** The win from there, if one was found. */
  readonly line: Track | null;
  /** Whether there is surely no win: from the deal, or after the turning point. */
  readonly proven: boolean;
}

export class Review {
  readonly record: RaceRecord;
  /** Whose game; null until the review is opened. */
  readonly racer = signal<Track | null>(null);
  readonly deal = signal<Finding | null>(null);
  /** Null also for a racer who finished, and for a deal with no win. */
  readonly turning = signal<Finding | null>(null);
  readonly state = signal<"searching" | "done" | "stopped" | "failed">("done");
  readonly #solver: RemoteSolver;
  #scale = 1;

  constructor(record: RaceRecord) {
    this.record = record;
    this.#solver = new RemoteSolver(record);
  }

  /** From 0 to 1, as a share of the most that the search may do. */
  get progress(): number {
    const effort = this.#scale * (TURNING_EFFORT + (this.deal.value ? 0 : DEAL_EFFORT));
    return Math.min(1, this.#solver.work.value / effort);
  }

  get canGoHarder(): boolean {
    return this.#scale < HARDEST;
  }

  /** By the cards and not by `state`: a racer can be removed after finishing. */
  reachedGoal(player: RecordedPlayer | null): boolean {
    return player !== null && player.runs >= this.record.settings.target_runs;
  }

  open(racer: Track, scale = 1): void {
    this.#solver.stop();
    this.#scale = scale;
    batch(() => {
      this.racer.value = racer;
      this.turning.value = null;
      this.state.value = "searching";
    });
    this.#search(racer).then(
      () => this.stop("done"),
      () => this.stop("failed"),
    );
  }

  close(): void {
    this.stop();
    this.racer.value = this.turning.value = null;
  }

  again({ harder = false } = {}): void {
    if (this.racer.value) this.open(this.racer.value, this.#scale * (harder ? HARDER : 1));
  }

  stop(state: "done" | "stopped" | "failed" = "stopped"): void {
    this.#solver.stop();
    this.state.value = state;
  }

  async #search(racer: Track): Promise<void> {
    const path = pathOf(racer);
    const start = { ...(path[0] as Stop), made: 0 };
    const { line, exhaustive } = await this.#solveDeal(start);
    const finding = (at: Stop, line: readonly Action[] | null, proven: boolean) => ({
      at,
      line: line && lineFrom(this.record.cards, at, line),
      proven,
    });
    if (!this.deal.value?.line) this.deal.value = finding(start, line, exhaustive);
    if (!line || this.reachedGoal(racer.player)) return;
    this.#solver.work.value = 0;
    const turning = await findTurning(path, line, this.#solver.ask, this.#scale);
    this.turning.value = finding(turning.stop, turning.line, turning.proven);
  }

  /** Where the solver fails and a racer did not, the racer's own line is the win. */
  async #solveDeal(start: Stop): Promise<Verdict> {
    const verdict = await this.#solver.ask(boardAt(start), DEAL_EFFORT * this.#scale);
    const finisher = this.record.players.find((player) => this.reachedGoal(player));
    if (verdict.line || !finisher) return verdict;
    const won = pathOf(trackOf(this.record, finisher)).map(({ board }) => board);
    return this.#solver.ask(boardAt(start), 0, won);
  }
}
