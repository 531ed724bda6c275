import assert from "node:assert/strict";
import { test } from "node:test";
import type { Match } from "../src/protocol";
import { matchScore, points, someOf, stageName } from "../src/tournament/describe";
import { columns, FINALS, sectionCount, sectionOf, seedsOf } from "../src/tournament/sections";
import { toCalendar } from "../src/ui/sharing/calendar";
import { toCsv } from "../src/ui/sharing/csv";

const UNPLAYED = { wins: [0, 0], winner: null, decided_by: null, races: [] } as const;

function emptyBracket(stages: number): Match[] {
  return Array.from({ length: stages }, (_, stage) =>
    Array.from(
      { length: 2 ** (stages - stage - 1) },
      (_, slot): Match => ({ ...UNPLAYED, stage, slot, players: [null, null] }),
    ),
  ).flat();
}

test("every match of a bracket of 2 to 256 is drawn in the section that it is filed under", () => {
  for (let stages = 1; stages <= 8; stages++) {
    const bracket = emptyBracket(stages);
    for (const match of bracket) {
      const section = sectionOf(bracket, match);
      assert.ok(section === FINALS || section < sectionCount(bracket));
      const drawn = columns(bracket, section);
      assert.ok(drawn.flat().includes(match));
      const sizes = drawn.map((column) => column.length);
      assert.deepEqual(sizes, [8, 4, 2, 1].slice(-stages));
    }
  }
});

test("seeds are read off the first stage's draw", () => {
  const draw = [
    ["a", null],
    ["d", "e"],
    ["b", null],
    ["c", null],
  ] as const;
  const seeds = seedsOf(draw.map((players, slot) => ({ ...UNPLAYED, stage: 0, slot, players })));
  assert.deepEqual(
    [..."abcde"].map((id) => seeds.get(id)),
    [1, 2, 3, 4, 5],
  );
});

test("stages are named from the final backward", () => {
  const names = [0, 4, 5, 6, 7].map((stage) => stageName(emptyBracket(8), stage));
  assert.deepEqual(names, ["Last 256", "Last 16", "Quarter-finals", "Semi-finals", "Final"]);
});

test("a match's score is told from the player's own side", () => {
  const bracket: Match[] = [
    { ...UNPLAYED, stage: 0, slot: 0, players: ["a", "b"], wins: [0, 1], races: [1] },
  ];
  assert.equal(matchScore(bracket, "a"), "You trail 0–1");
  assert.equal(matchScore(bracket, "b"), "You lead 1–0");
});

test("points are written in halves", () => {
  assert.deepEqual([0, 0.5, 12.5, -0.5, -2].map(points), ["0", "½", "12½", "−½", "−2"]);
});

test("a long list of names is cut short", () => {
  const lists = ["a", "ab", "abc", "abcd"].map((names) => someOf([...names], 3));
  assert.deepEqual(lists, ["a", "a and b", "a, b, and c", "a, b, and 2 more"]);
});

test("a sheet keeps names as text", () => {
  const sheet = toCsv([["=1+1", '"Red", Café'], ["-North"], ["@x", "+y"]], ",");
  assert.equal(toCsv([["a;=1+1;", "b, -2"]], ";"), `\uFEFF"a;'=1+1;";"b,' -2"\r\n`);
  assert.equal(sheet, `\uFEFF"'=1+1","""Red"", Café"\r\n"'-North"\r\n"'@x","'+y"\r\n`);
});

test("a calendar entry keeps its title as text, in lines of at most 75 bytes", () => {
  const title = `Cup; A, B\\\r\nEND:VEVENT ${"🕷é".repeat(30)}`;
  const at = Date.UTC(2027, 0, 2, 3, 4, 5, 678);
  const file = toCalendar({ id: "ROOM-1", at, title, link: "https://race.test/r/ROOM" }, 0);
  for (const line of file.split("\r\n")) {
    assert.ok(Buffer.byteLength(line) <= 75);
    assert.equal(Buffer.from(line).toString(), line, "no character is split");
  }
  const lines = file.replaceAll("\r\n ", "").split("\r\n");
  assert.ok(lines.includes(String.raw`SUMMARY:Cup\; A\, B\\\nEND:VEVENT ` + "🕷é".repeat(30)));
  assert.ok(lines.includes("DTSTART:20270102T030405Z"));
  assert.equal(lines.filter((line) => line === "END:VEVENT").length, 1);
});
