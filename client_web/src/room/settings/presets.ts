/** The rules being chosen for a room, and the two sets of them that most rooms use. */

import { t } from "@lingui/core/macro";
import { ownZone } from "../../net/zone";
import { type Configure, DEFAULT_SETTINGS, type Settings, type Start } from "../../protocol";
import { DAY } from "./describe";

/** `custom`: every field is in sight, so each is meant as it stands. */
export type Draft = Settings & { seed?: string; custom?: true };

export type Preset = "quick" | "classic" | "custom";

export const PRESETS: readonly (readonly [Preset, string])[] = [
  ["quick", t`Quick`],
  ["classic", t`Classic`],
  ["custom", t`Custom`],
];

const QUICK_LIMIT = 300;
const RUSH_LIMIT = 600;
/** An hour, as nobody is kept waiting for an attempt. */
const ATTEMPT_LIMIT = 3600;

export function usualLimit({ rush, clock }: Pick<Settings, "rush" | "clock">): number {
  return rush ? RUSH_LIMIT : clock === "own" ? ATTEMPT_LIMIT : DEFAULT_SETTINGS.time_limit;
}

/** The limits of a room in which nobody has chosen any. Alone, one plays without them. */
export const UNCHOSEN = { time_limit: DEFAULT_SETTINGS.time_limit, grace: DEFAULT_SETTINGS.grace };

export const hasNoLimit = ({ rush, time_limit, grace }: Settings): boolean =>
  !rush && time_limit === UNCHOSEN.time_limit && grace === UNCHOSEN.grace;

export const starting = (rules: Settings): Start => ({ type: "start", untimed: hasNoLimit(rules) });

/** What a preset decides, in a room of this format and clock. */
export function presetRules(settings: Settings, preset: Exclude<Preset, "custom">) {
  const { format, clock, countdown } = settings;
  const { target_runs, rank_by, layout, watch, undo, hints, grace } = DEFAULT_SETTINGS;
  const rush = preset === "quick";
  return {
    rush,
    time_limit: rush ? QUICK_LIMIT : usualLimit({ rush, clock }),
    target_runs,
    rank_by,
    layout,
    watch,
    // A game that started at once has a shorter one.
    countdown: Math.min(countdown, DEFAULT_SETTINGS.countdown),
    ...(format === "race" ? { undo, hints, grace } : { undo: "safe", hints: false, grace: 0 }),
  } satisfies Partial<Settings>;
}

export function withPreset(draft: Draft, preset: Preset): Draft {
  if (preset === "custom") return { ...draft, custom: true };
  const { seed: _seed, custom: _custom, ...settings } = draft;
  return { ...settings, ...presetRules(draft, preset) };
}

export function presetOf(draft: Draft): Preset {
  const nearest = draft.rush ? "quick" : "classic";
  return draft.custom || configuring(draft, withPreset(draft, nearest)) ? "custom" : nearest;
}

/** Makes a change. A time limit that was left alone follows the kind of race. */
export function changed(draft: Draft, change: Partial<Settings>): Draft {
  const next = { ...draft, ...change };
  return draft.time_limit === usualLimit(draft) ? { ...next, time_limit: usualLimit(next) } : next;
}

const TIMINGS = {
  live: { clock: "shared", repeat: false },
  challenge: { clock: "own", repeat: false, window: 7 * DAY },
  daily: { clock: "own", repeat: true, window: DAY },
} as const;

export type Timing = keyof typeof TIMINGS;

/** The same rules for another way to play. */
export function timed(draft: Draft, timing: Timing): Draft {
  const rules = TIMINGS[timing];
  const zone = (rules.repeat && ownZone()) || draft.zone;
  return changed(draft, { ...rules, zone });
}

/**
 * The request for what a form has changed, if anything. The rest is left alone: a co-host may have
 * changed it, and the suits of a tournament's next round must not become its rule.
 */
export function configuring(before: Settings, { custom: _, ...draft }: Draft): Configure | null {
  const changes = Object.entries(draft).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof Settings]),
  );
  if (changes.length === 0) return null;
  // For another kind of race the server would put in its own default.
  const kept = (draft.rush !== before.rush || draft.clock !== before.clock) && {
    time_limit: draft.time_limit,
  };
  return { type: "configure", settings: { ...kept, ...Object.fromEntries(changes) } };
}
