/**
 * The card nodes. There is one for each card, reused for the whole game and moved by its transform.
 * They are only a picture: input goes by the layout, so nothing ever waits for an animation.
 */

import { RUN_LENGTH, UNKNOWN } from "../game/cards";
import { isOpening } from "../game/deck";
import { COLUMNS, type Group, height, suited } from "../game/rules";
import type { Board } from "../protocol";
import { prefersStillness } from "../ui/motion";
import { faceUrl } from "./art";
import { type Geometry, type Pose, runPose, stockPose } from "./layout";
import { Sprite } from "./sprite";
import { inRun, RUNS, type Spot, STOCK, spots, track } from "./track";

interface Picture {
  readonly board: Board;
  readonly geometry: Geometry;
  readonly columns: readonly (readonly Pose[])[];
  readonly fourColours: boolean;
}

/** A card's new spot, and the spot, the pose and the transform that it had before. */
interface Change {
  readonly sprite: Sprite;
  readonly spot: Spot;
  readonly was: Spot;
  readonly lay: Pose;
  readonly seen: string;
}

const DEAL_MS = 280;
const HELD_LAYER = 400;

export class Scene {
  readonly #root: HTMLElement;
  #sprites: Sprite[] = [];
  #held: Sprite[] = [];
  #picture: Picture | null = null;

  constructor(root: HTMLElement) {
    this.#root = root;
  }

  show(picture: Picture): void {
    const opening = !this.#picture && isOpening(picture.board);
    const sameSize = this.#picture?.geometry === picture.geometry;
    const animate = (opening || sameSize) && !prefersStillness();
    this.#picture = picture;

    const changes = this.#follow(picture, opening);
    // The cards must be seen face down in the stock once, or they would not turn over.
    if (opening) this.#root.getBoundingClientRect();
    for (const change of changes) {
      const { sprite, spot, was, seen } = change;
      const held = this.#held.includes(sprite);
      const dropped = sprite.node.classList.contains("held");
      sprite.spot = spot;
      sprite.rest = poseOf(spot, picture);
      sprite.node.classList.toggle("held", held);
      if (!held && sprite.put(sprite.rest) && animate) {
        if (spot.pile === RUNS && was.pile !== RUNS) {
          sprite.collect(seen, landing(change, changes, picture.geometry), inRun(spot)[1]);
        } else if (was.pile === STOCK && spot.pile < STOCK) {
          sprite.fly(
            seen,
            DEAL_MS,
            opening ? (spot.depth * COLUMNS + spot.pile) * 8 : spot.pile * 24,
          );
        } else if (was.pile !== spot.pile || dropped) sprite.fly(seen);
        else sprite.slide(seen);
      }
      dress(sprite, picture);
    }
  }

  /** Carry a column's top cards, the lowest with its corner at (x, y). */
  hold(group: Group, x: number, y: number): void {
    this.#held = this.#top(group);
    const top = this.#held[0]?.rest.y ?? 0;
    for (const [n, sprite] of this.#held.entries()) {
      sprite.ground();
      sprite.put({ x, y: y + sprite.rest.y - top, scale: 1, z: HELD_LAYER + n });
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
      const transform = [0, -4, 4, -2, 0].map((x) => `translateX(${x}px)`);
      node.animate({ transform }, { duration: 240, composite: "add" });
    }
  }

  #top({ from, count }: Group): Sprite[] {
    return this.#sprites.filter(({ spot }) => spot.pile === from).slice(-count);
  }

  /** Find each spot its card. All is read here before any is moved, to need one style pass. */
  #follow(picture: Picture, opening: boolean): Change[] {
    const old = this.#sprites;
    const wanted = spots(picture.board);
    const found = track(
      old.map(({ spot }) => spot),
      wanted,
    );
    const create = (spot: Spot) => {
      const undealt = { pile: STOCK, depth: picture.board.stock - 1, card: UNKNOWN };
      const start = opening && spot.pile < STOCK ? undealt : spot;
      const sprite = new Sprite(start, poseOf(start, picture));
      this.#root.append(sprite.node);
      return sprite;
    };
    const changes = wanted.map((spot, n) => {
      const sprite = old[found[n] ?? -1] ?? create(spot);
      return { sprite, spot, was: sprite.spot, lay: sprite.rest, seen: sprite.seen() };
    });
    this.#sprites = changes.map(({ sprite }) => sprite);
    return changes;
  }
}

/** Which deal a card of the stock belongs to, counting from the last, which may be short. */
const dealOf = (depth: number, stock: number) =>
  Math.floor((depth + ((COLUMNS - (stock % COLUMNS)) % COLUMNS)) / COLUMNS);

function poseOf(spot: Spot, { board, geometry, columns }: Picture): Pose {
  const { pile, depth } = spot;
  const z = depth + 1;
  if (pile === RUNS) return { ...runPose(geometry, inRun(spot)[0]), z };
  return columns[pile]?.[depth] ?? { ...stockPose(geometry, dealOf(depth, board.stock)), z };
}

/** Where a card of a run that has just been completed lies on its king's column. */
function landing(card: Change, changes: readonly Change[], geometry: Geometry): Pose {
  const [number, order] = inRun(card.spot);
  const run = changes.filter(({ spot }) => spot.pile === RUNS && inRun(spot)[0] === number);
  const home = run.at(-1)?.was.pile;
  const last = run.find(({ was }) => was.pile === home);
  if (!last || card.was.pile === home) return card.lay;
  const { columns, cardHeight, readable } = geometry;
  const added = Math.max(1, inRun(last.spot)[1]);
  const step = Math.min(readable, (columns.y + columns.height - cardHeight - last.lay.y) / added);
  return { ...last.lay, y: last.lay.y + step * (added - order) };
}

function dress(sprite: Sprite, { board, geometry, fourColours }: Picture): void {
  const { node, spot } = sprite;
  const { pile, depth, card } = spot;
  const known = card !== UNKNOWN;
  sprite.turn(known ? faceUrl(card, { index: geometry.index, fourColours }) : null);
  const column = board.columns[pile];
  const blocked = column !== undefined && depth < height(column) - suited(column.up);
  node.classList.toggle("see-through", known && depth < (column?.down ?? 0));
  node.classList.toggle("dim", known && blocked);
  // Only the top of a squared pile casts a shadow: thirteen of them would be black.
  const inStockPile = pile === STOCK && (board.stock - 1 - depth) % COLUMNS > 0;
  node.classList.toggle(
    "covered",
    inStockPile || (pile === RUNS && inRun(spot)[1] < RUN_LENGTH - 1),
  );
}
