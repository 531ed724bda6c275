/** One card's node. It is always put where it belongs at once; a flight only shows how it got there. */

import type { Pose } from "./layout";
import type { Spot } from "./track";

const MOVE_MS = 190;
const RUN_MS = 380;
const EASE = "cubic-bezier(.2,.8,.25,1)";
const FLYING_LAYER = 200;

const transformOf = ({ x, y, scale }: Pose) => `translate(${x}px,${y}px) scale(${scale})`;

export class Sprite {
  readonly node = document.createElement("div");
  spot: Spot;
  /** Where the layout puts it, which is not where it is while it is held. */
  rest: Pose;
  #transform = "";
  #face: string | null = null;
  #path: Animation | undefined;
  #lift: Animation | undefined;
  #leavesAt = 0;

  constructor(spot: Spot, rest: Pose) {
    this.spot = spot;
    this.rest = rest;
    this.node.className = "playing-card";
    this.put(rest);
  }

  /** The transform that is on the screen. Reading it in mid-flight costs a style pass. */
  seen(): string {
    const flying = this.#path?.playState === "running";
    return flying ? getComputedStyle(this.node).transform : this.#transform;
  }

  /** Returns whether that is somewhere new. */
  put(pose: Pose): boolean {
    const transform = transformOf(pose);
    this.node.style.zIndex = String(pose.z);
    if (transform === this.#transform) return false;
    this.#path?.cancel();
    this.node.style.transform = this.#transform = transform;
    return true;
  }

  /** Come from a transform, among the other cards, as when a column closes up. */
  slide(from: string, duration = MOVE_MS, delay = 0): void {
    this.#travel([{ transform: from, easing: EASE }, {}], duration, delay);
  }

  /** Come from a transform, above the other cards. */
  fly(from: string, duration = MOVE_MS, delay = 0): void {
    this.slide(from, duration, delay);
    this.#raise(this.rest.z, duration + delay);
  }

  /** A finished run is seen whole on its column for a moment, then leaves, ace (0) first. */
  collect(from: string, via: Pose, order: number): void {
    const wait = MOVE_MS + 70 + order * 26;
    const total = wait + RUN_MS;
    const transform = transformOf(via);
    const path = [
      { transform: from, easing: EASE },
      { transform, offset: MOVE_MS / total },
      { transform, offset: wait / total, easing: "cubic-bezier(.5,0,.2,1)" },
      {},
    ];
    this.#travel(path, total, 0);
    this.#raise(30 - order, total);
  }

  /** Show a face, or with null the back. A card does not turn over before it has taken off. */
  turn(face: string | null): void {
    if (face === this.#face) return;
    const { style, classList } = this.node;
    if (face) style.setProperty("--face", `url("${face}")`);
    style.setProperty("--wait", `${Math.max(0, Math.round(this.#leavesAt - performance.now()))}ms`);
    classList.toggle("up", face !== null);
    this.#face = face;
  }

  /** Drop out of the air, so that a layer from an earlier flight does not override a new one. */
  ground(): void {
    this.#lift?.cancel();
  }

  #travel(path: Keyframe[], duration: number, delay: number): void {
    this.#leavesAt = performance.now() + delay;
    this.#path = this.node.animate(path, { duration, delay, fill: "backwards" });
  }

  #raise(layer: number, duration: number): void {
    this.ground();
    const z = FLYING_LAYER + layer;
    this.#lift = this.node.animate({ zIndex: [z, z] }, duration);
  }
}
