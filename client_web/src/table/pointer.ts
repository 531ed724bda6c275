/** Turns a press on the columns, by mouse, finger or pen, into a tap, a drag or a long press. */

import { COLUMNS, type Group, height, suited, targets, whyNotLift } from "../game/rules";
import type { Board } from "../protocol";
import { DOUBLE_TAP_MS, type Hand } from "./hand";
import { arrange, type Geometry, isSqueezed, steps } from "./layout";

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Pixels that a press may wander before it is a drag, and before it is no longer a tap. */
const DRAG_SLOP = 4;
const TAP_SLOP = 12;
/** A card that shows fewer pixels than this cannot be aimed at. */
const SLIVER = 10;
const LONG_PRESS_MS = 450;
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
  /** "held" is a long press on a squeezed column, which may yet become a drag. */
  state: "pressed" | "held" | "dragging" | "spent";
  strayed: boolean;
  /** Until the cards have left it, the place that they were lifted from. A fan has several lanes. */
  lane: number | null;
}

export class Pointer {
  readonly #hand: Hand;
  #press: Press | null = null;
  #lastTap = { x: 0, y: 0, at: -DOUBLE_TAP_MS };

  constructor(hand: Hand) {
    this.#hand = hand;
  }

  readonly down = (event: PointerEvent): void => {
    const hand = this.#hand;
    const board = hand.play.board.value;
    if (this.#press || event.button !== 0 || !board || !hand.geometry) return;
    const target = event.target as HTMLElement;
    const from = Number(target.closest<HTMLElement>("[data-column]")?.dataset.column);
    const column = board.columns[from];
    if (!column) {
      hand.clear();
      return;
    }
    const count = Math.min(column.up.length, Number(target.dataset.count ?? 0));
    const start = local(event);
    const corner = arrange(hand.geometry, board, hand.fanned.value)[from]?.at(-count) ?? start;
    const press: Press = {
      id: event.pointerId,
      start,
      group: { from, count },
      grip: { x: start.x - corner.x, y: start.y - corner.y },
      height: height(column),
      state: "pressed",
      strayed: false,
      lane: corner.x,
      timer: setTimeout(() => {
        // The top card can always be read.
        if (press.state !== "pressed" || count === 1 || hand.fanned.value !== null) return;
        if (!hand.geometry || !isSqueezed(hand.geometry, column)) return;
        press.state = "held";
        // With a mouse, this is usually a pause before a drag, so the cards stay where they are.
        if (event.pointerType !== "mouse" || whyNotLift(board, press.group)) hand.fan(from);
      }, LONG_PRESS_MS),
    };
    this.#press = press;
    hand.spots?.setPointerCapture(press.id);
  };

  readonly move = (event: PointerEvent): void => {
    const hand = this.#hand;
    const press = this.#current(event);
    const board = hand.play.board.value;
    if (!press || !board || !hand.geometry || press.state === "spent") return;
    const point = local(event);
    const { group, grip } = press;
    press.strayed ||= distance(point, press.start) > TAP_SLOP;
    if (press.state !== "dragging") {
      const liftable = !whyNotLift(board, group);
      if (press.state === "held" && !(liftable && press.strayed)) return;
      if (liftable ? distance(point, press.start) < DRAG_SLOP : !press.strayed) return;
      press.state = group.count > 0 && hand.pick(group) ? "dragging" : "spent";
      if (press.state === "spent") return;
    }
    if (press.strayed) hand.fanned.value = null;
    const card = { x: point.x - grip.x, y: point.y - grip.y };
    hand.scene?.hold(group, card.x, card.y);
    if (press.lane !== null && Math.abs(card.x - press.lane) > hand.geometry.pitch / 2)
      press.lane = null;
    const to = dropColumn(hand.geometry, board, group, card, point);
    // A fan's lane lies over a neighbour. Cards let go there are meant for it only if they fit.
    hand.over.value = press.lane === null || targets(board, group).includes(to) ? to : group.from;
  };

  readonly up = (event: PointerEvent): void => {
    this.move(event);
    const press = this.#current(event);
    if (!press) return;
    this.#end();
    if (press.state === "held") this.#hand.fan(press.group.from);
    if (press.state === "held" || press.state === "spent") return;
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
    const last = this.#lastTap;
    // Those who double-click to move would otherwise move the card beneath as well.
    if (at - last.at < DOUBLE_TAP_MS && distance(start, last) < TAP_SLOP) return;
    this.#lastTap = { ...start, at };

    const hand = this.#hand;
    const { from, count } = group;
    const column = hand.play.board.value?.columns[from];
    if (!column || !hand.geometry) return;
    const movable = count > 0 && count <= suited(column.up);
    if (hand.picked.value) {
      hand.drop(from);
    } else if (hand.fanned.value !== null) {
      if (movable && hand.fanned.value === from) hand.tap(group);
      else hand.clear();
    } else {
      // No finger can say which card of a squeezed run it means, so such a tap opens the column.
      const sliver = count > 1 && (steps(hand.geometry, column).at(1 - count) ?? 0) < SLIVER;
      const opened = (!movable || sliver) && hand.fan(from);
      if (!opened && count > 0) hand.tap(group);
    }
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
