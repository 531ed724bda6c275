import assert from "node:assert/strict";
import { test } from "node:test";
import { dayIn, monthAfter, monthBefore, weeksOf } from "../src/attempt/dates";
import { type Bin, bins } from "../src/today/bins";

const drawn = (bars: Bin[]) =>
  bars.map(({ from, to, count, mine }) => `${from}-${to}: ${count}${mine ? " you" : ""}`);
const result = (state: string, runs: number, ms: number) => ({
  state,
  best: { runs, down: 0, ms },
});

test("a month is covered by whole weeks, from the reader's first day of the week", () => {
  const ends = (weeks: string[][]) => [weeks.length, weeks[0]?.[0], weeks.at(-1)?.at(-1)];
  assert.deepEqual(ends(weeksOf("2027-02", 1)), [4, "2027-02-01", "2027-02-28"]);
  assert.deepEqual(ends(weeksOf("2027-01", 7)), [6, "2026-12-27", "2027-02-06"]);
  assert.deepEqual([monthBefore("2027-01"), monthAfter("2027-02")], ["2026-12", "2027-03"]);
});

test("a moment has its zone's date, or UTC's in a zone that is not known", () => {
  const at = Date.UTC(2027, 0, 1, 3);
  assert.equal(dayIn("America/Los_Angeles", at), "2026-12-31");
  assert.equal(dayIn("Mars/Olympus", at), "2027-01-01");
});

test("the chart has at most six bars of times, and loses nobody", () => {
  const spread = { minutes: Array.from({ length: 60 }, () => 1), runs: [] };
  const { solved, unsolved } = bins(spread, result("finished", 8, 600_000));
  assert.deepEqual(drawn(solved.slice(0, 2)), ["0-10: 10", "10-20: 10 you"]);
  assert.deepEqual([solved.length, unsolved.length], [6, 0]);
});

test("the chart has the viewer even when its counts are older than their result", () => {
  const spread = { minutes: [0, 0, 0, 2], runs: [1, 2, 0, 0, 0, 0, 0, 0] };
  const { solved, unsolved } = bins(spread, result("resigned", 5, 9000));
  assert.deepEqual(drawn(solved), ["3-4: 2"]);
  assert.deepEqual(drawn(unsolved), ["4-6: 1 you", "2-4: 0", "0-2: 3"]);
});
