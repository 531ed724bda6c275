import assert from "node:assert/strict";
import { test } from "node:test";
import { opening } from "../src/game/deck";
import { actionOf, playOn } from "../src/game/replay";
import type { Action } from "../src/game/rules";
import type { Board, RaceRecord, Suits } from "../src/protocol";
import { dealOf } from "../src/replay/deals";
import { shuffle } from "../src/replay/proof";
import { dealTimes, pauses, runTimes } from "../src/replay/review/pace";
import { pathOf } from "../src/replay/review/path";
import { everyRemark, remarksOn } from "../src/replay/review/remarks";
import { findLastWin } from "../src/replay/review/turning";
import type { Track } from "../src/replay/track";
import { positionOf } from "../src/solver/position";
import type { Ask } from "../src/solver/remote";
import { EFFORT, Solver } from "../src/solver/solver";
import { stuck } from "../src/solver/stuck";
import { asking, board, boardsOf, GAMES, linesOf } from "./games";

const CARDS = shuffle("review", 2);
const START = opening(CARDS, 54);
const RUN_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";
const upTo = (effort: number) => (work: number) => work < effort;

/** Actions as "0 1 2, deal, undo", a second apart unless `times` are given. */
function trackFrom(start: Board, text: string, times?: number[], cards = CARDS): Track {
  const actions = text.split(", ").map((words): Action => {
    return actionOf(/\d/.test(words) ? [0, "move", ...words.split(" ")] : [0, words]);
  });
  const boards = playOn(cards, start, actions);
  times ??= actions.map((_, n) => 1000 * (n + 1));
  return { player: null, name: "", actions, start: 0, times, boards };
}

test("a line stops at the race's goal", () => {
  const { line } = new Solver(CARDS, 2).solve(START, upTo(1e6));
  const runs = playOn(CARDS, START, line ?? []).map((board) => board.runs);
  assert.deepEqual(runs.slice(-2), [1, 2]);
});

test("only a search that ruled out every line says that there is no win", () => {
  const cutShort = new Solver(CARDS, 8).solve(START, upTo(100));
  assert.deepEqual([cutShort.line, cutShort.proven], [null, false]);
  const blocked = board(`${RUN_TO_TWO} | AS KH | KD 5H | KD 6H${" | KC".repeat(6)}`, { stock: 0 });
  const proof = new Solver(CARDS, 1).solve(blocked, upTo(1e6));
  assert.deepEqual([proof.line, proof.proven], [null, true]);
});

test("a win that needs a suited group to be split is not ruled out", () => {
  const split = board("KS QS JS TS 9S 8S 7S | 9S 8S 7S 6S 5S 4S 3S 2S AS", { stock: 0 });
  const { line } = new Solver(CARDS, 1).solve(split, upTo(1e6));
  assert.deepEqual(line, [{ type: "move", from: 1, count: 6, to: 0 }]);
});

test("a win that the solver was told of costs no search", () => {
  const game = GAMES.find(({ runs, actions }) => runs === 8 && !actions.flat().includes("undo"));
  assert.ok(game);
  const [solver, boards] = [new Solver(game.cards, 8), boardsOf(game)];
  const start = opening(game.cards, 54);
  assert.equal(solver.solve(start, upTo(0)).line, null);
  solver.learn(boards);
  const { line } = solver.solve(start, upTo(0));
  assert.equal(playOn(game.cards, start, line ?? []).at(-1)?.runs, 8);
});

test("the short proof counts the places that there are for what must be lifted", () => {
  const lost = (drawn: string) => {
    const rest = " | KC".repeat(10 - drawn.split("|").length);
    return stuck(positionOf(CARDS, board(drawn + rest, { stock: 0 })), 1).lost;
  };
  assert.equal(lost(`${RUN_TO_TWO} | AS 5H | 6D`), false);
  assert.equal(lost(`${RUN_TO_TWO} | AS KH`), true);
  assert.equal(lost(`${RUN_TO_TWO} | AS KH | `), false);
  assert.equal(lost(`${RUN_TO_TWO} | AS KH KD | `), true);
  assert.equal(lost(`${RUN_TO_TWO} | AS 5H 5D | 6D`), true);
  assert.equal(lost(`${RUN_TO_TWO} | AS 5H 5D | 6D | 6H`), false);
});

test("the short proof calls no position lost that was then won", () => {
  const solved = ([2, 4] as const).flatMap((suits) =>
    Array.from({ length: 5 }, (_, n) => {
      const cards = shuffle(`stuck-${n}`, suits);
      const start = opening(cards, 54);
      const { line } = new Solver(cards, 8).solve(start, upTo(50_000));
      return { cards, boards: playOn(cards, start, line ?? []) };
    }),
  );
  const played = GAMES.filter(({ actions }) => !actions.flat().includes("undo")).map((game) => ({
    cards: game.cards,
    boards: boardsOf(game),
  }));
  let tried = 0;
  for (const { cards, boards } of [...solved, ...played]) {
    const reached = boards.at(-1)?.runs ?? 0;
    for (const late of boards.filter(({ stock, runs }) => stock === 0 && runs < reached)) {
      assert.equal(stuck(positionOf(cards, late), reached).lost, false);
      tried++;
    }
  }
  assert.ok(tried > 1000, String(tried));
});

/** A solver that wins wherever `wins` says so, and whose failures are proofs or not. */
const oracle =
  (wins: (board: Board, effort: number) => boolean, proven: boolean): Ask =>
  async (board, effort) =>
    wins(board, effort)
      ? { line: [{ type: "deal" }], proven: false, work: 1 }
      : { line: null, proven, work: 1 };

const lastWin = async (actions: string, ask: Ask) => {
  const found = await findLastWin(pathOf(trackFrom(START, actions)), ask, EFFORT);
  return found && [found.stop.made, found.proven];
};

test("the last win is the last visit to a won position, and a turning point if proven", async () => {
  const actions = "deal, deal, deal, undo, undo, deal, deal, deal, undo";
  assert.deepEqual(
    pathOf(trackFrom(START, actions)).map(({ made }) => made),
    [0, 5, 6, 9],
  );
  for (const proven of [true, false]) {
    const ask = oracle(({ stock }) => stock >= 40, proven);
    assert.deepEqual(await lastWin(actions, ask), [5, proven]);
  }
});

test("a position that was too hard does not hide a win after it", async () => {
  const ask = oracle(({ stock }, effort) => stock === 10 && effort > 0, false);
  assert.deepEqual(await lastWin("deal, deal, deal, deal, deal", ask), [4, false]);
});

test("the position after the last win has had the full search", async () => {
  const ask = oracle(({ stock }, effort) => stock >= 20 && effort === EFFORT, false);
  assert.deepEqual(await lastWin("deal, deal, deal, deal, deal", ask), [3, false]);
});

test("a game that could still be won at its end has lost nothing", async () => {
  assert.deepEqual(
    await lastWin(
      "deal, deal",
      oracle(() => true, true),
    ),
    [2, false],
  );
});

type Hard = { seed: string; suits: Suits; won_after: number; actions: unknown[][] };

for (const { seed, suits, won_after, actions } of linesOf<Hard>("reviews.jsonl")) {
  test(`a win that is hard to find is not taken for none, in ${seed}`, async () => {
    const cards = shuffle(seed, suits);
    const text = actions.map(([verb, ...move]) => move.join(" ") || verb).join(", ");
    const path = pathOf(trackFrom(opening(cards, 54), text, undefined, cards));
    const found = await findLastWin(path, asking(new Solver(cards, 8)), EFFORT);
    assert.ok(found && found.stop.made >= won_after);
    assert.equal(playOn(cards, found.stop.board, found.line).at(-1)?.runs, 8);
  });
}

const remarks = (drawn: string, actions: string) =>
  everyRemark(pathOf(trackFrom(board(drawn), actions))).map(
    ({ kind, stop, better }) => `${kind} at ${stop.made} in ${better.length}`,
  );

test("a deal draws a remark while a card could be turned within three moves", () => {
  assert.deepEqual(remarks("# 7H | 8S", "deal"), ["turn at 0 in 1"]);
  assert.deepEqual(remarks("# 7H JS | 8S | QD", "deal"), ["turn at 0 in 2"]);
  assert.deepEqual(remarks("# 7H | 9S", "deal"), []);
  assert.deepEqual(remarks("# 7H | 8S", "deal, undo"), []);
});

test("an off-suit move draws one only if it stood, and the suited place went unused", () => {
  assert.deepEqual(remarks("7H | 8S | 8H", "0 1 1"), ["suit at 0 in 1"]);
  assert.deepEqual(remarks("7H | 8S | 8D", "0 1 1"), []);
  assert.deepEqual(remarks("7H | 8S | 8H", "0 1 1, 1 1 2"), []);
  assert.deepEqual(remarks("7H | 8S | 8H | 7H", "0 1 1, 3 1 2"), []);
});

test("a run draws one if it was left, and not if it only waited", () => {
  assert.deepEqual(remarks(`${RUN_TO_TWO} | KD KH AS`, "deal"), ["run at 0 in 1"]);
  // Nine cards would be left, which is too few to deal on.
  assert.deepEqual(remarks(`${RUN_TO_TWO} | KH AS`, "deal"), []);
  assert.deepEqual(remarks(`${RUN_TO_TWO} | KH AS | 7H | 8H`, "2 1 3, 1 1 0"), []);
});

test("three remarks are kept, and a run outweighs the rest", () => {
  const drawn = `${RUN_TO_TWO} | KH AS | KD 7H | 8S | 8H | KD 9C | TD | TC | # 4D | 5D`;
  const path = pathOf(trackFrom(board(drawn), "2 1 3, 5 1 6, deal"));
  assert.equal(everyRemark(path).length, 4);
  assert.deepEqual(
    remarksOn(path).map(({ kind }) => kind),
    ["suit", "run", "turn"],
  );
});

test("time is counted to the deals and runs that stood, and pauses include undos", () => {
  const times = [5000, 6000, 16_000, 19_000, 19_500];
  const track = trackFrom(
    board(`8H ${RUN_TO_TWO} | KH AS`),
    "deal, undo, 1 1 0, deal, deal",
    times,
  );
  const ms = (spans: { ms: number }[]) => spans.map(({ ms }) => ms);
  assert.deepEqual(ms(dealTimes(pathOf(track))), [19_000, 500]);
  assert.deepEqual(ms(runTimes(pathOf(track))), [16_000]);
  assert.deepEqual(ms(pauses(track)), [10_000, 5000, 3000]);
});

test("a path leaves out all that came before a restart", () => {
  const path = pathOf(trackFrom(START, "deal, deal, restart, deal"));
  assert.deepEqual(
    path.map(({ made, board }) => [made, board.stock]),
    [
      [3, 50],
      [4, 40],
    ],
  );
});

test("each deal of a rush is timed from when the racer got to it, a latecomer's first too", () => {
  const actions = [
    [61_000, "deal"],
    [70_000, "next"],
    [72_000, "deal"],
  ];
  const best = { runs: 0, down: 44, ms: 0 };
  const late = { actions, runs: 0, best, entered_ms: 60_000, moved_on: [[70_000, 0]] };
  const rush = { settings: { rush: true, suits: 1 }, players: [late], ended: { ms: 90_000 } };
  assert.deepEqual(
    [1, 2, 3].map((deal) => dealOf(rush as unknown as RaceRecord, deal).players[0]?.actions),
    [[[1000, "deal"]], [[2000, "deal"]], undefined],
  );
});
