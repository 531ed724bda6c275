import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { createRoom } from "../net/api";
import { remember } from "../net/visits";
import { DEFAULT_SETTINGS, type Settings } from "../protocol";
import { DAY, goal } from "../room/settings/describe";
import { type Draft, presetOf, withPreset } from "../room/settings/presets";
import {
  CustomRules,
  minutes,
  NumberSelect,
  Presets,
  SuitsChoice,
} from "../room/settings/SettingsForm";
import { navigate } from "../router";
import { Toggle } from "../ui/fields";
import { duration } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { formatName } from "./describe";
import { FormatFields, RoundSuits, TitleField } from "./FormatFields";
import { lengthOf, longest, proposal } from "./plan";
import "./tournament.css";

const TIMES = [...minutes(10, 15, 20, 30, 40, 45, 60, 90), 4 * DAY, 7 * DAY];
const A_LESSON = 40 * 60;

function proposed(settings: Settings, seconds: number): Draft {
  const plan = proposal(settings, seconds);
  return withPreset(plan, presetOf(plan));
}

export function NewTournament({ suits }: Pick<Settings, "suits">) {
  const [time, setTime] = useState(A_LESSON);
  const [settings, setSettings] = useState(() => proposed({ ...DEFAULT_SETTINGS, suits }, time));
  const [playing, setPlaying] = useState(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  useTitle(t`New tournament`);

  async function create(submit: Event) {
    submit.preventDefault();
    if (busy) return;
    setBusy(true);
    setProblem("");
    try {
      const { custom: _, ...rules } = settings;
      const room = await createRoom(rules);
      remember(room, { seatless: !playing });
      navigate(`/r/${room}`);
    } catch (refusal) {
      setProblem((refusal as Error).message);
      setBusy(false);
    }
  }

  function plan(seconds: number) {
    setTime(seconds);
    setSettings(proposed(settings, seconds));
  }

  const form = { value: settings, onChange: setSettings };
  return (
    <form class="event-new" onSubmit={create}>
      <section class="stage on-felt stack">
        <h1>{t`New tournament`}</h1>
        <NumberSelect
          label={t`How long do you have?`}
          value={time}
          usual={TIMES}
          words={duration}
          onChange={plan}
        />
        <div class="event-plan" role="status">
          <h2>{formatName(settings)}</h2>
          <p>{goal(settings)}</p>
          <p class="muted small">{lengthOf(settings)}</p>
        </div>
      </section>
      <section class="panel stack">
        <TitleField {...form} />
        <SuitsChoice {...form} />
        <Toggle label={t`I am playing too`} checked={playing} onChange={setPlaying} />
        <details>
          <summary>{t`Change the plan`}</summary>
          <div class="stack">
            <FormatFields {...form} />
            <RoundSuits {...form} />
            <Presets {...form}>
              <CustomRules {...form} />
            </Presets>
          </div>
        </details>
        {longest(settings) > time && (
          <p class="note warn" role="status">
            {lengthOf(settings)} {t`That is longer than you have.`}
          </p>
        )}
        <Problem text={problem} />
        <button type="submit" class="btn primary large" aria-disabled={busy}>
          {t`Create tournament`}
        </button>
        <p class="muted small">{t`Entrants and the start time come next.`}</p>
      </section>
    </form>
  );
}
