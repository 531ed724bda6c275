/**
 * Looks for a win with every card known. It is for ended races only: hints and bots are the
 * server's, and see no more than a player does.
 */

import { COLUMNS } from "../game/deck";
import type { Action } from "../game/rules";
import type { Board } from "../protocol";
import { Beam, type Errand, type Node } from "./beam";
import { dealt, keyOf, type Position, positionOf, shifted, shifts } from "./position";
import { stuck } from "./stuck";

const FIRST_WIDTH = 25;
/** The positions that a full search looks at. Unlike a time, it is the same on every device. */
export const EFFORT = 500_000;

export interface Verdict {
  /** The moves and deals that win, or null if none were found. */
  readonly line: readonly Action[] | null;
  /** With no line: whether there is surely none. */
  readonly proven: boolean;
  /** How many positions were looked at. */
  readonly work: number;
}

/** One deal's solver. It remembers its wins, so a position near an earlier line is quick. */
export class Solver {
  readonly #cards: readonly string[];
  readonly #goal: number;
  readonly #stuck: typeof stuck;
  /** For each position on a winning line, how many actions are left. */
  readonly #toGo = new Map<number, number>();

  /** `goal` is the number of runs that wins. A check of the short proof passes another `prove`. */
  constructor(cards: readonly string[], goal: number, prove = stuck) {
    this.#stuck = prove;
    this.#cards = cards;
    this.#goal = goal;
  }

  /** Tries ever wider beams, for as long as `goOn` agrees to the work done so far. */
  solve(board: Board, goOn: (work: number) => boolean): Verdict {
    let work = 0;
    const errand: Errand = {
      arrived: ({ runs }, key) => runs >= this.#goal || this.#toGo.has(key),
      lost: (position) => {
        // From further back, the same work finds more wins when it is spent on a wider beam.
        if (board.stock > COLUMNS) return false;
        const proof = this.#stuck(position, this.#goal);
        work += proof.work;
        return proof.lost;
      },
      spend: (positions) => {
        work += positions;
        return goOn(work);
      },
    };
    for (let width = FIRST_WIDTH; ; width *= 2) {
      const start = positionOf(this.#cards, board);
      const beam = new Beam(width, errand);
      const end = beam.search(start);
      if (end) {
        this.#remember(ancestry(end));
        return { line: this.#lineFrom(start), proven: false, work };
      }
      if (beam.exhaustive || !goOn(work)) return { line: null, proven: beam.exhaustive, work };
    }
  }

  /** Takes in a win that is known already: boards one move or deal apart, up to the goal or a known win. */
  learn(boards: readonly Board[]): void {
    this.#remember(boards.map((board) => positionOf(this.#cards, board)).reverse());
  }

  /** `backwards` begins at the goal or at a position that is known to lead there. */
  #remember(backwards: Iterable<Position>): void {
    let left = -1;
    for (const position of backwards) {
      const key = keyOf(position);
      left = this.#toGo.get(key) ?? left + 1;
      this.#toGo.set(key, left);
    }
  }

  /** Goes each time to the known position that is nearest to the win, which cuts out detours. */
  #lineFrom(start: Position): Action[] {
    const line: Action[] = [];
    const toGo = ([, next]: Choice) => this.#toGo.get(keyOf(next)) ?? Number.POSITIVE_INFINITY;
    for (let position = start; position.runs < this.#goal; ) {
      const best = choices(position).reduce((a, b) => (toGo(b) < toGo(a) ? b : a));
      if (!this.#toGo.has(keyOf(best[1]))) throw new Error("The solver lost its line.");
      line.push(best[0]);
      position = best[1];
    }
    return line;
  }
}

function* ancestry(end: Node): Iterable<Position> {
  for (let node: Node | null = end; node; node = node.parent) yield node.position;
}

type Choice = readonly [Action, Position];

function choices(position: Position): Choice[] {
  const moves = shifts(position).map((shift): Choice => {
    const { from, count, to } = shift;
    return [{ type: "move", from, count, to }, shifted(position, shift)];
  });
  const afterDeal = dealt(position);
  return afterDeal ? [...moves, [{ type: "deal" }, afterDeal]] : moves;
}
