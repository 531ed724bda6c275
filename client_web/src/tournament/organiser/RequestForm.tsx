import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { MAX_CHAT, type Request } from "../../protocol";
import { Field } from "../../ui/fields";
import { ask } from "./ask";

interface Props {
  session: Session;
  /** The label of the button that sends it. */
  action: string;
  /** Makes the request from the named fields; null if there is nothing to ask. */
  request: (field: (name: string) => string) => Request | null;
  onDone: () => void;
  /** Returns to the step before, if there is one. */
  onBack?: () => void;
  children: ComponentChildren;
}

/** A form that keeps what was typed until the server has done as it asks. */
export function RequestForm({ session, action, request, onDone, onBack, children }: Props) {
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const ref = useRef<HTMLFormElement>(null);
  useEffect(() => ref.current?.querySelector<HTMLElement>("input, [type=submit]")?.focus(), []);
  async function send(form: HTMLFormElement) {
    const fields = new FormData(form);
    const made = request((name) => String(fields.get(name)));
    setBusy(true);
    const why = made ? await ask(session, made) : undefined;
    setBusy(false);
    setRefusal(why);
    if (!why) onDone();
  }
  return (
    <form
      ref={ref}
      class="stack"
      onSubmit={(submit) => {
        submit.preventDefault();
        if (!busy) send(submit.currentTarget);
      }}
    >
      {children}
      {refusal && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
      <div class="row dialog-actions">
        {onBack && (
          <button type="button" class="btn" onClick={onBack}>
            Back
          </button>
        )}
        <button type="submit" class="btn primary" aria-disabled={busy}>
          {action}
        </button>
      </div>
    </form>
  );
}

export function Reason({ optional = false }) {
  return (
    <Field
      label={optional ? "Reason (optional)" : "Reason"}
      hint="Everyone can read it in the log."
    >
      <input name="reason" required={!optional} maxLength={MAX_CHAT} autoComplete="off" />
    </Field>
  );
}
