/**
 * The card nodes. There is one for each card, reused for the whole game and moved by its transform.
 * They are only a picture: input goes by the layout, so nothing ever waits for an animation.
 */

import { RUN_LENGTH, UNKNOWN } from "../game/cards";
import { COLUMNS, type Group, suited } from "../game/rules";
import type { Board } from "../protocol";
import { faceUrl } from "./art";
import { type Geometry, type Pose, runPose, stockPose } from "./layout";
import { inRun, RUNS, type Spot, STOCK, spots, track } from "./track";

export interface Picture {
  readonly board: Board;
  readonly geometry: Geometry;
  readonly columns: readonly (readonly Pose[])[];
  readonly fourColours: boolean;
}

interface Sprite {
  readonly node: HTMLElement;
  spot: Spot;
  /** Where the layout puts it, which is not where it is while it is held. */
  rest: Pose;
  transform: string;
  face: string;
  flight: Animation[];
  /** When its latest flight takes off. A card does not turn over before that. */
  leavesAt: number;
}

const EASE = "cubic-bezier(.2,.8,.25,1)";
const MOVE_MS = 190;
const DEAL_MS = 280;
const RUN_MS = 380;
const FLYING = 200;
const HELD = 400;

export const prefersStillness = (): boolean =>
  matchMedia("(prefers-reduced-motion: reduce)").matches;

const transformOf = ({ x, y, scale }: Pose) => `translate(${x}px,${y}px) scale(${scale})`;

export class Scene {
  readonly #root: HTMLElement;
  #sprites: Sprite[] = [];
  #held: Sprite[] = [];
  #picture: Picture | null = null;

  constructor(root: HTMLElement) {
    this.#root = root;
  }

  show(picture: Picture): void {
    const last = this.#picture;
    this.#picture = picture;
    const wanted = spots(picture.board);
    const opening = !last && picture.board.moves === 0;
    const animate = (opening || last?.geometry === picture.geometry) && !prefersStillness();

    const old = this.#sprites;
    const found = track(
      old.map(({ spot }) => spot),
      wanted,
    );
    const cast = wanted.map((spot, n) => {
      const sprite = old[found[n] ?? -1] ?? this.#create(spot, picture, opening);
      // Everything is read before anything is written, or each card would cost a style pass.
      return { sprite, spot, was: sprite.spot, from: whereNow(sprite), lay: sprite.rest };
    });
    this.#sprites = cast.map(({ sprite }) => sprite);
    for (const sprite of old) if (!this.#sprites.includes(sprite)) sprite.node.remove();

    for (const { sprite, spot, was, from, lay } of cast) {
      sprite.spot = spot;
      sprite.rest = poseOf(spot, picture);
      if (!this.#held.includes(sprite) && put(sprite, sprite.rest) && animate) {
        if (spot.pile === RUNS && was.pile !== RUNS) {
          const run = cast.filter(
            (c) => c.spot.pile === RUNS && inRun(c.spot)[0] === inRun(spot)[0],
          );
          const home = run.at(-1) ?? { was, lay };
          const lying = run.filter((other) => other.was.pile === home.was.pile);
          const stays = was.pile === home.was.pile;
          collect(sprite, from, stays ? lay : landing(spot, lying[0] ?? home, picture));
        } else if (was.pile === STOCK && spot.pile < STOCK) {
          const delay = opening ? (spot.depth * COLUMNS + spot.pile) * 8 : spot.pile * 24;
          fly(sprite, [{ transform: from, easing: EASE }, {}], DEAL_MS, delay, sprite.rest.z);
        } else {
          const travels = was.pile !== spot.pile || sprite.node.classList.contains("held");
          fly(
            sprite,
            [{ transform: from, easing: EASE }, {}],
            MOVE_MS,
            0,
            travels ? sprite.rest.z : null,
          );
        }
      }
      dress(sprite, picture, animate);
      sprite.node.classList.toggle("held", this.#held.includes(sprite));
    }
  }

  /** Carry a column's top cards, the lowest with its corner at (x, y). */
  hold({ from, count }: Group, x: number, y: number): void {
    this.#held = this.#top({ from, count });
    const top = this.#held[0]?.rest.y ?? 0;
    for (const [n, sprite] of this.#held.entries()) {
      put(sprite, { x, y: y + sprite.rest.y - top, scale: 1, z: HELD + n });
      sprite.node.classList.add("held");
    }
  }

  /** Let go. The cards fly to wherever the next picture puts them, or else back. */
  release(): void {
    this.#held = [];
    requestAnimationFrame(() => this.#picture && this.show(this.#picture));
  }

  /** A shake of the head, for cards that have nowhere to go. */
  shake(group: Group): void {
    if (prefersStillness()) return;
    for (const { node } of this.#top(group)) {
      node.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
    }
  }

  #top({ from, count }: Group): Sprite[] {
    return this.#sprites.filter(({ spot }) => spot.pile === from).slice(-count);
  }

  #create(spot: Spot, picture: Picture, inStock: boolean): Sprite {
    const node = document.createElement("div");
    node.className = "playing-card";
    this.#root.append(node);
    const start =
      inStock && spot.pile < STOCK
        ? { ...spot, pile: STOCK, depth: picture.board.stock - 1 }
        : spot;
    const rest = poseOf(start, picture);
    const sprite = { node, spot: start, rest, transform: "", face: "", flight: [], leavesAt: 0 };
    put(sprite, rest);
    // A card that is dealt must be seen face down once, or it would not turn over.
    if (start !== spot && spot.card !== UNKNOWN) node.getBoundingClientRect();
    return sprite;
  }
}

/** Which deal a card of the stock belongs to, counting from the last, which may be short. */
const dealOf = (depth: number, stock: number) =>
  Math.floor((depth + ((COLUMNS - (stock % COLUMNS)) % COLUMNS)) / COLUMNS);

function poseOf(spot: Spot, { board, geometry, columns }: Picture): Pose {
  const { pile, depth } = spot;
  if (pile === RUNS) return { ...runPose(geometry, inRun(spot)[0]), z: depth + 1 };
  return (
    columns[pile]?.[depth] ?? { ...stockPose(geometry, dealOf(depth, board.stock)), z: depth + 1 }
  );
}

/** Where a card that completes a run comes down, given the last of the run that was lying there. */
function landing(spot: Spot, last: { lay: Pose; spot?: Spot }, { geometry }: Picture): Pose {
  const { columns, cardHeight, readable } = geometry;
  const above = last.spot ? inRun(last.spot)[1] : RUN_LENGTH;
  const step = Math.min(readable, (columns.y + columns.height - cardHeight - last.lay.y) / above);
  return { ...last.lay, y: last.lay.y + step * (above - inRun(spot)[1]) };
}

const whereNow = ({ node, flight, transform }: Sprite): string =>
  flight[0]?.playState === "running" ? getComputedStyle(node).transform : transform;

/** Set a card down at once. Returns whether that is somewhere new. */
function put(sprite: Sprite, pose: Pose): boolean {
  const { style } = sprite.node;
  const transform = transformOf(pose);
  style.zIndex = String(pose.z);
  if (transform === sprite.transform) return false;
  for (const animation of sprite.flight) animation.cancel();
  style.transform = sprite.transform = transform;
  return true;
}

/** Animate a card to where it has been put: above the others at `layer`, or among them if null. */
function fly(
  sprite: Sprite,
  path: Keyframe[],
  duration: number,
  delay: number,
  layer: number | null,
) {
  const { node, flight } = sprite;
  // A card that was in the air when its column closed up must not dive under it on the way.
  const wasFlying = flight.length > 1 && performance.now() < sprite.leavesAt + MOVE_MS;
  const z = layer ?? (wasFlying ? sprite.rest.z : null);
  sprite.leavesAt = performance.now() + delay;
  sprite.flight = [node.animate(path, { duration, delay, fill: "backwards" })];
  if (z !== null) {
    sprite.flight.push(node.animate({ zIndex: [FLYING + z, FLYING + z] }, duration + delay));
  }
}

/** A finished run is seen whole on its column for a moment, then leaves, ace first. */
function collect(sprite: Sprite, from: string, via: Pose): void {
  const [, order] = inRun(sprite.spot);
  const wait = MOVE_MS + 70 + order * 26;
  const total = wait + RUN_MS;
  const transform = transformOf(via);
  const path = [
    { transform: from, easing: EASE },
    { transform, offset: MOVE_MS / total },
    { transform, offset: wait / total, easing: "cubic-bezier(.5,0,.2,1)" },
    {},
  ];
  fly(sprite, path, total, 0, 2 * RUN_LENGTH - order);
}

function dress(sprite: Sprite, { board, geometry, fourColours }: Picture, animate: boolean): void {
  const { node, spot } = sprite;
  const { pile, depth, card } = spot;
  const column = board.columns[pile];
  const known = card !== UNKNOWN;
  if (known) {
    const face = faceUrl(card, { large: geometry.large, fourColours });
    if (face !== sprite.face) node.style.setProperty("--face", `url("${face}")`);
    sprite.face = face;
  }
  if (known !== node.classList.contains("up")) {
    const wait = animate ? Math.max(0, sprite.leavesAt - performance.now()) : 0;
    node.style.setProperty("--wait", `${Math.round(wait)}ms`);
    node.classList.toggle("up", known);
  }
  const blocked = column && depth < column.down + column.up.length - suited(column.up);
  node.classList.toggle("dim", known && Boolean(blocked));
  // Only the top of a squared pile casts a shadow: thirteen of them would be black.
  const covered =
    pile === RUNS
      ? inRun(spot)[1] < RUN_LENGTH - 1
      : pile === STOCK && (board.stock - 1 - depth) % COLUMNS > 0;
  node.classList.toggle("covered", covered);
}
