/**
 * A beam search in stages, one for each number of deals left. A stage makes moves until they stop
 * helping. Every position that it saw is then dealt on, and the best of those begin the next stage.
 */

import type { Pile } from "./pile";
import { dealt, keyOf, type Position, type Shift, shifted, shifts } from "./position";

/** On the scale of a pile's cost. A price for each move keeps the lines short. */
const COST = { move: 3, run: -30, aimless: 16 };
/** How many moves a stage goes on for without a better position. */
const PATIENCE = { beforeADeal: 7, atTheEnd: 14, unableToDeal: 30 };
/** The last stage looks at so many times its width for positions to begin with that are not lost. */
const SIFT = 4;

export interface Node {
  readonly position: Position;
  readonly parent: Node | null;
  readonly depth: number;
  readonly cost: number;
}

export interface Errand {
  /** Whether the search may end at this position. */
  arrived(position: Position, key: number): boolean;
  /** Whether a position with no stock surely has no win. Asking is work too. */
  lost(position: Position): boolean;
  /** Told how many more positions were looked at. Returns whether to go on. */
  spend(positions: number): boolean;
}

export class Beam {
  /** Whether no position that might be won has been dropped, so that a failure is a proof. */
  exhaustive = true;
  readonly #width: number;
  readonly #errand: Errand;
  #seen = new Set<number>();
  #found: Node | null = null;

  constructor(width: number, errand: Errand) {
    this.#width = width;
    this.#errand = errand;
  }

  search(start: Position): Node | null {
    let entrants = [entrant(start, null)];
    while (entrants.length > 0 && !this.#found) entrants = this.#stage(entrants);
    return this.#found;
  }

  /** Returns the positions that a deal leads to. */
  #stage(entrants: Node[]): Node[] {
    this.#seen = new Set();
    const leavers: Node[] = [];
    let layer = this.#first(entrants.sort((a, b) => a.cost - b.cost));
    let best = Number.POSITIVE_INFINITY;
    let idle = 0;
    for (let leader = layer[0]; leader && !this.#found; leader = layer[0]) {
      idle = leader.cost < best ? 0 : idle + 1;
      best = Math.min(best, leader.cost);
      // While nothing has been dropped, going on to the end may prove that there is no win.
      if (!this.exhaustive && idle > patience(leader.position, leavers.length > 0)) break;
      if (!this.#spend(layer.length)) return [];
      for (const node of layer) {
        const position = dealt(node.position);
        if (position) leavers.push(entrant(position, node));
      }
      layer = this.#next(layer);
    }
    return leavers;
  }

  /** The best entrants. Most positions after the last deal are lost, and would fill the beam. */
  #first(entrants: readonly Node[]): Node[] {
    const layer: Node[] = [];
    for (const [tried, node] of entrants.entries()) {
      if (node.position.stock.length === 0) {
        if (!this.exhaustive && tried >= SIFT * this.#width) break;
        if (this.#errand.lost(node.position)) {
          if (this.#spend(0)) continue;
          break;
        }
      }
      if (!this.#admit(layer, node)) break;
    }
    return layer;
  }

  #spend(positions: number): boolean {
    const goOn = this.#errand.spend(positions);
    this.exhaustive &&= goOn;
    return goOn;
  }

  /** The best new positions that are one move on. Only those that get a turn are built. */
  #next(parents: readonly Node[]): Node[] {
    // Costs are small whole numbers, so a list for each does the sorting.
    const floor = (parents[0]?.cost ?? 0) - 200;
    const byCost: [Node, Shift, number][][] = [];
    for (const parent of parents) {
      for (const shift of shifts(parent.position)) {
        const cost = parent.cost + costOfShift(parent.position, shift);
        const rank = Math.max(0, cost - floor);
        byCost[rank] ??= [];
        byCost[rank].push([parent, shift, cost]);
      }
    }
    const layer: Node[] = [];
    for (const equals of byCost) {
      if (!equals) continue;
      for (const [parent, shift, cost] of equals) {
        const position = shifted(parent.position, shift);
        if (!this.#admit(layer, { position, parent, depth: parent.depth + 1, cost })) return layer;
      }
    }
    return layer;
  }

  /** Adds a node to a layer unless it has been seen. Returns whether more may be offered. */
  #admit(layer: Node[], node: Node): boolean {
    const key = keyOf(node.position);
    if (this.#seen.has(key)) return true;
    if (this.#errand.arrived(node.position, key)) this.#found = node;
    else if (layer.length === this.#width) this.exhaustive = false;
    else {
      this.#seen.add(key);
      layer.push(node);
      return true;
    }
    return false;
  }
}

function patience({ stock }: Position, hasDealt: boolean): number {
  if (stock.length === 0) return PATIENCE.atTheEnd;
  return hasDealt ? PATIENCE.beforeADeal : PATIENCE.unableToDeal;
}

function entrant(position: Position, parent: Node | null): Node {
  const depth = parent ? parent.depth + 1 : 0;
  const piles = position.piles.reduce((sum, pile) => sum + pile.cost, 0);
  return { position, parent, depth, cost: piles + position.runs * COST.run + depth * COST.move };
}

function costOfShift({ piles }: Position, { from, count, to, left, made }: Shift): number {
  const [giver, taker, kept] = [piles[from] as Pile, piles[to] as Pile, made.cleared()];
  // Splitting a group or changing one empty column for another is seldom of use, and such moves
  // are so many that they would fill the beam.
  const aimless = count < giver.suited || (!left.card && !taker.card);
  const change = left.cost + kept.cost - giver.cost - taker.cost;
  return change + COST.move + (kept === made ? 0 : COST.run) + (aimless ? COST.aimless : 0);
}
