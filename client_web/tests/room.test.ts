import assert from "node:assert/strict";
import { test } from "node:test";
import { roomCode } from "../src/net/code";
import { placed } from "../src/net/order";
import type { Racer } from "../src/net/session";
import type { Result } from "../src/protocol";
import { dealsOf } from "../src/room/results/deals";
import { excerpt } from "../src/room/results/excerpt";
import {
  achievement,
  bestAgainstUsual,
  headline,
  margin,
  ownFinish,
  ownPlace,
  reason,
  verdict,
} from "../src/room/results/explain";
import { clock, countdown, duration, ordinal } from "../src/ui/format";

function racer(name: string, state: string, runs: number, down: number, ms: number, score = 500) {
  const counters = {
    runs,
    down,
    moves: 0,
    score,
    best: { runs, down, ms },
    rank: 0,
    start: 0,
    too_fast: false,
    usual_ms: null,
  };
  const rest = {
    place: 0,
    splits: [],
    bot: null,
    connected: true,
    ghost: false,
    done_ms: null,
    hints: 0,
    stock: 0,
    moved_on: [],
    entered_ms: 0,
  };
  return { id: name, name, state, ...counters, ...rest } satisfies Racer & Result;
}

const FIELD = [
  racer("Red", "finished", 8, 0, 200_000, 1100),
  racer("Blue", "finished", 8, 0, 200_450, 1150),
  racer("North", "resigned", 3, 20, 90_000),
  racer("South", "playing", 2, 10, 80_000),
  racer("East", "stuck", 2, 11, 50_000),
  racer("West", "playing", 2, 11, 62_300),
  racer("Green", "playing", 0, 44, 0),
  racer("Gold", "away", 0, 44, 0),
  racer("Grey", "no_show", 0, 44, 0),
];

/** With the ranks that the server would send. */
const ranked = (racers: typeof FIELD, ranks = [0, 1, 2, 3, 4, 5, 6, 6, 8]) =>
  placed(racers.map((racer, n) => ({ ...racer, rank: ranks[n] ?? n })).reverse());

const crowd = (size: number) =>
  Array.from({ length: size }, (_, n) => racer(`P${n + 1}`, "playing", 0, 40, n + 1));

test("racers go by rank, and equals share a place", () => {
  const order = ranked(FIELD);
  assert.equal(
    order.map(({ name, place }) => `${place} ${name}`).join(", "),
    "1 Red, 2 Blue, 3 North, 4 South, 5 East, 6 West, 7 Gold, 7 Green, 9 Grey",
  );
});

test("each result names the rule that parted it from its neighbour", () => {
  const results = ranked(FIELD);
  assert.deepEqual(
    results.map((_, n) => reason(results, n, "time")),
    [
      "450 ms sooner than Blue.",
      "450 ms later than Red.",
      "Did not finish.",
      "1 run fewer than North.",
      "Level on runs with South, 1 card fewer turned.",
      "Same position as East, 12.3 s later.",
      "2 runs fewer than West.",
      "Shares 7th with Gold.",
      "",
    ],
  );
});

test("by score, the slower finisher can win", () => {
  const results = ranked(FIELD, [1, 0]);
  assert.equal(headline({ results, winners: ["Blue"], no_win: null }, "North"), "Blue wins");
  assert.equal(achievement(results[0] as Result, "score"), "Finished in 3:20 with 1150 points.");
  assert.equal(reason(results, 1, "score"), "50 points fewer than Blue.");
});

test("those who did not win are told their place, and the position that earned it", () => {
  const results = ranked(FIELD);
  assert.equal(ownPlace(results, "North"), "You placed 3rd of 9.");
  assert.equal(achievement(results[2] as Result, "time"), "3 runs, with 20 cards left to turn.");
  assert.equal(ownPlace(results, "Red") + ownPlace(results, "a spectator"), "");
  const duel = results.slice(0, 2);
  assert.equal(ownPlace(duel, duel[1]?.id ?? ""), "");
});

test("the headline names only one who earns the win, and says why first place earns none", () => {
  const results = ranked(FIELD.slice(2));
  const told = (winners: string[], no_win: string | null) =>
    `${headline({ results, winners, no_win }, "North")}: ${verdict({ results, winners, no_win })}`;
  assert.equal(told([], "left"), "No winner: North placed first, but left the room.");
  assert.match(told([], "host_ended"), /^No winner: The host ended/);
  assert.match(told([], "no_progress"), /^No winner: Nobody got further/);
  assert.equal(told(["North"], null), "You win: Nobody finished, so the best position wins.");
});

test("a margin is told only for a sole winner, in runs if nobody else finished", () => {
  const told = (from: number, ...winners: string[]) =>
    margin({ results: ranked(FIELD.slice(from)), winners, no_win: null }, "time");
  assert.equal(told(0, "Red"), "By 450 ms");
  assert.equal(told(1, "Blue"), "By 5 runs");
  assert.equal(told(3, "South"), "By 1 card turned");
  assert.equal(told(4, "East"), "By 12.3 s");
  assert.equal(told(2) + told(2, "North", "South"), "");
});

test("to one who finished second, finishing is the headline and the margin names the winner", () => {
  const outcome = { results: ranked(FIELD), winners: ["Red"], no_win: null };
  assert.equal(headline(outcome, "Blue"), "Solved in 3:20");
  assert.equal(margin(outcome, "time", "Blue"), "Red won by 450 ms");
});

test("one who resigned with no runs is not told that they win", () => {
  const results = ranked([racer("Red", "resigned", 0, 30, 9), racer("Bot", "resigned", 0, 40, 9)]);
  assert.equal(headline({ results, winners: ["Red"], no_win: null }, "Red"), "You got furthest");
});

test("a finish is measured against the usual time, once there is one", () => {
  const told = (usual_ms: number | null, title = "You win") =>
    ownFinish({ ...racer("Red", "finished", 8, 0, 850_000), usual_ms }, title);
  assert.equal(told(966_000), "Solved in 14:10, 12% faster than your usual.");
  assert.equal(told(680_000), "Solved in 14:10, 25% slower than your usual.");
  assert.equal(told(851_000), "Solved in 14:10, as fast as your usual.");
  assert.equal(told(null), "Solved in 14:10.");
  assert.equal(told(851_000, "Solved in 14:10"), "As fast as your usual.");
  assert.equal(told(null, "Solved in 14:10"), "");
});

test("the best against usual are named, if there are any", () => {
  const told = (...best_against_usual: string[]) =>
    bestAgainstUsual({ results: ranked(FIELD), best_against_usual });
  assert.equal(told("Blue"), "Best against usual: Blue");
  assert.equal(told("Red", "Blue"), "Best against usual: Red and Blue");
  assert.equal(told(), "");
});

test("a rush is divided into deals where the racer moved on", () => {
  const moved_on = [
    [90_000, 8],
    [100_000, 0],
  ] as const;
  const result = { ...racer("Red", "playing", 11, 9, 280_000), moved_on, entered_ms: 5000 };
  assert.deepEqual(dealsOf(result, 300_000), [
    { runs: 8, counted: 8, from: 5000, to: 90_000 },
    { runs: 0, counted: 0, from: 90_000, to: 100_000 },
    { runs: 3, counted: 3, from: 100_000, to: 300_000 },
  ]);
});

test("a rush's deals add up to its best position, when runs were taken back after that", () => {
  const counted = (bestMs: number, kept: number[], last: number) => {
    const moved_on = kept.map((runs, n) => [100 * (n + 1), runs] as const);
    const runs = kept.reduce((sum, runs) => sum + runs, last);
    const result = { ...racer("Red", "playing", 11, 9, bestMs), moved_on, runs };
    return dealsOf(result, 300).map(({ counted }) => counted);
  };
  assert.deepEqual(counted(150, [8], 0), [8, 3]);
  assert.deepEqual(counted(150, [8, 0], 0), [8, 3, 0]);
  assert.deepEqual(counted(200, [8, 0], 0), [8, 3, 0]);
  assert.deepEqual(counted(150, [8, 0], 2), [8, 3, 0]);
});

test("a race that nobody began has no winner to explain", () => {
  const empty = { results: [], winners: [], no_win: "no_progress" };
  assert.deepEqual([headline(empty, "Red"), verdict(empty)], ["Nobody played", ""]);
});

test("one who was removed while ahead is not measured against the others", () => {
  const results = ranked([racer("Red", "playing", 0, 40, 900), racer("Blue", "removed", 3, 9, 50)]);
  assert.equal(reason(results, 0, "time"), "");
  assert.equal(reason(results, 1, "time"), "Removed, and so placed last.");
});

test("a large field shows the leaders and one's neighbours", () => {
  const shown = (you: string, rows: number) =>
    excerpt(crowd(256), you, rows)
      .map(({ id }) => id)
      .join(" ");
  assert.equal(shown("P100", 6), "P1 P2 P3 P99 P100 P101");
  assert.equal(shown("P4", 4), "P1 P3 P4 P5");
  assert.equal(shown("P3", 4), "P1 P2 P3 P4");
  assert.equal(shown("P256", 4), "P1 P2 P255 P256");
  assert.equal(shown("a spectator", 4), "P1 P2 P3 P4");
});

test("a room's code is found in any case, among spaces, or in a link", () => {
  for (const text of [
    "k7m2qx",
    " K7M 2QX\n",
    "Join: http://lan.test:8080/r/k7m2qx/watch#caster=a",
  ]) {
    assert.equal(roomCode(text), "K7M2QX");
  }
  for (const text of ["Room J3J7GR", "Sala j3j7gr · Spider Race"])
    assert.equal(roomCode(text), "J3J7GR");
  for (const text of ["", "../api", "http://lan.test/"]) assert.equal(roomCode(text), null);
});

test("times and places read as people say them", () => {
  assert.deepEqual([-5, 59_999, 3_847_000].map(clock), ["0:00", "0:59", "1:04:07"]);
  assert.deepEqual([0, 1, 60_000].map(countdown), ["0:00", "0:01", "1:00"]);
  assert.deepEqual([0, 90, 86_400].map(duration), ["0 sec", "1 min 30 sec", "1 day"]);
  assert.equal([1, 2, 3, 4, 11, 22, 113].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 22nd 113th");
});
