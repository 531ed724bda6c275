import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { CHOSEN, OWN_CLOCK, ruleList, SIGHT, UNDO } from "./describe";
import { openForm } from "./forms";
import { RequestForm } from "./RequestForm";
import { configuring, type Draft, Presets, SettingsForm, TitleAndSeed, When } from "./SettingsForm";
import "./Rules.css";

/** Every rule in force, which the host can change between races. */
export function Rules({ session }: { session: Session }) {
  const { settings, next_settings, chosen, phase } = session.room.value;
  const between = session.me.value.host && phase !== "racing" && phase !== "countdown";
  // A repeating room is never between races.
  const editable = between || (session.me.value.host && settings.repeat);
  return (
    <section class="panel stack rules">
      <div class="spread">
        <h2>{t`Rules`}</h2>
        {editable && (
          <button
            type="button"
            class="btn small"
            onClick={() => openForm((onClose) => <Editor session={session} onClose={onClose} />)}
          >
            <Icon name="settings" /> {t`Change rules`}
          </button>
        )}
      </div>
      {chosen && (
        <p class="note warn spread">
          {CHOSEN}
          {between && (
            <button
              type="button"
              class="btn small"
              onClick={() => session.send({ type: "configure", settings: { seed: null } })}
            >
              {t`Use a random deal`}
            </button>
          )}
        </p>
      )}
      <dl>
        {ruleList(settings).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="muted small">
        {UNDO[settings.undo]} {settings.clock === "own" ? OWN_CLOCK : SIGHT[settings.watch]}
      </p>
      {next_settings && <p class="note">{t`The host has changed the rules for the next deal.`}</p>}
    </section>
  );
}

function Editor({ session, onClose }: { session: Session; onClose: () => void }) {
  const [before] = useState(session.room.value.next_settings ?? session.room.value.settings);
  const [draft, setDraft] = useState<Draft>(before);
  const form = { value: draft, onChange: setDraft };
  return (
    <Dialog title={t`Rules of the next race`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Save`}
        request={() => configuring(before, draft)}
        instead={({ key }) =>
          key === "setting_zone" ? configuring(before, { ...draft, zone: before.zone }) : undefined
        }
        onDone={onClose}
      >
        {before.format === "race" && <When {...form} />}
        <Presets {...form} />
        <SettingsForm {...form} />
        <TitleAndSeed {...form} chosen={session.room.value.chosen} />
      </RequestForm>
    </Dialog>
  );
}
