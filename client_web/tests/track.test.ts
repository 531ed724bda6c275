import assert from "node:assert/strict";
import { test } from "node:test";
import { placed } from "../src/net/order";
import type { Racer } from "../src/net/session";
import { climber, leadingHalf } from "../src/projector/round";
import type { Standing } from "../src/protocol";
import { isClose, news, overtake } from "../src/room/race/news";
import { courseFor, type Rules, reach } from "../src/watch/course";
import { gap } from "../src/watch/standing";
import { continued, gaining, headline, moments, type Story } from "../src/watch/story";

const RACE: Rules = { layout: 54, rank_by: "time", rush: false, target_runs: 8 };
const RUSH = { ...RACE, rush: true };

type Entry = [name: string, runs: number, down: number, ms?: number, more?: Partial<Racer>];

/** Racers in the order that the server would rank them. */
function field(...entries: Entry[]): Racer[] {
  return placed(
    entries.map(([name, runs, down, ms = 0, more]) => ({
      ...{ id: name, name, runs, down, best: { runs, down, ms }, state: "playing" },
      ...{ rank: (down - 64 * runs) * 1e7 + ms, splits: [], moved_on: [], stock: 50, moves: 0 },
      ...{
        score: 1100,
        hints: 0,
        start: 0,
        done_ms: null,
        bot: null,
        connected: true,
        ghost: false,
      },
      ...more,
    })),
  );
}

test("a better position is always further along the track, in a race and in a rush", () => {
  for (const [rules, most] of [[RACE, 8] as const, [RUSH, 40] as const]) {
    const all = Array.from({ length: most * 45 }, (_, n) => ({
      runs: Math.floor(n / 45),
      down: 44 - (n % 45),
    }));
    const spots = all.map((position) => courseFor(all, rules).along(reach(position, rules)));
    assert.equal(spots[0], 0);
    assert.ok(spots.every((at, n) => at > (spots[n - 1] ?? -1) && at < 1));
  }
});

test("a rush's track grows with the leader, and leaves behind what all have passed", () => {
  const gates = (...runs: number[]) =>
    courseFor(
      runs.map((runs) => ({ runs, down: 44 })),
      RUSH,
    ).gates;
  assert.deepEqual(gates(0, 1), [1, 2]);
  assert.deepEqual(gates(21, 22), [19, 20, 21, 22, 23, 24]);
  assert.deepEqual(gates(0, 300), [32, 64, 96, 128, 160, 192, 224, 256, 288]);
});

test("a gap is in runs, then in cards, and then only time parts the two", () => {
  const order = field(["A", 2, 40], ["B", 1, 27], ["You", 1, 30, 5], ["C", 1, 30, 9], ["D", 0, 3]);
  assert.deepEqual(
    order.map((racer) => gap(racer, order[2] as Racer)),
    ["1 run ahead", "3 cards ahead", "level", "just behind", "1 run behind"],
  );
});

test("a change of lead comes before a change of one's own place", () => {
  const before = field(["Red", 0, 30], ["You", 0, 35], ["Blue", 0, 40], ["Gold", 0, 41]);
  const told = (you: number, blue: number, gold = 41) =>
    overtake(
      before,
      field(["Red", 0, 30], ["You", 0, you], ["Blue", 0, blue], ["Gold", 0, gold]),
      "You",
    )?.text;
  assert.equal(told(29, 40), "You take the lead");
  assert.equal(told(35, 29), "Blue takes the lead");
  assert.equal(told(35, 34), "Blue passes you");
  assert.equal(told(34, 39, 38), undefined);
});

test("nobody takes the lead from a ghost that leaves with one's attempt", () => {
  const after = field(["Red", 0, 30], ["You", 0, 35, 0, { state: "resigned" }]);
  const before = field(["Past", 1, 20, 0, { ghost: true }], ["Red", 0, 30], ["You", 0, 35]);
  assert.equal(overtake(before, after, "You"), undefined);
});

test("a rival's last run is urgent, but a rush has none", () => {
  const told = (rules: Rules) => news(field(["Red", 6, 0]), field(["Red", 7, 0]), "You", rules);
  assert.deepEqual([told(RACE)?.text, told(RACE)?.urgent], ["Red needs one more run", true]);
  assert.deepEqual([told(RUSH)?.text, told(RUSH)?.minor], ["Red completed run 7", true]);
});

test("a finish is close when two need one run, or a rush ends with a run between them", () => {
  const two = (first: number, second: number) => field(["Red", first, 0], ["Blue", second, 1]);
  assert.deepEqual(
    [two(7, 7), two(7, 6)].map((order) => isClose(order, RACE, 1e6)),
    [true, false],
  );
  assert.deepEqual(
    [30_000, 31_000].map((left) => isClose(two(12, 11), RUSH, left)),
    [true, false],
  );
  assert.equal(isClose(two(12, 10), RUSH, 1000), false);
});

test("in a race by score, the news of a finish gives no place that may yet be lost", () => {
  const [before, after] = [
    field(["Red", 7, 0]),
    field(["Red", 8, 0, 200_000, { state: "finished" }]),
  ];
  const told = (rank_by: Rules["rank_by"]) =>
    news(before, after, "Blue", { ...RACE, rank_by })?.text;
  assert.equal(told("time"), "Red finished 1st in 3:20");
  assert.equal(told("score"), "Red finished with 1100 points");
});

test("in a large field only leaders and neighbours make news, and never oneself", () => {
  const before = field(...Array.from({ length: 256 }, (_, n): Entry => [`P${n + 1}`, 0, 40, n]));
  const runBy = (id: string) => {
    const after = before.map((racer) =>
      racer.id === id ? { ...racer, best: { ...racer.best, runs: 1 } } : racer,
    );
    return news(before, after, "P100", RACE)?.text;
  };
  assert.deepEqual(["P2", "P101", "P50", "P100"].map(runBy), [
    "P2 completed run 1",
    "P101 completed run 1",
    undefined,
    undefined,
  ]);
});

test("the feed tells a lead only if it was held, and says who is gaining", () => {
  const orders = [
    field(["Red", 0, 43, 1000], ["Blue", 0, 44]),
    field(["Red", 0, 43, 1000], ["Blue", 0, 42, 20_000]),
    field(["Red", 1, 30, 21_000, { splits: [21_000] }], ["Blue", 0, 42, 20_000]),
    field(
      ["Red", 1, 30, 21_000, { splits: [21_000] }],
      ["Blue", 0, 35, 90_000, { moved_on: [[95_000, 0]] }],
    ),
  ];
  const opening: Story = { since: 0, trails: new Map(), leads: [] };
  const story = orders.reduce((told, order) => continued(told, order, RUSH), opening);
  const now = orders[3] as Racer[];
  assert.deepEqual(
    moments(story, now, RUSH, 100_000).map(({ text }) => text),
    ["Blue moves on to deal 2", "Red is first to run 1", "Red takes the lead"],
  );
  assert.equal(headline(now), "Red leads by 1 run");
  assert.equal(gaining(story, now, 100_000), "Blue is gaining on Red");
});

test("one who arrives late sees the lead from when it was certain, and is not told it as news", () => {
  const order = field(["Red", 0, 40, 8000], ["Blue", 0, 43, 9000]);
  const story = continued({ since: 60_000, trails: new Map(), leads: [] }, order, RACE);
  assert.deepEqual(story.leads, [{ id: "Red", ms: 8000 }]);
  assert.deepEqual(moments(story, order, RACE, 100_000), []);
});

test("the leading half never names those who share last place, unless all are level", () => {
  const half = (...places: number[]) => leadingHalf(places.map((place) => ({ place }))).length;
  assert.deepEqual([half(1, 2, 3, 4, 5), half(1, 2, 2, 2, 2, 2), half(1, 1, 1)], [3, 1, 3]);
});

test("the biggest climber has passed most of those who had more points before the round", () => {
  const table = (...lines: number[][]) =>
    lines.map((rounds, n) => {
      const points = rounds.reduce((a, b) => a + b);
      return { name: `P${n + 1}`, place: n + 1, points, rounds } as unknown as Standing;
    });
  assert.deepEqual(climber(table([3, 3], [0, 5], [2, 1], [1, 0])), { name: "P2", passed: 2 });
  assert.equal(climber(table([3], [2], [1])), undefined);
});
