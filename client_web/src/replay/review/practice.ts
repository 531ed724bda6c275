/** A game for the real table that no server hears of. */

import { batch, computed, effect, signal } from "@preact/signals";
import { seeThrough } from "../../game/deck";
import { after, type Game, whyNot } from "../../game/game";
import { Play } from "../../game/play";
import type { Action } from "../../game/rules";
import type { Deal } from "../../solver/remote";

export class Practice extends Play {
  override readonly isRaced = false;
  readonly showsHidden = signal(false);
  readonly #game;
  /** The board without its see-through cards. */
  readonly position = computed(() => this.#game.value.board);

  constructor(
    readonly source: Deal,
    start: Game,
    readonly onPlayed?: (action: Action) => void,
  ) {
    super(() => {});
    const { cards, settings } = source;
    this.#game = signal(start);
    this.settings.value = { ...settings, undo: "free", hints: false };
    this.playing.value = true;
    let wasWon = this.won;
    effect(() => {
      const board = this.position.value;
      this.board.value = this.showsHidden.value ? seeThrough(cards, board) : board;
      // After the board, from which the banner takes its moves and score.
      if (this.won && !wasWon) this.finished.value = this.finished.peek() + 1;
      wasWon = this.won;
    });
  }

  get won(): boolean {
    return this.position.value.runs >= this.settings.value.target_runs;
  }

  override act(action: Action): boolean {
    const game = this.#game.value;
    const refused = whyNot(game.board, action, "free");
    batch(() => {
      this.refusal.value = refused;
      if (refused) return;
      this.hint.value = null;
      this.#game.value = after(game, action, "free", this.source.cards) ?? game;
    });
    if (!refused) this.onPlayed?.(action);
    return !refused;
  }

  /** A hint is the server's, and blind. Practice has the solver instead, under its own name. */
  override askHint(): void {}
}
