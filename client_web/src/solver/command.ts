/** `make solve`: a deal on each line of standard input, and an answer on each line of the output. */

import { createInterface } from "node:readline";
import { DECK, opening, RANKS } from "../game/deck";
import { Solver } from "./solver";

const LIMIT_MS = 10_000;
const RUNS = DECK / RANKS.length;

function isDeck(cards: unknown): cards is string[] {
  if (!Array.isArray(cards) || cards.length !== DECK) return false;
  const copies = (name: string) => cards.filter((card) => card === name).length;
  const inWholeRuns = (suit: string) =>
    RANKS.length * Math.min(...[...RANKS].map((rank) => copies(rank + suit)));
  return [..."SHDC"].reduce((sum, suit) => sum + inWholeRuns(suit), 0) === DECK;
}

function answer(text: string) {
  const { cards, layout } = JSON.parse(text) ?? {};
  if (!isDeck(cards)) throw new Error('"cards" must be the 104 cards of eight runs, such as "TS".');
  if (layout !== 50 && layout !== 54) throw new Error('"layout" must be 50 or 54.');
  const started = performance.now();
  const inTime = () => performance.now() - started < LIMIT_MS;
  const { line } = new Solver(cards, RUNS).solve(opening(cards, layout), inTime);
  return {
    actions:
      line?.map((a) => (a.type === "move" ? [a.type, a.from, a.count, a.to] : [a.type])) ?? null,
    ms: Math.round(performance.now() - started),
  };
}

let number = 0;
for await (const text of createInterface({ input: process.stdin })) {
  number++;
  if (!text.trim()) continue;
  try {
    console.log(JSON.stringify(answer(text)));
  } catch (fault) {
    // A bad line is answered too, so that answers stay in step with their deals.
    const error = `Line ${number}: ${(fault as Error).message}`;
    console.error(error);
    console.log(JSON.stringify({ actions: null, ms: 0, error }));
    process.exitCode = 1;
  }
}
