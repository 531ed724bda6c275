import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { MAX_SEED, MAX_TITLE, type Settings } from "../../protocol";
import { Choice, Field } from "../../ui/fields";
import { duration } from "../../ui/format";
import { DAY, RUSH, UNDO } from "./describe";
import {
  changed,
  type Draft,
  hasNoLimit,
  PRESETS,
  presetOf,
  presetRules,
  UNCHOSEN,
  withPreset,
} from "./presets";

export interface FormProps {
  value: Draft;
  /** Given the whole of the settings, with the change made. */
  onChange: (value: Draft) => void;
}

/** Quick, Classic or Custom. The children are the fields that only Custom shows. */
export function Presets({
  value,
  onChange,
  children,
}: FormProps & { children: ComponentChildren }) {
  const preset = presetOf(value);
  const hints = {
    quick: t`A rush: as many runs as you can in five minutes.`,
    classic: t`One deal. The first to all eight runs wins.`,
    custom: undefined,
  };
  return (
    <>
      <Choice
        label={t`Rules`}
        hint={hints[preset]}
        value={preset}
        options={PRESETS}
        onChange={(next) => onChange(withPreset(value, next))}
      />
      {preset === "custom" && children}
    </>
  );
}

export function SuitsChoice({ value, onChange }: FormProps) {
  return (
    <Choice<Settings["suits"]>
      label={t`Suits`}
      value={value.suits}
      options={[
        [1, t`One`],
        [2, t`Two`],
        [4, t`Four`],
      ]}
      onChange={(suits) => onChange({ ...value, suits })}
    />
  );
}

export function RoomName({ value, onChange }: FormProps) {
  return (
    <Field label={t`Room name`}>
      <input
        value={value.title}
        maxLength={MAX_TITLE}
        placeholder={t`Optional`}
        onInput={(event) => onChange({ ...value, title: event.currentTarget.value })}
      />
    </Field>
  );
}

interface NumberProps {
  label: string;
  hint?: string;
  value: number;
  usual: readonly number[];
  words: (n: number) => string;
  onChange: (value: number) => void;
}

/** One of the usual numbers, or the one in force: a room that was made over HTTP may have any. */
export function NumberSelect({ label, hint, value, usual, words, onChange }: NumberProps) {
  return (
    <Field label={label} hint={hint}>
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {[...new Set([...usual, value])]
          .sort((a, b) => a - b)
          .map((option) => (
            <option key={option} value={option}>
              {words(option)}
            </option>
          ))}
      </select>
    </Field>
  );
}

/** A rush is offered as the goal that has no number of runs. */
const NO_TARGET = 0;

function Goal({ value, onChange }: FormProps) {
  const { target_runs, rank_by, grace } = presetRules(value, "quick");
  function words(runs: number): string {
    if (runs === NO_TARGET) return t`Rush: most runs`;
    return runs === 8
      ? t`All 8 runs`
      : t`Sprint to ${plural(runs, { one: "# run", other: "# runs" })}`;
  }
  return (
    <NumberSelect
      label={t`Goal`}
      hint={value.rush ? RUSH : undefined}
      value={value.rush ? NO_TARGET : value.target_runs}
      usual={[NO_TARGET, 1, 2, 3, 4, 5, 6, 7, 8]}
      words={words}
      onChange={(runs) =>
        onChange(
          changed(
            value,
            runs === NO_TARGET
              ? { rush: true, target_runs, rank_by, grace }
              : { rush: false, target_runs: runs },
          ),
        )
      }
    />
  );
}

type Numeric = "time_limit" | "grace" | "countdown" | "window";

export const minutes = (...values: number[]) => values.map((value) => value * 60);

const LIMITS = minutes(2, 3, 5, 10, 15, 20, 30, 45, 60, 120, 1440);
const GRACES = minutes(0, 0.5, 1, 2, 3, 5, 10);
const limitWords = (seconds: number) => (seconds === Infinity ? t`No limit` : duration(seconds));

function graceWords(seconds: number): string {
  const time = duration(seconds);
  return seconds ? t`${time} more` : t`Play to the limit`;
}

interface CustomProps extends FormProps {
  /** Whether the race has a secret seed. */
  chosen?: boolean;
  /** Whether it is for one person, alone or against bots. */
  solo?: boolean;
}

/** Every rule of one race that applies to it, but for its suits. */
export function CustomRules({ value, onChange, chosen, solo }: CustomProps) {
  const own = value.clock === "own";
  function choice<K extends keyof Settings>(
    name: K,
    label: string,
    options: [Settings[K], string][],
    hint?: string,
  ) {
    const set = (next: Settings[K]) => onChange({ ...value, [name]: next });
    return <Choice<Settings[K]> {...{ label, options, hint }} value={value[name]} onChange={set} />;
  }
  function select(name: Numeric, label: string, usual: number[], words = duration) {
    const set = (next: number) => onChange({ ...value, [name]: next });
    return <NumberSelect {...{ label, usual, words }} value={value[name]} onChange={set} />;
  }
  const alone = solo && !own && !value.rush;
  const untimed = alone && hasNoLimit(value);
  // Alone, the usual cut is not on offer: beside the usual time it stands for no limit.
  const graces = GRACES.filter((seconds) => !alone || seconds !== UNCHOSEN.grace);
  function limitAlone(time_limit: number) {
    const grace = value.grace === UNCHOSEN.grace ? 0 : value.grace;
    onChange({ ...value, ...(time_limit === Infinity ? UNCHOSEN : { time_limit, grace }) });
  }
  return (
    <div class="fields">
      <Goal value={value} onChange={onChange} />
      {alone ? (
        <NumberSelect
          label={t`Time limit`}
          value={untimed ? Infinity : value.time_limit}
          usual={[...LIMITS, Infinity]}
          words={limitWords}
          onChange={limitAlone}
        />
      ) : (
        select("time_limit", t`Time limit`, LIMITS)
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
      {choice("hints", t`Hints`, [
        [true, t`On`],
        [false, t`Off`],
      ])}
      {!value.rush &&
        choice("rank_by", t`Rank finishers by`, [
          ["time", t`Time`],
          ["score", t`Score`],
        ])}
      {!own &&
        !value.rush &&
        !untimed &&
        select("grace", t`After the first finish`, graces, graceWords)}
      {own &&
        value.format === "race" &&
        !value.repeat &&
        select("window", t`Open for`, [3600, DAY, 3 * DAY, 7 * DAY, 30 * DAY])}
      {choice("watch", own ? t`Those who gave up see` : t`Spectators see`, [
        ["live", t`Boards`],
        ["progress", t`Progress`],
      ])}
      {choice("layout", t`Cards laid out`, [
        [54, "54"],
        [50, "50"],
      ])}
      {select("countdown", t`Countdown`, [0, 3, 5, 10, 30, 60])}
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
