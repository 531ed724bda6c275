import { t } from "@lingui/core/macro";
import type { Level } from "../protocol";
import { LEVELS } from "../room/settings/describe";
import { type Preset, presetOf, withPreset } from "../room/settings/presets";
import { Field } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Problem } from "../ui/Problem";
import { preference } from "../ui/storage";
import type { NewRoom } from "./useNewRoom";

const CustomRules = lazy(async () => (await import("../room/settings/SettingsForm")).CustomRules);

const opponent = preference<Level | "alone">("opponent", "match");

/** A game that starts at once, against a bot or alone. */
export function PlayNow({ room, problem }: { room: NewRoom; problem: string }) {
  const { draft, change, busy, playNow } = room;
  const preset = presetOf(draft);
  const choose = (next: Preset) => change(withPreset(draft, next));
  function onSubmit(event: Event) {
    event.preventDefault();
    playNow(opponent.value === "alone" ? undefined : opponent.value);
  }
  return (
    <form class="panel play-now" aria-label={t`New race`} onSubmit={onSubmit}>
      <button type="submit" class="btn primary large" disabled={busy}>
        <Icon name="play" /> {t`Play now`}
      </button>
      <Problem text={problem} />
      <Field label={t`Opponent`}>
        <select
          value={opponent.value}
          onChange={(event) => (opponent.value = event.currentTarget.value as Level | "alone")}
        >
          {LEVELS.map(([level, name]) => (
            <option key={level} value={level}>
              {name}
            </option>
          ))}
          <option value="alone">{t`Alone`}</option>
        </select>
      </Field>
      <Field label={t`Rules`}>
        <select value={preset} onChange={(event) => choose(event.currentTarget.value as Preset)}>
          <option value="quick">{t`Quick: 5-minute rush`}</option>
          <option value="classic">{t`Classic`}</option>
          <option value="custom">{t`Custom`}</option>
        </select>
      </Field>
      {preset === "custom" && <CustomRules value={draft} onChange={change} solo />}
    </form>
  );
}
