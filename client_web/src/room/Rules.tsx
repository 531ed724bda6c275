import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import type { Settings } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { CHOSEN, ruleList, SIGHT, UNDO } from "./describe";
import { type Draft, Presets, SettingsForm, TitleAndSeed } from "./SettingsForm";
import "./Rules.css";

/** Every rule in force, which the host can change between races. */
export function Rules({ session }: { session: Session }) {
  const [editing, setEditing] = useState(false);
  const { settings, chosen, phase } = session.room.value;
  const editable = session.me.value.host && phase !== "racing" && phase !== "countdown";
  return (
    <section class="panel stack rules">
      <div class="spread">
        <h2>Rules</h2>
        {editable && (
          <button type="button" class="btn small" onClick={() => setEditing(true)}>
            <Icon name="settings" /> Change rules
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
              Use a random deal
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
      {editing && <Editor session={session} onClose={() => setEditing(false)} />}
    </section>
  );
}

function Editor({ session, onClose }: { session: Session; onClose: () => void }) {
  const [before] = useState(session.room.value.settings);
  const [draft, setDraft] = useState<Draft>(before);
  const form = { value: draft, onChange: setDraft };
  function onSubmit(event: Event) {
    event.preventDefault();
    // Only the changes, so that a co-host's and a chosen deal are left alone.
    const changes = Object.entries(draft).filter(
      ([name, value]) => value !== before[name as keyof Settings],
    );
    if (session.send({ type: "configure", settings: Object.fromEntries(changes) })) onClose();
  }
  return (
    <Dialog title="Rules of the next race" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <Presets {...form} />
        <SettingsForm {...form} />
        <TitleAndSeed {...form} />
        <div class="row dialog-actions">
          <button type="button" class="btn" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="btn primary">
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
