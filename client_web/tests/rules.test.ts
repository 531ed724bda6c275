import assert from "node:assert/strict";
import { test } from "node:test";
import { UNKNOWN } from "../src/game/cards";
import { opening } from "../src/game/deck";
import { after, whyNot } from "../src/game/game";
import { actionOf, replay } from "../src/game/replay";
import { advance, legalMoves, tapMove, whyNotDeal, whyNotMove } from "../src/game/rules";
import { board, boardsOf, draw, GAMES, timed } from "./games";

const { cards } = GAMES[0] ?? assert.fail("There are no games.");

for (const [number, game] of GAMES.entries()) {
  test(`game ${number} has the recorded positions and ending`, () => {
    const boards = boardsOf(game);
    for (const position of game.positions) {
      const now = boards[position.step] ?? assert.fail();
      const legal = legalMoves(now).map(({ from, count, to }) => [from, count, to]);
      assert.deepEqual(legal.sort(), [...position.legal].sort());
      assert.equal(whyNotDeal(now) === null, position.can_deal);
      if (!position.face_down) continue;
      assert.deepEqual(
        [now.columns.map(({ down }) => down), now.stock, now.runs],
        [position.face_down, position.stock_left, position.runs],
      );
    }
    const last = boards.at(-1) ?? assert.fail();
    assert.equal(last.runs, game.runs);
    assert.equal(last.score, 500 - game.actions.length + 100 * game.runs);
    assert.deepEqual(
      last.columns.map(({ down, up }) => [down, up]),
      last.columns.map(({ index, down }) => [down, game.final_columns[index]?.slice(down)]),
    );
  });
}

test("without the deck, every action is foreseen but for the cards that it shows", () => {
  for (const game of GAMES) {
    const boards = boardsOf(game);
    for (const [step, action] of timed(game.actions).map(actionOf).entries()) {
      const [before, real] = [boards[step], boards[step + 1]];
      assert.ok(before && real && (action.type === "move" || action.type === "deal"));
      // Nobody can foresee that a dealt card will complete a run.
      if (action.type === "deal" && real.runs > before.runs) continue;
      const foreseen = advance(before, action);
      const filledIn = foreseen.columns.map((column) => ({
        ...column,
        up: column.up.map((card, n) =>
          card === UNKNOWN ? real.columns[column.index]?.up[n] : card,
        ),
      }));
      assert.deepEqual({ ...foreseen, columns: filledIn, can_undo: true }, real);
    }
  }
});

test("undoing a whole game passes back through every position, at a point each", () => {
  for (const game of GAMES) {
    const length = game.actions.length;
    const undos = game.actions.map(() => ["undo"]);
    const boards = replay(game.cards, 54, timed([...game.actions, ...undos]));
    for (let back = 1; back <= length; back++) {
      const earlier = boards[length - back] ?? assert.fail();
      const cost = 2 * back;
      assert.deepEqual(boards[length + back], {
        ...earlier,
        moves: earlier.moves + cost,
        score: earlier.score - cost,
      });
    }
  }
});

test("on layout 50 the sixth deal covers the first four columns", () => {
  let now = opening(cards, 50);
  assert.ok(now.columns.every(({ down }) => down === 4));
  for (let deals = 0; deals < 6; deals++) now = advance(now, { type: "deal" }, cards);
  assert.deepEqual(
    now.columns.map(({ up }) => up.length),
    [7, 7, 7, 7, 6, 6, 6, 6, 6, 6],
  );
  assert.deepEqual(
    now.columns.slice(0, 4).map(({ up }) => up.at(-1)),
    cards.slice(100),
  );
  assert.equal(now.stock, 0);
});

test("a replay names its first illegal action", () => {
  assert.throws(() => replay(cards, 54, timed([["deal"], ["move", 0, 9, 1]])), /Action 2/);
  assert.throws(() => replay(cards, 54, timed([["undo"]])), /nothing to undo/);
  assert.throws(() => replay(cards, 54, timed([["move", 0, 1, 10]])), /no such column/);
  assert.throws(() => replay(cards, 54, timed([["cheat"]])), /Unknown action/);
});

test("a completed run leaves, and the card beneath it turns", () => {
  const before = board("# KH QH JH TH 9H 8H 7H 6H 5H 4H 3H | 2H AH");
  const next = advance(before, { type: "move", from: 1, count: 2, to: 0 });
  assert.equal(draw(next, 2), "?? | ");
  assert.deepEqual([next.completed, next.score], ["H", 599]);
});

for (const [text, count, reason] of [
  ["9S 8H 7S | TD", 3, /one suit/],
  ["KS | QS", 1, /king goes only into an empty column/],
  ["5S | AS", 1, /Nothing goes on an ace/],
  ["7S | 9S", 1, /The 7 goes only on an 8/],
  ["# 7S | 8S", 2, /no face-up card/],
  ["?? | ", 1, /still turning/],
  ["7S | ??", 1, /still turning/],
] as const) {
  test(`moving ${count} in "${text}" is refused with its reason`, () => {
    assert.match(whyNotMove(board(text), { from: 0, count }, 1)?.message ?? "", reason);
  });
}

test("a refused deal points at the empty columns, or says that it is a dead end", () => {
  assert.deepEqual(whyNotDeal(board("# # 5S | | 4S | "))?.columns, [1, 3]);
  assert.match(whyNotDeal(board("# 5S | "))?.message ?? "", /Fill every empty column/);
  assert.match(whyNotDeal(board("5S | "))?.message ?? "", /dead end/);
  assert.match(whyNotDeal(board("5S", { stock: 0 }))?.message ?? "", /used up/);
});

for (const [rule, text, expected] of [
  ["prefers the same suit", "# 7S | | 8H | 8S", 3],
  ["prefers any card to an empty column", "# 7S | | 8H", 2],
  ["prefers the longest suited run", "# 7S | 8S | TS 9S 8S | 9S 8S", 2],
  ["takes the leftmost of equal runs", "# 7S | 9H 8S | 8S", 1],
  ["does not count a run that it would not continue", "# 7S | 8H | TD 9D 8D", 1],
  ["falls back on the leftmost empty column", "# 7S | 2S | | ", 2],
  ["moves a whole column onto a card", "7S | | 8H", 2],
  ["never moves a whole column into an empty one", "7S | ", /needs an 8/],
  ["says what a king lacks", "# KS", /needs an empty column/],
] as const) {
  test(`a tap ${rule}`, () => {
    const outcome = tapMove(board(text), { from: 0, count: 1 });
    if (typeof expected === "number")
      assert.deepEqual(outcome, { type: "move", from: 0, count: 1, to: expected });
    else assert.match("message" in outcome ? outcome.message : "", expected);
  });
}

test("safe undo takes back a quiet move, but not a turned card or a deal", () => {
  const start = { board: board("9H 7S | 8S | # 7H"), previous: null };
  const quiet = { type: "move", from: 0, count: 1, to: 1 } as const;
  const refusalAfter = (...[action, rule]: [Parameters<typeof after>[1], "safe" | "off"]) =>
    whyNot(after(start, action, rule)?.board ?? assert.fail(), { type: "undo" }, rule)?.message;
  assert.equal(refusalAfter(quiet, "safe"), undefined);
  assert.match(refusalAfter({ ...quiet, from: 2 }, "safe") ?? "", /turned card or a deal/);
  assert.match(refusalAfter({ type: "deal" }, "safe") ?? "", /turned card or a deal/);
  assert.match(refusalAfter(quiet, "off") ?? "", /Undo is off/);
});
