/** How long an event can last, and one that fits the time that there is. */

import { t } from "@lingui/core/macro";
import type { Settings } from "../protocol";
import { cutOf, formatOf } from "../room/formats";
import { DAY } from "../room/settings/describe";
import { usualLimit, withPreset } from "../room/settings/presets";
import { duration } from "../ui/format";

const A_CLASS = 32;
const BREAK = 60;
/** With less time than this, the rushes are quick ones. */
const TWO_LONG_ROUNDS = 30 * 60;
/** For people to come in, and to see who won. */
const SPARE = 3 * 60;

/** Seconds from a round's start to its latest end. An attempt may begin as the window closes. */
function roundLength({ clock, window, countdown, time_limit }: Settings): number {
  return (clock === "own" ? window : 0) + countdown + time_limit;
}

/** The size of its bracket, with byes. A knockout that has no field yet is planned for a class. */
function bracketSize(settings: Settings, entrants: number): number {
  const field = entrants > 1 ? entrants : A_CLASS;
  const drawn = formatOf(settings).bracket ? field : cutOf(settings);
  return 2 ** Math.ceil(Math.log2(Math.max(1, drawn)));
}

function mostRounds(settings: Settings, entrants: number): number {
  const forPoints = formatOf(settings).bracket ? 0 : settings.rounds;
  return forPoints + Math.log2(bracketSize(settings, entrants)) * settings.best_of;
}

/** In seconds, with every countdown and break, unless the organiser holds or extends it. */
export function longest(settings: Settings, entrants = 0): number {
  const rounds = mostRounds(settings, entrants);
  return rounds * roundLength(settings) + Math.max(0, rounds - 1) * settings.round_break;
}

/** A series of rushes, in which nobody waits or is out. Over days, one classic deal a day. */
export function proposal(settings: Settings, seconds: number): Settings {
  const clock = seconds > DAY ? "own" : "shared";
  const series: Settings = { ...settings, format: "series", clock, cut: 0, round_break: BREAK };
  const round =
    clock === "own"
      ? { ...withPreset(series, "classic"), window: DAY }
      : {
          ...withPreset(series, "quick"),
          ...(seconds >= TWO_LONG_ROUNDS && { time_limit: usualLimit({ rush: true, clock }) }),
        };
  const rounds = Math.floor((seconds - SPARE + BREAK) / (roundLength(round) + BREAK));
  return { ...round, rounds: Math.max(1, rounds) };
}

/** `longest` in words. A knockout's length depends on its entrants, so it names their number. */
export function lengthOf(settings: Settings, entrants = 0): string {
  const time = duration(Math.ceil(longest(settings, entrants) / 60) * 60);
  const length =
    settings.round_break || mostRounds(settings, entrants) < 2
      ? t`At most ${time}, countdowns and breaks included.`
      : t`At most ${time} with countdowns, plus the breaks between rounds.`;
  const most = bracketSize(settings, entrants);
  return formatOf(settings).bracket
    ? `${length} ${t`That is for up to ${most} entrants.`}`
    : length;
}
