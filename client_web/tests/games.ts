/** The games that the engine is checked against too, and boards drawn as text. */

import { readFileSync } from "node:fs";
import { replay } from "../src/game/replay";
import type { Board } from "../src/protocol";
import type { Ask } from "../src/solver/remote";
import type { Solver } from "../src/solver/solver";

export interface Case {
  cards: string[];
  actions: unknown[][];
  runs: number;
  final_columns: string[][];
  positions: {
    step: number;
    legal: number[][];
    can_deal: boolean;
    face_down?: number[];
    stock_left?: number;
    runs?: number;
  }[];
}

export const linesOf = <Line>(name: string): Line[] =>
  readFileSync(new URL(`../../tests/data/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const GAMES = linesOf<Case>("games.jsonl");

/** Asks a solver on this thread. */
export const asking =
  (solver: Solver): Ask =>
  async (board, effort) =>
    solver.solve(board, (work) => work < effort);

export const timed = (actions: unknown[][]) => actions.map((action) => [0, ...action]);

export const boardsOf = (game: Case): Board[] => replay(game.cards, 54, timed(game.actions));

/** Columns apart at the bars, with "#" for a face-down card. Those left out hold a lone ace. */
export function board(text: string, more: Partial<Board> = {}): Board {
  const drawn = text.split("|");
  const columns = Array.from({ length: 10 }, (_, index) => {
    const cards = (drawn[index] ?? "AC").match(/\S+/g) ?? [];
    const up = cards.filter((card) => card !== "#");
    return { index, down: cards.length - up.length, up };
  });
  return {
    columns,
    stock: 50,
    runs: 0,
    moves: 0,
    score: 500,
    completed: "",
    can_undo: false,
    ...more,
  };
}

/** The first columns of a board, as `board` takes them. */
export const draw = (shown: Board | null, columns: number): string =>
  (shown?.columns ?? [])
    .slice(0, columns)
    .map(({ down, up }) => [...Array(down).fill("#"), ...up].join(" "))
    .join(" | ");

/** A repeatable stand-in for Math.random. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
