import assert from "node:assert/strict";
import { test } from "node:test";
import { carriedOn, lastStirred, standingAt, UNKNOWN } from "../src/net/ghosts";
import type { Ghost, PlayerProgress } from "../src/protocol";

const ann: Ghost = {
  id: "ann",
  name: "Ann",
  bot: null,
  moved_on: [],
  stocks: [
    [0, 50],
    [9500, 40],
  ],
  marks: [
    [0, 0, 44, 900],
    [5000, 0, 43, 800],
    [9000, 1, 30, 700],
  ],
};

const resigned: PlayerProgress = {
  id: "ann",
  state: "resigned",
  runs: 0,
  down: 35,
  moves: 60,
  score: 440,
  best: { runs: 1, down: 30, ms: 9000 },
  splits: [9000],
  rank: 700,
  start: 86_000,
  done_ms: 20_000,
  stock: 0,
  hints: 0,
  moved_on: [],
};

test("a ghost stands where its player stood at that time, and gives up when they did", () => {
  const at = (ms: number) => {
    const { state, runs, down, rank } = standingAt(ann, ms, 8, resigned) ?? assert.fail();
    return [state, runs, down, rank];
  };
  assert.deepEqual(at(4999), ["playing", 0, 44, 900]);
  assert.deepEqual(at(5000), ["playing", 0, 43, 800]);
  assert.deepEqual(at(19_999), ["playing", 1, 30, 700]);
  assert.deepEqual(at(20_000), ["resigned", 1, 30, 700]);
});

test("a ghost has the stock that its player had then, and follows one who is playing", () => {
  const dealt = { ...resigned, state: "playing", done_ms: null, stock: 30 };
  const ghost = carriedOn(new Map([["ann", ann]]), [dealt], 86_000 + 12_000).get("ann") ?? ann;
  const stocks = [9499, 9500, 11_999, 12_000].map((ms) => standingAt(ghost, ms, 8)?.stock);
  assert.deepEqual(stocks, [50, 40, 40, 30]);
  assert.equal(standingAt({ ...ann, stocks: [] }, 9500, 8)?.stock, UNKNOWN);
});

test("a ghost from a past race finishes on reaching the goal", () => {
  assert.equal(standingAt(ann, 8999, 1)?.state, "playing");
  assert.equal(standingAt(ann, 9000, 1)?.state, "finished");
});

test("progress carries a ghost on, once for each new best position", () => {
  const better = {
    ...resigned,
    state: "playing",
    best: { runs: 1, down: 29, ms: 9500 },
    rank: 600,
    stock: 40,
  };
  const waiting = { ...resigned, id: "bob", state: "waiting" };
  const ghosts = carriedOn(new Map([["ann", ann]]), [better, better, waiting], 0);
  assert.deepEqual([...ghosts.values()], [{ ...ann, marks: [...ann.marks, [9500, 1, 29, 600]] }]);
});

test("the ghosts' time moves only when one of them does something", () => {
  const stirred = (ms: number) =>
    lastStirred(new Map([["ann", ann]]), new Map([["ann", resigned]]), ms);
  assert.deepEqual([4999, 8000, 19_999, 60_000].map(stirred), [0, 5000, 9500, 20_000]);
});
