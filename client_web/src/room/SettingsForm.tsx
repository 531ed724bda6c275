import { plural, t } from "@lingui/core/macro";
import { type Configure, DEFAULT_SETTINGS, MAX_SEED, MAX_TITLE, type Settings } from "../protocol";
import { Choice, Field } from "../ui/fields";
import { duration } from "../ui/format";
import { DAY, OWN_CLOCK, UNDO } from "./describe";

export type Draft = Settings & { seed?: string };

/**
 * The request for what a form has changed, if anything. The rest is left alone: a co-host may have
 * changed it, and the suits of a tournament's next round must not become its rule.
 */
export function configuring(before: Settings, draft: Draft): Configure | null {
  const changes = Object.entries(draft).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name as keyof Settings]),
  );
  return changes.length ? { type: "configure", settings: Object.fromEntries(changes) } : null;
}

interface Props {
  value: Draft;
  /** Given the whole of the settings, with the change made. */
  onChange: (value: Draft) => void;
}

const PRESETS = [
  { name: t`Friendly`, rules: { undo: "free", hints: true }, hint: t`Free undo, and hints.` },
  { name: t`Competitive`, rules: { undo: "safe", hints: false }, hint: t`Safe undo, no hints.` },
] as const;

export function Presets({ value, onChange }: Props) {
  const current = PRESETS.find(({ rules }) =>
    Object.entries(rules).every(([name, rule]) => value[name as keyof Settings] === rule),
  );
  return (
    <Choice
      label={t`Style`}
      hint={current?.hint ?? t`Your own mix of rules.`}
      value={current}
      options={PRESETS.map((preset) => [preset, preset.name] as const)}
      onChange={(preset) => onChange({ ...value, ...preset?.rules })}
    />
  );
}

/** An hour, as nobody is kept waiting for an attempt. */
const ATTEMPT_LIMIT = 3600;

const TIMINGS = {
  live: { clock: "shared", repeat: false },
  challenge: { clock: "own", repeat: false, window: 7 * DAY },
  daily: { clock: "own", repeat: true, window: DAY },
} as const;

export type Timing = keyof typeof TIMINGS;

/** The same rules for another way to play. A time limit that was left alone follows the clock. */
export function timed(draft: Draft, timing: Timing): Draft {
  const usual = ({ clock }: Pick<Settings, "clock">) =>
    clock === "own" ? ATTEMPT_LIMIT : DEFAULT_SETTINGS.time_limit;
  const rules = TIMINGS[timing];
  const time_limit = draft.time_limit === usual(draft) ? usual(rules) : draft.time_limit;
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zone = rules.repeat && here && here !== "Etc/Unknown" ? here : draft.zone;
  return { ...draft, ...rules, time_limit, zone };
}

/** Whether a plain room's players race together, or each when they like. */
export function When({ value, onChange }: Props) {
  const { clock, repeat, zone } = value;
  const hints = {
    live: t`Everyone starts at the same moment.`,
    challenge: OWN_CLOCK,
    daily: t`One attempt each, and a new deal at midnight in ${zone}.`,
  };
  const timing = clock === "shared" ? "live" : repeat ? "daily" : "challenge";
  return (
    <Choice<Timing>
      label={t`When`}
      hint={hints[timing]}
      value={timing}
      options={[
        ["live", t`Together`],
        ["challenge", t`Any time`],
        ["daily", t`Daily`],
      ]}
      onChange={(next) => onChange(timed(value, next))}
    />
  );
}

type Numeric = "target_runs" | "time_limit" | "grace" | "countdown" | "window";

const minutes = (...values: number[]) => values.map((value) => value * 60);

/** The rules of one race, `without` those that are asked for elsewhere. */
export function SettingsForm({
  value,
  onChange,
  without = [],
}: Props & { without?: readonly (keyof Settings)[] }) {
  const own = value.clock === "own";
  function choice<K extends keyof Settings>(
    name: K,
    label: string,
    options: [Settings[K], string][],
    hint?: string,
  ) {
    if (without.includes(name)) return null;
    const set = (next: Settings[K]) => onChange({ ...value, [name]: next });
    return <Choice<Settings[K]> {...{ label, options, hint }} value={value[name]} onChange={set} />;
  }
  function select(name: Numeric, label: string, usual: number[], words: (n: number) => string) {
    if (without.includes(name)) return null;
    // A room that was made over HTTP may have any value.
    const options = [...new Set([...usual, value[name]])].sort((a, b) => a - b);
    return (
      <Field label={label}>
        <select
          value={value[name]}
          onChange={(event) => onChange({ ...value, [name]: Number(event.currentTarget.value) })}
        >
          {options.map((option) => (
            <option key={option} value={option}>
              {words(option)}
            </option>
          ))}
        </select>
      </Field>
    );
  }
  return (
    <div class="fields">
      {choice("suits", t`Suits`, [
        [1, t`One`],
        [2, t`Two`],
        [4, t`Four`],
      ])}
      {select("target_runs", t`Goal`, [1, 2, 3, 4, 5, 6, 7, 8], (runs) =>
        runs === 8
          ? t`All 8 runs`
          : t`Sprint to ${plural(runs, { one: "# run", other: "# runs" })}`,
      )}
      {choice(
        "undo",
        t`Undo`,
        [
          ["free", t`Free`],
          ["safe", t`Safe`],
          ["off", t`Off`],
        ],
        UNDO[value.undo],
      )}
      {choice("watch", own ? t`Those who gave up see` : t`Spectators see`, [
        ["live", t`Boards`],
        ["progress", t`Progress`],
      ])}
      {choice("hints", t`Hints`, [
        [true, t`On`],
        [false, t`Off`],
      ])}
      {choice("rank_by", t`Rank finishers by`, [
        ["time", t`Time`],
        ["score", t`Score`],
      ])}
      {select(
        "time_limit",
        t`Time limit`,
        minutes(2, 3, 5, 10, 15, 20, 30, 45, 60, 120, 1440),
        duration,
      )}
      {own &&
        value.format === "race" &&
        !value.repeat &&
        select("window", t`Open for`, [3600, DAY, 3 * DAY, 7 * DAY, 30 * DAY], duration)}
      {!own &&
        select("grace", t`After the first finish`, minutes(0, 0.5, 1, 2, 3, 5, 10), (seconds) => {
          const time = duration(seconds);
          return seconds ? t`${time} more` : t`Play to the limit`;
        })}
      {choice("layout", t`Cards laid out`, [
        [54, "54"],
        [50, "50"],
      ])}
      {select("countdown", t`Countdown`, [0, 3, 5, 10, 30, 60], duration)}
    </div>
  );
}

export function TitleAndSeed({ value, onChange, chosen }: Props & { chosen?: boolean }) {
  return (
    <div class="fields">
      <Field label={t`Room name`}>
        <input
          value={value.title}
          maxLength={MAX_TITLE}
          placeholder={t`Optional`}
          onInput={(event) => onChange({ ...value, title: event.currentTarget.value })}
        />
      </Field>
      <Field label={t`Seed`} hint={t`For one race. Everyone is told that you chose the deal.`}>
        <input
          value={value.seed ?? ""}
          maxLength={MAX_SEED}
          placeholder={chosen ? t`Chosen, and kept secret` : t`Random`}
          autocomplete="off"
          autocapitalize="none"
          onInput={({ currentTarget: { value: seed } }) =>
            onChange({ ...value, seed: seed.trim() ? seed : undefined })
          }
        />
      </Field>
    </div>
  );
}
