import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../net/session";
import type { Request } from "../protocol";
import { Problem } from "../ui/Problem";
import { wording } from "../ui/wording";
import { useTrouble } from "./Trouble";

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
  const [tries, setTries] = useState(0);
  const trouble = useTrouble(session);
  const ref = useRef<HTMLFormElement>(null);
  useEffect(
    () => ref.current?.querySelector<HTMLElement>("input, select, [type=submit]")?.focus(),
    [],
  );
  async function send(form: HTMLFormElement) {
    const fields = new FormData(form);
    const made = request((name) => String(fields.get(name)));
    setBusy(true);
    const why = made ? await session.ask(made) : undefined;
    setBusy(false);
    setRefusal(why && wording(why));
    setTries(tries + 1);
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
      <Problem key={tries} text={refusal} />
      <Problem text={busy && trouble} tone="note warn" />
      <div class="row dialog-actions">
        {onBack && (
          <button type="button" class="btn" onClick={onBack}>
            {t`Back`}
          </button>
        )}
        <button type="submit" class="btn primary" aria-disabled={busy}>
          {action}
        </button>
      </div>
    </form>
  );
}
