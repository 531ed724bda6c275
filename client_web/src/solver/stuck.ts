/**
 * A short proof that a position with no stock is lost, where trying every move may take millions.
 *
 * It plays an easier game, in which cards that have been lifted once may be rearranged at will, so
 * long as each has a place: a card one rank higher, or an empty column. A position of that game is
 * only how far each column has been dug. What loses there loses in the real one.
 */

import { RUN_LENGTH } from "../game/deck";
import { type Pile, rankOf } from "./pile";
import type { Position } from "./position";

/** So many positions of the easier game take about as long as one of the real game. */
const CHEAPER = 8;

/** `goal` is the number of runs that wins. `work` is in positions of the real game. */
export function stuck({ piles, runs }: Position, goal: number): { lost: boolean; work: number } {
  const dig = new Dig(piles);
  return { lost: !dig.reaches(goal - runs), work: Math.ceil(dig.seen.size / CHEAPER) };
}

class Dig {
  readonly seen = new Set<number>();
  readonly #piles: Pile[];
  /** What lifting a group from each column adds to a position's key, as digits of one number. */
  readonly #units: number[] = [];
  /** By rank: the groups that were lifted, less the cards that could take one. */
  readonly #homeless = new Int8Array(RUN_LENGTH + 1);
  /** By card: how many copies have been uncovered. */
  readonly #uncovered = new Int8Array(64);
  #emptyColumns = 0;

  constructor(piles: readonly Pile[]) {
    this.#piles = piles.slice();
    let unit = 1;
    for (const pile of piles) {
      this.#uncover(pile, 1);
      this.#units.push(unit);
      let depths = 1;
      for (let left = pile; left.card; left = left.underGroup()) depths++;
      unit *= depths;
    }
  }

  /** Whether the cards of so many runs can be uncovered. */
  reaches(runs: number, key = 0): boolean {
    this.seen.add(key);
    const complete = this.#runsUncovered();
    if (complete >= runs) return true;
    // A king's only place, but for an empty column, is off the table with its run.
    const wanting = (rank: number) =>
      (this.#homeless[rank] as number) - (rank === RUN_LENGTH ? complete : 0);
    let spareColumns = this.#emptyColumns;
    for (let rank = 1; rank <= RUN_LENGTH; rank++) spareColumns -= Math.max(0, wanting(rank));
    for (let column = 0; column < this.#piles.length; column++) {
      const pile = this.#piles[column] as Pile;
      const rank = rankOf(pile.card) + pile.suited - 1;
      if (!pile.card || (spareColumns <= 0 && wanting(rank) >= 0)) continue;
      const next = key + (this.#units[column] as number);
      if (this.seen.has(next)) continue;
      const left = pile.underGroup();
      this.#piles[column] = left;
      add(this.#homeless, rank, 1);
      this.#uncover(left, 1);
      if (this.reaches(runs, next)) return true;
      this.#uncover(left, -1);
      add(this.#homeless, rank, -1);
      this.#piles[column] = pile;
    }
    return false;
  }

  #uncover({ card, suited }: Pile, by: 1 | -1): void {
    if (card) add(this.#homeless, rankOf(card) - 1, -by);
    else this.#emptyColumns += by;
    for (let n = 0; n < suited; n++) add(this.#uncovered, card + n, by);
  }

  #runsUncovered(): number {
    let runs = 0;
    for (let ace = 1; ace < this.#uncovered.length; ace += 16) {
      let fewest = this.#uncovered[ace] as number;
      for (let n = 1; n < RUN_LENGTH && fewest > 0; n++) {
        fewest = Math.min(fewest, this.#uncovered[ace + n] as number);
      }
      runs += fewest;
    }
    return runs;
  }
}

function add(counts: Int8Array, index: number, more: number): void {
  counts[index] = (counts[index] as number) + more;
}
