import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { CHOSEN, ruleList, SIGHT, UNDO } from "./describe";
import { openForm } from "./forms";
import { RequestForm } from "./RequestForm";
import { configuring, type Draft, Presets, SettingsForm, TitleAndSeed } from "./SettingsForm";
import "./Rules.css";

/** Every rule in force, which the host can change between races. */
export function Rules({ session }: { session: Session }) {
  const { settings, chosen, phase } = session.room.value;
  const editable = session.me.value.host && phase !== "racing" && phase !== "countdown";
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
          {editable && (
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
        {UNDO[settings.undo]} {SIGHT[settings.watch]}
      </p>
    </section>
  );
}

function Editor({ session, onClose }: { session: Session; onClose: () => void }) {
  const [before] = useState(session.room.value.settings);
  const [draft, setDraft] = useState<Draft>(before);
  const form = { value: draft, onChange: setDraft };
  return (
    <Dialog title={t`Rules of the next race`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Save`}
        request={() => configuring(before, draft)}
        onDone={onClose}
      >
        <Presets {...form} />
        <SettingsForm {...form} />
        <TitleAndSeed {...form} chosen={session.room.value.chosen} />
      </RequestForm>
    </Dialog>
  );
}
