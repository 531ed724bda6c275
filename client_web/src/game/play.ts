/**
 * One player's side of a race. The board on show is the server's last word plus the actions that it
 * has yet to answer, so an action shows at once and a refusal is undone by forgetting it.
 */

import { t } from "@lingui/core/macro";
import { batch, computed, signal } from "@preact/signals";
import {
  type Board,
  DEFAULT_SETTINGS,
  type Hint,
  MAX_ACTIONS,
  MAX_DEALS,
  MAX_PENDING,
  type Notice,
  type PlayerProgress,
  type Request,
  type Settings,
} from "../protocol";
import { wording } from "../ui/wording";
import { UNKNOWN } from "./cards";
import { ALL_RUNS } from "./deck";
import { acknowledged, after, type Game, whyNot } from "./game";
import { type Action, type Refusal, refusal } from "./rules";

type NoticeOf<T> = Extract<Notice, { type: T }>;

export const RETRY_MS = 1000;
export const OUT_OF_MOVES = t`That was the last move that a race allows. Your best position counts.`;

/** What a player has done and the server has not answered. The first `seq` follows `board.moves`. */
export interface Unsent {
  you: string;
  race: number;
  /** Which deal of a rush the board is of. */
  deal?: number;
  board: Board;
  actions: Action[];
  resigning: boolean;
}

export interface UnsentStore {
  load(): Unsent | null;
  save(unsent: Unsent | undefined): void;
}

/** Actions that were shown as made, and did not count. */
export interface Lost {
  race: number;
  count: number;
  /**
   * `late`: the player's race was over. `elsewhere`: another device had played on.
   * `unknown`: a later race had begun, and a `welcome` tells only of the latest.
   */
  why: "late" | "elsewhere" | "unknown";
}

export class Play {
  /** Whether there is a race to resign. */
  readonly isRaced: boolean = true;
  readonly board = signal<Board | null>(null);
  readonly settings = signal<Settings>(DEFAULT_SETTINGS);
  /** The current or latest race. */
  readonly race = signal(0);
  /** The runs that complete the table: those of the race, or in a rush all that a deal has. */
  readonly goal = computed(() =>
    this.settings.value.rush ? ALL_RUNS : this.settings.value.target_runs,
  );
  /** Which deal of a rush is on the table, from 1. */
  readonly deal = signal(1);
  /** Whether it has been left, and the next has yet to come. */
  readonly leaving = signal(false);
  /** The runs of the deals that were left behind. */
  readonly #kept = signal(0);
  readonly total = computed(() => this.#kept.value + (this.board.value?.runs ?? 0));
  /** Whether the player is in the race and not yet done. */
  readonly playing = signal(false);
  /** How many actions the server has yet to accept. */
  readonly pending = signal(0);
  /** The `seq` of the first action, or of the resignation, that awaits the server; else 0. */
  readonly awaited = signal(0);
  /** Whether the player has resigned, and the server has yet to say so. */
  readonly resigning = signal(false);
  readonly lost = signal<Lost | null>(null);
  /** The hint for the board on show. */
  readonly hint = signal<Hint | null>(null);
  /** The latest thing that could not be done, by our rules or the server's. */
  readonly refusal = signal<Refusal | null>(null);
  /** The latest race that the player was seen to finish, or rush to play out. A refresh forgets it. */
  readonly finished = signal(0);

  readonly #send: (request: Request) => void;
  #store: UnsentStore | undefined;
  #you = "";
  #online = false;
  /** Actions that a pause has overtaken wait for its end. */
  #paused = false;
  #confirmed: Game | null = null;
  /** Actions not yet accepted, oldest first. The first `#sent` are out on this socket. */
  #queue: Action[] = [];
  #sent = 0;
  /** Answers still to come for actions sent behind a refused one. They come first. */
  #stale = 0;
  /** Whether the board on show is behind, because of an action whose outcome is not known here. */
  #blind = false;
  #resignationSent = false;
  #askedAt: number | null = null;
  #retry: ReturnType<typeof setTimeout> | undefined;

  /** With a store, play resumes where an earlier page left off, as it would after a drop. */
  constructor(send: (request: Request) => void, store?: UnsentStore) {
    this.#send = send;
    this.#store = store;
    const unsent = store?.load();
    if (!unsent?.board || !Array.isArray(unsent.actions)) return;
    this.#you = unsent.you;
    this.#begin(unsent.race, unsent.board);
    this.deal.value = unsent.deal ?? 1;
    this.#queue = unsent.actions;
    this.resigning.value = unsent.resigning;
  }

  /** Show and send an action, or else set `refusal`. Returns whether it was taken. */
  act(action: Action): boolean {
    const refused = this.whyNot(action);
    batch(() => {
      this.refusal.value = refused;
      if (refused) return;
      this.#queue.push(action);
      this.hint.value = null;
      this.#update();
    });
    return !refused;
  }

  /** Resign once the actions already made have been stored. */
  resign(): void {
    this.resigning.value = this.playing.value;
    this.#update();
  }

  askHint(): void {
    const board = this.board.value;
    // Hints are counted in the results, so one board is asked about once.
    if (!board || !this.playing.value || this.#askedAt === board.moves) return;
    if (!this.settings.value.hints) {
      this.refusal.value = refusal(t`Hints are off in this race.`);
    } else if (!this.#online || this.#sent < this.#queue.length || this.#blind) {
      this.refusal.value = refusal(t`A hint needs the server. Try again in a moment.`);
    } else {
      this.#askedAt = board.moves;
      this.#send({ type: "ask_hint", race: this.race.value });
    }
  }

  /** The socket dropped. Play goes on, and the next `welcome` says what to send again. */
  disconnected(): void {
    this.#online = false;
    this.#sent = this.#stale = 0;
    this.#resignationSent = false;
    if (!this.hint.value) this.#askedAt = null;
    clearTimeout(this.#retry);
    this.#retry = undefined;
  }

  /** The seat has gone to another socket, or for good: this page must never send what was pending. */
  abandon(): void {
    // It stays stored, for the tab that took the seat.
    this.#store = undefined;
    this.disconnected();
    batch(() => this.#stop());
  }

  /** The board as the server last told it, without the actions that are pending. */
  get confirmed(): Board | undefined {
    return this.#confirmed?.board;
  }

  /** The server has stored the oldest action that was out, which led to this board. */
  accepted(board: Board): void {
    if (this.#stale > 0) {
      this.#stale--;
      return;
    }
    const action = this.#queue.shift();
    if (!action || !this.#confirmed) return;
    this.#sent--;
    if (isNext(action)) {
      this.deal.value++;
      this.#kept.value += this.#confirmed.board.runs;
    }
    this.#confirm(acknowledged(this.#confirmed, action, board), true);
    this.#update();
  }

  /** These racers' counters have changed. */
  progressed(players: readonly PlayerProgress[]): void {
    if (this.#own(players)?.state === "timed_out") this.#timeIsUp();
    if (this.#isDone(players)) this.#stop();
    else if (this.#own(players)) this.#playOn();
  }

  /** Take in any other notice. Returns whether it was an error that is dealt with here. */
  receive(notice: Notice): boolean {
    return batch(() => {
      switch (notice.type) {
        case "welcome":
          this.#welcomed(notice);
          break;
        case "room":
          this.settings.value = notice.room.settings;
          this.#paused = notice.room.paused_ms !== null;
          this.#flush();
          break;
        case "race_started":
        case "attempt_started":
          // A daily room's next race opens the moment that one ends, before this could be read.
          if (notice.board || !this.settings.value.repeat) this.lost.value = null;
          this.#begin(notice.race, notice.board);
          this.playing.value = notice.board !== null;
          this.#update();
          break;
        case "error":
          return this.#refused(notice);
        case "hint":
          if (notice.seq === this.board.value?.moves && !this.#blind) this.hint.value = notice;
          break;
        case "race_ended":
          if (notice.reason === "time_limit") this.#timeIsUp();
          this.#stop();
          break;
      }
      return false;
    });
  }

  /** Why an action would not be taken just now. */
  whyNot(action: Action): Refusal | null {
    const board = this.board.value;
    const { undo, rush } = this.settings.value;
    if (!board || !this.playing.value) return refusal(t`Your race is over.`);
    if (this.resigning.value) return refusal(t`Your resignation is waiting for the network.`);
    // Whatever the player does now is meant for the cards on show, and not for those to come.
    if (this.leaving.value) return refusal(t`The next deal is on its way.`);
    if (board.runs >= this.goal.value) {
      if (!rush) return refusal(t`Your last move is waiting for the network.`);
      if (action.type !== "next") return refusal(t`The table is cleared.`);
    }
    // Even another undo: unseen, each press would be fired when the link came back.
    if (this.#blind) return refusal(t`Your undo is waiting for the network.`);
    if (this.#queue.length >= MAX_PENDING) return refusal(t`Waiting for the server to catch up.`);
    if (board.moves >= MAX_ACTIONS) return refusal(OUT_OF_MOVES);
    if (action.type === "next" && this.deal.value >= MAX_DEALS) {
      return refusal(t`This is the last deal of the rush.`);
    }
    if (action.type === "restart" && undo === "free" && !board.can_undo) {
      return refusal(t`There is nothing to undo.`);
    }
    return whyNot(board, action, undo);
  }

  #own(players: readonly PlayerProgress[]): PlayerProgress | undefined {
    return players.find(({ id }) => id === this.#you);
  }

  #isDone(players: readonly PlayerProgress[]): boolean {
    return !["waiting", "playing", "away"].includes(this.#own(players)?.state ?? "waiting");
  }

  #timeIsUp(): void {
    if (this.settings.value.rush && this.playing.value) this.finished.value = this.race.value;
  }

  #begin(race: number, board: Board | null): void {
    this.race.value = race;
    this.#confirmed = board && { board, previous: null };
    this.deal.value = 1;
    this.#kept.value = 0;
    this.resigning.value = this.#resignationSent = false;
    this.refusal.value = null;
    this.#dropQueue();
  }

  #stop(): void {
    this.playing.value = false;
    this.resigning.value = false;
    this.hint.value = null;
    // What is already out will still be answered, and may be the action that finished the race.
    this.#lose(this.#queue.splice(this.#sent).length, "late");
    this.#update();
  }

  /** One who was taken out of the race has been put back in it. */
  #playOn(): void {
    if (this.playing.value || !this.#confirmed) return;
    this.playing.value = true;
    this.refusal.value = null;
  }

  #lose(count: number, why: Lost["why"]): void {
    const [race, earlier] = [this.race.value, this.lost.value];
    if (!count) return;
    const more = earlier?.race === race && earlier.why === why ? earlier.count : 0;
    this.lost.value = { race, count: count + more, why };
  }

  #dropQueue(): void {
    this.#queue = [];
    this.#stale += this.#sent;
    this.#sent = 0;
    this.hint.value = this.#askedAt = null;
  }

  #welcomed({ you, race, seq, board, room, progress, ended }: NoticeOf<"welcome">): void {
    this.disconnected();
    const sameSeat = you === this.#you;
    const sameRace = race === this.race.value;
    this.#you = you;
    this.#online = true;
    this.settings.value = room.settings;
    this.#paused = room.paused_ms !== null;
    const left = this.#own(progress)?.moved_on ?? [];
    const deal = left.length + 1;
    if (!board || !sameSeat || !sameRace || !this.#catchUp(seq, board, deal)) {
      if (sameSeat) this.#lose(this.#queue.length, sameRace ? "elsewhere" : "unknown");
      this.#begin(race, board);
    }
    this.deal.value = deal;
    this.#kept.value = left.reduce((sum, [, runs]) => sum + runs, 0);
    if (!board || ended || this.#isDone(progress)) this.#stop();
    else this.playing.value = true;
    this.#update();
  }

  /** Settle the actions whose acks were lost. False if they do not lead to the server's board. */
  #catchUp(seq: number, board: Board, deal: number): boolean {
    if (!this.#confirmed) return false;
    const applied = seq - this.#confirmed.board.moves;
    if (applied < 0 || applied > this.#queue.length) return false;
    const made = this.#queue.slice(0, applied);
    const [game, known] = this.#foresee(this.#confirmed, made);
    // The seat may have been played from another device meanwhile.
    if (deal !== this.deal.value + made.filter(isNext).length) return false;
    if (known && !couldBe(game.board, board)) return false;
    this.#queue.splice(0, applied);
    this.#confirm({ board, previous: known ? game.previous : null }, applied > 0);
    return true;
  }

  #confirm(game: Game, isNews: boolean): void {
    this.#confirmed = game;
    const { rush, target_runs } = this.settings.value;
    if (isNews && !rush && game.board.runs >= target_runs) this.finished.value = this.race.value;
  }

  #refused(error: NoticeOf<"error">): boolean {
    const { code, seq, request } = error;
    if (typeof seq !== "number") {
      if (request === "ask_hint") this.#askedAt = null;
      else if (request === "resign") this.resigning.value = this.#resignationSent = false;
      else return false;
      this.refusal.value = refusal(wording(error));
      this.#update();
    } else if (this.#stale > 0) {
      this.#stale--;
    } else if (this.#sent > 0) {
      this.#stale = this.#sent - 1;
      this.#sent = 0;
      const passes = code === "rate_limited" || code === "unavailable" || error.key === "paused";
      if (this.playing.value && passes) {
        this.#retry = setTimeout(() => {
          this.#retry = undefined;
          this.#flush();
        }, RETRY_MS);
      } else {
        if (!this.playing.value || code === "not_racing") this.#lose(this.#queue.length, "late");
        this.#dropQueue();
        this.refusal.value = refusal(wording(error));
        this.#update();
      }
    }
    return true;
  }

  /** Play actions ahead of the server as far as possible, and say if that was all the way. */
  #foresee(start: Game, actions: readonly Action[]): [Game, boolean] {
    const { undo } = this.settings.value;
    let game = start;
    for (const action of actions) {
      const next = whyNot(game.board, action, undo) ? null : after(game, action, undo);
      if (!next) return [game, false];
      game = next;
    }
    return [game, true];
  }

  #update(): void {
    const [game, known] = this.#confirmed
      ? this.#foresee(this.#confirmed, this.#queue)
      : [null, true];
    this.#blind = !known;
    this.board.value = game?.board ?? null;
    this.pending.value = this.#queue.length;
    this.leaving.value = this.#queue.some(isNext);
    const waits = this.#queue.length > 0 || this.resigning.value;
    const board = waits ? this.confirmed : undefined;
    this.awaited.value = board ? board.moves + 1 : 0;
    const [you, race, resigning] = [this.#you, this.race.value, this.resigning.value];
    const [deal, actions] = [this.deal.value, [...this.#queue]];
    this.#store?.save(board && { you, race, deal, board, actions, resigning });
    this.#flush();
  }

  #flush(): void {
    if (!this.#online || this.#retry || !this.#confirmed || !this.playing.value) return;
    if (this.#paused) return;
    const race = this.race.value;
    for (const action of this.#queue.slice(this.#sent)) {
      this.#send({ ...action, seq: this.#confirmed.board.moves + ++this.#sent, race });
    }
    if (this.resigning.value && !this.#resignationSent && this.#queue.length === 0) {
      this.#resignationSent = true;
      this.#send({ type: "resign", race });
    }
  }
}

const isNext = ({ type }: Action): boolean => type === "next";

/** Whether a board that we foresaw agrees with the real one, wherever its cards were known. */
function couldBe(foreseen: Board, real: Board): boolean {
  return (
    foreseen.stock === real.stock &&
    foreseen.columns.every(({ index, down, up }) => {
      const column = real.columns[index];
      return up.includes(UNKNOWN) || (down === column?.down && up.join() === column.up.join());
    })
  );
}
