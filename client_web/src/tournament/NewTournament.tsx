import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { createRoom } from "../net/api";
import { remember } from "../net/visits";
import { DEFAULT_SETTINGS, type Settings } from "../protocol";
import { CustomRules, SuitsChoice } from "../room/SettingsForm";
import { navigate } from "../router";
import { Toggle } from "../ui/fields";
import { useTitle } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import { FormatFields, RoundSuits } from "./FormatFields";
import "./tournament.css";

const USUAL: Settings = {
  ...DEFAULT_SETTINGS,
  format: "series",
  undo: "safe",
  grace: 0,
  hints: false,
};

export function NewTournament({ suits }: Pick<Settings, "suits">) {
  const [settings, setSettings] = useState({ ...USUAL, suits });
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
      const room = await createRoom(settings);
      remember(room, { seatless: !playing });
      navigate(`/r/${room}`);
    } catch (refusal) {
      setProblem((refusal as Error).message);
      setBusy(false);
    }
  }

  const form = { value: settings, onChange: setSettings };
  return (
    <form class="stack event-new" onSubmit={create}>
      <h1>{t`New tournament`}</h1>
      <div class="event-new-parts">
        <section class="panel stack">
          <h2>{t`The event`}</h2>
          <FormatFields {...form} />
          <Toggle label={t`I am playing too`} checked={playing} onChange={setPlaying} />
        </section>
        <section class="panel stack">
          <h2>{t`The rules`}</h2>
          <SuitsChoice {...form} />
          <CustomRules {...form} />
          <RoundSuits {...form} />
        </section>
      </div>
      <Problem text={problem} />
      <div class="row">
        <button type="submit" class="btn primary large" aria-disabled={busy}>
          {t`Create tournament`}
        </button>
        <p class="muted small">{t`Entrants and the start time come next.`}</p>
      </div>
    </form>
  );
}
