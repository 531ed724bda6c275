import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../net/session";
import type { Request } from "../protocol";
import { Problem } from "../ui/Problem";
import { type Reason, wording } from "../ui/wording";
import { useTrouble } from "./Trouble";

interface Props {
  session: Session;
  /** The label of the button that sends it. */
  action: string;
  /** Makes the request from the named fields; null if there is nothing to ask. */
  request: (field: (name: string) => string) => Request | null;
  /** Makes a second request, if a refusal is nothing that the user could mend. */
  instead?: (why: Reason) => Request | null | undefined;
  onDone: () => void;
  /** Returns to the step before, if there is one. */
  onBack?: () => void;
  children: ComponentChildren;
}

/** A form that keeps what was typed until the server has done as it asks. */
export function RequestForm({
  session,
  action,
  request,
  instead,
  onDone,
  onBack,
  children,
}: Props) {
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
    const ask = (asked: Request | null) => (asked ? session.ask(asked) : undefined);
    let why = await ask(made);
    const second = why && instead?.(why);
    if (second !== undefined) why = await ask(second);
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
