/** What the player is doing with the cards, whether by pointer or by key. */

import { batch, signal } from "@preact/signals";
import type { Play } from "../game/play";
import {
  type Action,
  faceUp,
  type Group,
  type Refusal,
  suited,
  tapMove,
  targets,
  whyNotLift,
  whyNotMove,
} from "../game/rules";
import { announce } from "../ui/announce";
import { type Geometry, isSqueezed } from "./layout";
import { hasPlayed } from "./options";
import type { Scene } from "./scene";
import { sound } from "./sound";
import { actionDone, pickedUp } from "./words";

/** A second press within this time is the other half of a double tap, as desktops have it. */
export const DOUBLE_TAP_MS = 500;

/** A press on Next deal this soon after a new deal came was meant for the one before. */
const FIRST_LOOK_MS = 800;

export class Hand {
  /** The cards that are being dragged, or that a key has picked up. */
  readonly picked = signal<Group | null>(null);
  /** The column that dragged cards would land on. */
  readonly over = signal<number | null>(null);
  /** The squeezed column that is spread out to be read. */
  readonly fanned = signal<number | null>(null);
  /** The card that the keyboard is on. */
  readonly cursor = signal<Group>({ from: 0, count: 1 });
  /** The table fills these in once it has been laid out. */
  scene: Scene | null = null;
  geometry: Geometry | null = null;
  spots: HTMLElement | null = null;
  readonly play: Play;
  #dealtAt = -DOUBLE_TAP_MS;
  #movedOnAt = -FIRST_LOOK_MS;
  #deal: number;

  constructor(play: Play) {
    this.play = play;
    this.#deal = play.deal.peek();
  }

  /** Take note of which deal of a rush is on the table. */
  face(deal: number): void {
    if (deal === this.#deal) return;
    this.#deal = deal;
    this.#movedOnAt = performance.now();
    this.clear();
  }

  get justMovedOn(): boolean {
    return performance.now() - this.#movedOnAt < FIRST_LOOK_MS;
  }

  act(action: Action): boolean {
    const before = this.play.board.value;
    return batch(() => {
      this.clear();
      if (!before || !this.play.act(action)) return false;
      this.point(
        { from: action.type === "move" ? action.to : this.cursor.value.from, count: 1 },
        false,
      );
      hasPlayed.value = true;
      sound(action.type === "next" || action.type === "restart" ? "deal" : action.type);
      announce(actionDone(before, action));
      return true;
    });
  }

  /** `at` is the event's own time, since a busy page may handle two quick taps far apart. */
  deal(at: number): void {
    if (at - this.#dealtAt >= DOUBLE_TAP_MS && this.act({ type: "deal" })) this.#dealtAt = at;
  }

  /** Send a group to its best place. */
  tap(group: Group): void {
    const board = this.play.board.value;
    if (!board) return;
    const move = tapMove(board, group);
    if ("type" in move) this.act(move);
    else this.#refuse(move, group);
  }

  /** Pick a group up, or say why not. */
  pick(group: Group): boolean {
    const board = this.play.board.value;
    if (!board) return false;
    const refused = whyNotLift(board, group);
    if (refused) {
      this.#refuse(refused, group);
      return false;
    }
    this.picked.value = group;
    announce(pickedUp(board, group, targets(board, group)));
    return true;
  }

  /** Put what has been picked up on a column. On its own column, that puts it back. */
  drop(to: number): void {
    const group = this.picked.value;
    if (group && group.from !== to) this.act({ type: "move", ...group, to });
    else this.clear();
  }

  /** A column's number key: the first names where from, the second where to. */
  choose(index: number): void {
    const board = this.play.board.value;
    const group = this.picked.value;
    if (!board) return;
    if (!group) {
      const run = { from: index, count: Math.max(1, suited(faceUp(board, index))) };
      this.point(run);
      this.pick(run);
      return;
    }
    // As many of the picked cards go as will fit.
    const parts = Array.from({ length: group.count }, (_, n) => ({
      ...group,
      count: group.count - n,
    }));
    if (index === group.from) {
      this.tap(parts.find((part) => "type" in tapMove(board, part)) ?? group);
    } else {
      this.picked.value = parts.find((part) => !whyNotMove(board, part, index)) ?? group;
      this.drop(index);
    }
  }

  /** Move the cursor. The focus follows if it is on the cards already, or if told to `take` it. */
  point(group: Group, take = true): void {
    this.cursor.value = group;
    if (!take && !this.spots?.contains(document.activeElement)) return;
    const spot = `[data-column="${group.from}"] [data-count="${group.count}"]`;
    this.spots?.querySelector<HTMLElement>(spot)?.focus();
  }

  /** Spread a column out, if it is too squeezed to read. Returns whether it was. */
  fan(index: number): boolean {
    const column = this.play.board.value?.columns[index];
    const squeezed = Boolean(column && this.geometry && isSqueezed(this.geometry, column));
    this.fanned.value = squeezed ? index : null;
    return squeezed;
  }

  clear(): void {
    batch(() => {
      this.picked.value = this.over.value = this.fanned.value = null;
    });
  }

  #refuse(refusal: Refusal, group: Group): void {
    this.picked.value = null;
    this.play.refusal.value = refusal;
    this.scene?.shake(group);
  }
}
