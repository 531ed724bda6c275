import assert from "node:assert/strict";
import { test } from "node:test";
import { DEFAULT_SETTINGS } from "../src/protocol";
import { configuring, presetOf, timed, withPreset } from "../src/room/settings/presets";
import { longest, proposal } from "../src/tournament/plan";

test("forty minutes hold three ten-minute rushes, with their countdowns and two breaks", () => {
  const plan = proposal(DEFAULT_SETTINGS, 40 * 60);
  assert.deepEqual([plan.rush, plan.rounds, plan.time_limit], [true, 3, 600]);
  assert.equal(longest(plan), 3 * 605 + 2 * 60);
});

test("whatever time there is, the proposal fits it and fills half", () => {
  for (const minutes of [10, 15, 20, 30, 40, 45, 60, 90, 4 * 1440, 7 * 1440]) {
    const share = longest(proposal(DEFAULT_SETTINGS, minutes * 60)) / (minutes * 60);
    assert.ok(share >= 0.5 && share <= 1, `${minutes}: ${share}`);
  }
});

test("a knockout lasts as long as its stages, each raced to the last game", () => {
  const cup = { ...DEFAULT_SETTINGS, format: "knockout", best_of: 3, round_break: 30 } as const;
  assert.equal(longest(cup, 5), 9 * 1205 + 8 * 30);
  assert.equal(longest({ ...cup, format: "series", rounds: 2, cut: 2 }), 5 * 1205 + 4 * 30);
});

test("Quick and Classic stay what they are as a challenge or a daily deal", () => {
  for (const preset of ["quick", "classic"] as const) {
    for (const timing of ["live", "challenge", "daily"] as const) {
      assert.equal(presetOf(timed(withPreset(DEFAULT_SETTINGS, preset), timing)), preset);
    }
  }
});

test("a time limit that the form shows is sent with a change that would reset it", () => {
  const rush = configuring(DEFAULT_SETTINGS, { ...DEFAULT_SETTINGS, rush: true });
  assert.deepEqual(rush?.settings, { rush: true, time_limit: 1200 });
});

test("no rule that only Custom shows outlasts the choice of Classic", () => {
  const custom = withPreset({ ...DEFAULT_SETTINGS, watch: "live", countdown: 60 }, "custom");
  assert.deepEqual(configuring(DEFAULT_SETTINGS, custom)?.settings, {
    watch: "live",
    countdown: 60,
  });
  assert.deepEqual(withPreset({ ...custom, seed: "known" }, "classic"), DEFAULT_SETTINGS);
});
