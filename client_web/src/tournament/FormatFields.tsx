import { t } from "@lingui/core/macro";
import { suitCount } from "../game/counts";
import { MAX_TITLE, type Settings, type Suits } from "../protocol";
import { cutOf, FORMATS, formatOf } from "../room/formats";
import { changed } from "../room/settings/presets";
import { NumberSelect } from "../room/settings/SettingsForm";
import { Choice, Field } from "../ui/fields";
import { duration } from "../ui/format";

const MAX_ROUNDS = 50;
const CUTS = [0, 2, 4, 8, 16, 32, 64];
const BREAKS = [0, 30, 60, 120, 300, 600, 900, 1800, 3600];
const WINDOWS = [1, 6, 12, 24, 48, 72, 168, 336].map((hours) => hours * 3600);

function afterBreak(seconds: number): string {
  const time = duration(seconds);
  return seconds ? t`After ${time}` : t`By hand`;
}

/** "R2", for a narrow place. */
export const roundMark = (round: number): string => t`R${round}`;

interface Props {
  value: Settings;
  onChange: (value: Settings) => void;
  /** Once a round has been dealt, the format is settled. */
  begun?: boolean;
  /** Once a knockout is under way, so are its shape and its entrants. */
  fixed?: boolean;
}

export function TitleField({ value, onChange }: Props) {
  return (
    <Field label={t`Title`}>
      <input
        value={value.title}
        maxLength={MAX_TITLE}
        placeholder={t`Spring Cup`}
        onInput={(e) => onChange({ ...value, title: e.currentTarget.value })}
      />
    </Field>
  );
}

/** The settings that only a tournament has. */
export function FormatFields({ value, onChange, begun, fixed }: Props) {
  const set = (change: Partial<Settings>) => onChange({ ...value, ...change });
  const format = formatOf(value);
  const select = (
    name: "cut" | "round_break" | "window",
    label: string,
    usual: number[],
    words: (n: number) => string,
  ) => (
    <NumberSelect
      {...{ label, usual, words }}
      value={value[name]}
      onChange={(n) => set({ [name]: n })}
    />
  );
  return (
    <>
      {!begun && (
        <Choice<Settings["format"]>
          label={t`Format`}
          hint={format.about}
          value={value.format}
          options={Object.entries(FORMATS).map(([key, { name }]) => [key, name])}
          onChange={(format) => set({ format })}
        />
      )}
      <Choice<Settings["clock"]>
        label={t`Entrants play`}
        hint={
          value.clock === "own"
            ? t`A round stays open for hours or days. Each has one attempt, on their own clock.`
            : t`A round is one live race.`
        }
        value={value.clock}
        options={[
          ["shared", t`Together`],
          ["own", t`In their own time`],
        ]}
        onChange={(clock) => onChange(changed(value, { clock }))}
      />
      <div class="fields">
        {value.clock === "own" && select("window", t`A round is open for`, WINDOWS, duration)}
        {!format.bracket && !fixed && (
          <Field label={t`Rounds`}>
            <input
              type="number"
              min={1}
              max={MAX_ROUNDS}
              required
              value={value.rounds || ""}
              onInput={(e) => set({ rounds: Number(e.currentTarget.value) })}
            />
          </Field>
        )}
        {format.cuts &&
          !fixed &&
          select("cut", t`Then a knockout`, CUTS, (n) => (n ? t`Top ${n}` : t`None`))}
        {(format.bracket || cutOf(value) > 0) && !fixed && (
          <Choice
            label={t`Matches are best of`}
            value={value.best_of}
            options={([1, 3, 5] as const).map((n) => [n, `${n}`])}
            onChange={(best_of) => set({ best_of })}
          />
        )}
        {select("round_break", t`Next round starts`, BREAKS, afterBreak)}
      </div>
      {!fixed && (
        <Choice<Settings["entry"]>
          label={t`Entry`}
          hint={
            value.entry === "link"
              ? t`Anyone with the room's link can enter. You can add a roster too.`
              : t`Only those on your roster can enter, each by a personal link.`
          }
          value={value.entry}
          options={[
            ["link", t`Open by link`],
            ["roster", t`By roster`],
          ]}
          onChange={(entry) => set({ entry })}
        />
      )}
    </>
  );
}

/** Suits for each of the first rounds. */
export function RoundSuits({ value, onChange }: Props) {
  const listed = value.round_suits;
  const next = listed.length + 1;
  const label = (round: number) => t`Suits in round ${round}`;
  const set = (round_suits: readonly Suits[]) => onChange({ ...value, round_suits });
  return (
    <fieldset class="field">
      <legend class="field-label">{t`Suits by round`}</legend>
      <div class="row">
        {listed.map((suits, i) => (
          <select
            key={i}
            aria-label={label(i + 1)}
            value={suits}
            onChange={(e) =>
              set(
                listed.map((old, n) => (n === i ? (Number(e.currentTarget.value) as Suits) : old)),
              )
            }
          >
            {[1, 2, 4].map((n) => (
              <option key={n} value={n}>
                {roundMark(i + 1)}: {suitCount(n)}
              </option>
            ))}
          </select>
        ))}
        <button
          type="button"
          class="btn"
          onClick={() => set([...listed, listed.at(-1) ?? value.suits])}
        >
          {t`Set round ${next}`}
        </button>
        {listed.length > 0 && (
          <button type="button" class="btn quiet" onClick={() => set([])}>
            {t`Clear`}
          </button>
        )}
      </div>
      <span class="field-hint">{t`Rounds that are not set here use the suits in the rules.`}</span>
    </fieldset>
  );
}
