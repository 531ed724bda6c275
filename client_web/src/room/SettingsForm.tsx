import { MAX_SEED, MAX_TITLE, type Settings } from "../protocol";
import { Choice, Field } from "../ui/fields";
import { duration, plural } from "../ui/format";
import { UNDO } from "./describe";

export type Draft = Settings & { seed?: string };

interface Props {
  value: Draft;
  /** Given the whole of the settings, with the change made. */
  onChange: (value: Draft) => void;
}

const PRESETS = [
  {
    name: "Friendly",
    rules: { undo: "free", watch: "live", hints: true },
    hint: "Free undo, hints, and live boards for spectators.",
  },
  {
    name: "Competitive",
    rules: { undo: "safe", watch: "progress", hints: false },
    hint: "Safe undo, no hints, and progress only for spectators.",
  },
] as const;

export function Presets({ value, onChange }: Props) {
  const current = PRESETS.find(({ rules }) =>
    Object.entries(rules).every(([name, rule]) => value[name as keyof Settings] === rule),
  );
  return (
    <Choice
      label="Style"
      hint={current?.hint ?? "Your own mix of rules."}
      value={current}
      options={PRESETS.map((preset) => [preset, preset.name] as const)}
      onChange={(preset) => onChange({ ...value, ...preset?.rules })}
    />
  );
}

type Numeric = "target_runs" | "time_limit" | "grace" | "countdown";

const minutes = (...values: number[]) => values.map((value) => value * 60);

/** The rules of one race. */
export function SettingsForm({ value, onChange }: Props) {
  function choice<K extends keyof Settings>(
    name: K,
    label: string,
    options: [Settings[K], string][],
    hint?: string,
  ) {
    const set = (next: Settings[K]) => onChange({ ...value, [name]: next });
    return <Choice<Settings[K]> {...{ label, options, hint }} value={value[name]} onChange={set} />;
  }
  function select(name: Numeric, label: string, usual: number[], words: (n: number) => string) {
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
      {choice("suits", "Suits", [
        [1, "One"],
        [2, "Two"],
        [4, "Four"],
      ])}
      {select("target_runs", "Goal", [1, 2, 3, 4, 5, 6, 7, 8], (runs) =>
        runs === 8 ? "All 8 runs" : `Sprint to ${plural(runs, "run")}`,
      )}
      {choice(
        "undo",
        "Undo",
        [
          ["free", "Free"],
          ["safe", "Safe"],
          ["off", "Off"],
        ],
        UNDO[value.undo],
      )}
      {choice("watch", "Spectators see", [
        ["live", "Boards"],
        ["progress", "Progress"],
      ])}
      {choice("hints", "Hints", [
        [true, "On"],
        [false, "Off"],
      ])}
      {choice("rank_by", "Rank finishers by", [
        ["time", "Time"],
        ["score", "Score"],
      ])}
      {select(
        "time_limit",
        "Time limit",
        minutes(2, 3, 5, 10, 15, 20, 30, 45, 60, 120, 1440),
        duration,
      )}
      {select("grace", "After the first finish", minutes(0, 0.5, 1, 2, 3, 5, 10), (seconds) =>
        seconds ? `${duration(seconds)} more` : "Play to the limit",
      )}
      {choice("layout", "Cards laid out", [
        [54, "54"],
        [50, "50"],
      ])}
      {select("countdown", "Countdown", [0, 3, 5, 10, 30, 60], duration)}
    </div>
  );
}

export function TitleAndSeed({ value, onChange }: Props) {
  return (
    <div class="fields">
      <Field label="Room name">
        <input
          value={value.title}
          maxLength={MAX_TITLE}
          placeholder="Optional"
          onInput={(event) => onChange({ ...value, title: event.currentTarget.value })}
        />
      </Field>
      <Field label="Seed" hint="For one race. Everyone is told that you chose the deal.">
        <input
          value={value.seed ?? ""}
          maxLength={MAX_SEED}
          placeholder="Random"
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
