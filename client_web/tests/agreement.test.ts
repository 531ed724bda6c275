/** The review and practice ask one solver, and must never contradict each other. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Board, RaceRecord, RecordedPlayer } from "../src/protocol";
import { Review } from "../src/replay/review/review";
import { trackOf } from "../src/replay/track";
import type { Question, Report } from "../src/solver/remote";
import { EFFORT, Solver } from "../src/solver/solver";
import { GAMES, timed } from "./games";

const GAME = GAMES.find(({ runs, actions }) => runs === 8 && !actions.flat().includes("undo"));
assert.ok(GAME);
const { cards, actions } = GAME;

/** Reviews so many of a won game's actions. The solver searches only where `searches` lets it. */
function reviewOf(made: number, searches: (board: Board) => boolean) {
  class Worker {
    readonly #solver = new Solver(cards, 8);
    onmessage = (_: { data: Report }) => {};
    terminate() {}
    postMessage({ board, effort, wins }: Question) {
      for (const win of wins) this.#solver.learn(win);
      const verdict = this.#solver.solve(board, (work) => searches(board) && work < effort);
      this.onmessage({ data: { more: verdict.work, verdict } });
    }
  }
  Object.assign(globalThis, { Worker, SOLVER_URL: "" });
  const runs = made < actions.length ? 0 : 8;
  const player = { runs, actions: timed(actions.slice(0, made)) } as unknown as RecordedPlayer;
  const record = { cards, settings: { layout: 54, target_runs: 8 }, players: [player] };
  const review = new Review(record as unknown as RaceRecord);
  const racer = trackOf(review.record, player);
  const practise = async (from: number) => {
    review.lend(racer);
    return (await review.solver.ask(racer.boards[from] as Board, EFFORT)).line !== null;
  };
  return { review, racer, practise };
}

const searched = () => new Promise(setImmediate);

test("practice has a win wherever the review says that there was one", async () => {
  const { review, racer, practise } = reviewOf(20, ({ moves }) => moves === 20);
  review.open(racer);
  await searched();
  assert.equal(review.lastWin.value?.at.made, 20);
  assert.ok(review.deal.value?.line);
  assert.ok(await practise(7));
});

test("practice has a win all along a finisher's game", async () => {
  assert.ok(await reviewOf(actions.length, () => false).practise(7));
});

test("a win that practice finds moves the review's last", async () => {
  let practising = false;
  const { review, racer, practise } = reviewOf(20, ({ moves }) => practising || moves === 0);
  review.open(racer);
  await searched();
  assert.ok((review.lastWin.value?.at.made ?? 20) < 17);
  practising = true;
  assert.ok(await practise(17));
  practising = false;
  review.resume();
  await searched();
  assert.ok((review.lastWin.value?.at.made ?? 0) >= 17);
});
