/** Turns a press on the columns, by mouse, finger or pen, into a tap, a drag or a long press. */

import { COLUMNS, type Group, height, suited, targets, whyNotLift } from "../game/rules";
import type { Board } from "../protocol";
import type { Hand } from "./hand";
import { arrange, type Geometry, isSqueezed, steps } from "./layout";

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Pixels that a press may wander before it is a drag, and before it is no longer a tap. */
const DRAG_SLOP = 4;
const TAP_SLOP = 12;
const LONG_PRESS_MS = 350;
/** Those who double-click to move would otherwise move the card beneath as well. */
const DOUBLE_CLICK_MS = 250;
/** How far, in columns, a card may be from a legal place and still land on it. */
const REACH = 0.85;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** The column that cards dropped here are meant for: a legal one in reach, or else the nearest. */
export function dropColumn(
  geometry: Geometry,
  board: Board,
  group: Group,
  card: Point,
  pointer: Point,
): number {
  const { pitch, left, cardWidth, cardHeight, columns } = geometry;
  const outside =
    card.y > columns.y + columns.height || card.y + cardHeight < columns.y - cardHeight;
  const at = (card.x - left) / pitch;
  const nearest = Math.round(at);
  if (outside || nearest === group.from) return group.from;
  const gap = (to: number) => Math.abs(to - at);
  const pointedAt = Math.round((pointer.x - left - cardWidth / 2) / pitch);
  const [legal] = targets(board, group)
    .filter((to) => gap(to) < REACH || to === pointedAt)
    .sort((a, b) => gap(a) - gap(b));
  return legal ?? (nearest >= 0 && nearest < COLUMNS ? nearest : group.from);
}

interface Press {
  readonly id: number;
  readonly start: Point;
  /** A count of 0 is a press on the column but on none of its face-up cards. */
  readonly group: Group;
  /** From the pressed card's corner to the pointer. */
  readonly grip: Point;
  /** The column's height when it was pressed. If that changes, the group is other cards. */
  readonly height: number;
  readonly timer: ReturnType<typeof setTimeout>;
  state: "pressed" | "dragging" | "spent";
  strayed: boolean;
}

export class Pointer {
  geometry: Geometry | null = null;
  readonly #hand: Hand;
  #press: Press | null = null;
  #lastTap = { x: 0, y: 0, at: -DOUBLE_CLICK_MS };

  constructor(hand: Hand) {
    this.#hand = hand;
  }

  readonly down = (event: PointerEvent): void => {
    const hand = this.#hand;
    const board = hand.play.board.value;
    if (this.#press || event.button !== 0 || !board || !this.geometry) return;
    const { geometry } = this;
    const target = event.target as HTMLElement;
    const column =
      board.columns[Number(target.closest<HTMLElement>("[data-column]")?.dataset.column)];
    if (!column) {
      hand.clear();
      return;
    }
    const group = {
      from: column.index,
      count: column.up.length ? Number(target.dataset.count ?? 0) : 0,
    };
    const start = local(event);
    const pose = arrange(geometry, board, hand.fanned.value)[group.from]?.at(-group.count) ?? start;
    const timer = setTimeout(() => {
      if (
        this.#press?.state !== "pressed" ||
        !isSqueezed(geometry, column) ||
        hand.fanned.value !== null
      )
        return;
      this.#press.state = "spent";
      hand.fanned.value = column.index;
    }, LONG_PRESS_MS);
    const grip = { x: start.x - pose.x, y: start.y - pose.y };
    const id = event.pointerId;
    this.#press = {
      id,
      start,
      group,
      grip,
      height: height(column),
      timer,
      state: "pressed",
      strayed: false,
    };
    (event.currentTarget as HTMLElement).setPointerCapture(id);
  };

  readonly move = (event: PointerEvent): void => {
    const hand = this.#hand;
    const press = this.#current(event);
    const board = hand.play.board.value;
    if (!press || !board || !this.geometry || press.state === "spent") return;
    const point = local(event);
    const { group, grip } = press;
    press.strayed ||= distance(point, press.start) > TAP_SLOP;
    if (press.state === "pressed") {
      const liftable = !whyNotLift(board, group);
      if (liftable ? distance(point, press.start) < DRAG_SLOP : !press.strayed) return;
      press.state = group.count > 0 && hand.pick(group) ? "dragging" : "spent";
      if (press.state === "spent") return;
    }
    if (press.strayed) hand.fanned.value = null;
    const card = { x: point.x - grip.x, y: point.y - grip.y };
    hand.scene?.hold(group, card.x, card.y);
    hand.over.value = dropColumn(this.geometry, board, group, card, point);
  };

  readonly up = (event: PointerEvent): void => {
    this.move(event);
    const press = this.#current(event);
    if (!press) return;
    this.#end();
    if (press.state === "spent") return;
    if (press.strayed) {
      this.#hand.drop(this.#hand.over.value ?? press.group.from);
      return;
    }
    if (press.state === "dragging") this.#hand.picked.value = this.#hand.over.value = null;
    this.#tap(press, event.timeStamp);
  };

  readonly cancel = (event: PointerEvent): void => {
    if (this.#press?.id === event.pointerId) this.#abort();
  };

  #tap({ group, start }: Press, at: number): void {
    const hand = this.#hand;
    const column = hand.play.board.value?.columns[group.from];
    const last = this.#lastTap;
    if (!column || !this.geometry) return;
    if (at - last.at < DOUBLE_CLICK_MS && distance(start, last) < TAP_SLOP) return;
    this.#lastTap = { ...start, at };
    const fanned = hand.fanned.value;
    const strip = steps(this.geometry, column).at(1 - group.count) ?? 0;
    // No finger can say which card of a squeezed stretch it means, so that tap opens the column.
    const unsure =
      group.count !== 1 &&
      (strip < this.geometry.readable / 2 || group.count > suited(column.up) || group.count === 0);
    if (hand.picked.value) hand.drop(group.from);
    else if (
      fanned !== null &&
      (fanned !== group.from || group.count === 0 || group.count > suited(column.up))
    )
      hand.clear();
    else if (fanned === null && unsure && isSqueezed(this.geometry, column))
      hand.fanned.value = group.from;
    else if (group.count > 0) hand.tap(group);
  }

  /** The press that an event belongs to, unless a key or the server has taken its cards away. */
  #current(event: PointerEvent): Press | null {
    const press = this.#press;
    if (press?.id !== event.pointerId) return null;
    const column = this.#hand.play.board.value?.columns[press.group.from];
    const dropped = press.state === "dragging" && this.#hand.picked.value !== press.group;
    if (column && height(column) === press.height && !dropped) return press;
    this.#abort();
    return null;
  }

  #abort(): void {
    this.#end();
    this.#hand.clear();
  }

  #end(): void {
    clearTimeout(this.#press?.timer);
    if (this.#press?.state === "dragging") this.#hand.scene?.release();
    this.#press = null;
  }
}

function local(event: PointerEvent): Point {
  const { left, top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}
