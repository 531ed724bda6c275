import assert from "node:assert/strict";
import { test } from "node:test";
import { actionOf } from "../src/game/replay";
import type { Column } from "../src/protocol";
import { columnX, fan, isSqueezed, measure, stack, steps } from "../src/table/layout";
import { dropColumn } from "../src/table/pointer";
import { RUNS, STOCK, spots, track } from "../src/table/track";
import { board, boardsOf, GAMES, timed } from "./games";

function geometryOf(width: number, height: number) {
  const area = { x: 0, y: 0, width, height };
  return measure({ columns: area, runs: area, stock: area }, false);
}

const columnOf = (text: string): Column => board(text).columns[0] ?? assert.fail();
const RUN = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";
const SIZES = [
  [120, 80],
  [356, 420],
  [730, 320],
  [750, 760],
  [1040, 580],
  [1560, 860],
] as const;

test("every column of every game fits at every size, and fans out readably", () => {
  const columns = GAMES.flatMap(boardsOf).flatMap((shown) =>
    shown.columns.filter(({ up }) => up.length > 8),
  );
  const tallest = columnOf(`# # # # # ${"2S 9H ".repeat(25)}`);
  for (const [width, height] of SIZES) {
    const geometry = geometryOf(width, height);
    for (const column of [...columns, tallest, { ...tallest, index: 9 }]) {
      const fanned = fan(geometry, column).slice(column.down);
      for (const { x, y } of [...stack(geometry, column), ...fanned]) {
        assert.ok(x >= 0 && x + geometry.cardWidth <= width + 1);
        assert.ok(y >= 0 && y + geometry.cardHeight <= height + 1);
      }
      for (const [n, { x, y }] of fanned.entries()) {
        const next = fanned[n + 1];
        if (next?.x === x) assert.ok(next.y - y >= geometry.readable - 1);
      }
    }
  }
});

test("a column that cannot fit squeezes the insides of its suited runs first", () => {
  const geometry = geometryOf(1040, 580);
  const column = columnOf(`# # 4H 9H ${RUN} 7H JH 3H`);
  const faceUp = steps(geometry, column).slice(column.down);
  const squeezed = column.up.filter((_, n) => (faceUp[n] ?? Infinity) < geometry.readable - 0.01);
  assert.equal(squeezed.join(" "), "QS JS TS 9S 8S 7S 6S 5S 4S 3S");
  assert.ok(isSqueezed(geometry, column));
  assert.ok(!isSqueezed(geometry, columnOf(`# # ${RUN}`)));
});

test("a drop goes to a legal column in reach, else to the nearest, else back", () => {
  const geometry = geometryOf(1000, 600);
  const shown = board("# 7S | 2S | 8S | 2S | 2S | 8H");
  const dropAt = (columns: number, y = 200) => {
    const card = { x: columnX(geometry, 0) + columns * geometry.pitch, y };
    const pointer = { x: card.x + geometry.cardWidth / 2, y };
    return dropColumn(geometry, shown, { from: 0, count: 1 }, card, pointer);
  };
  assert.deepEqual(
    [0.4, 1, 1.3, 2.7, 3.1, 4.3, 12].map((at) => dropAt(at)),
    [0, 1, 2, 2, 3, 5, 0],
  );
  assert.equal(dropAt(2, 700), 0);
});

test("across one action, only the cards that it moves change piles", () => {
  for (const game of GAMES) {
    const boards = boardsOf(game);
    for (const [step, action] of timed(game.actions).map(actionOf).entries()) {
      const [earlier, later] = [boards[step], boards[step + 1]];
      assert.ok(earlier && later);
      for (const [before, after] of [
        [spots(earlier), spots(later)],
        [spots(later), spots(earlier)],
      ] as const) {
        const journeys = track(before, after)
          .map((index, n) => [before[index ?? -1]?.pile, after[n]?.pile])
          .filter(([from, to]) => from !== to);
        if (later.runs > earlier.runs) {
          assert.equal(
            journeys.filter((ends) => ends.includes(RUNS)).length,
            13 * (later.runs - earlier.runs),
          );
        } else if (action.type === "move") {
          const ends = [action.from, action.to].sort();
          assert.deepEqual(
            journeys.map((journey) => journey.sort()),
            Array(action.count).fill(ends),
          );
        } else {
          assert.deepEqual(
            journeys.map((ends) => ends.includes(STOCK)),
            Array(10).fill(true),
          );
        }
      }
    }
  }
});

test("across any jump, each of the 104 nodes is used once", () => {
  for (const boards of GAMES.map(boardsOf)) {
    for (const [n, shown] of boards.entries()) {
      const other = boards[(n * 37) % boards.length] ?? assert.fail();
      const found = track(spots(shown), spots(other));
      assert.deepEqual(new Set(found), new Set(Array(104).keys()));
    }
  }
});
