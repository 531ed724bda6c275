import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";
import "./Dialog.css";

interface Props {
  title: string;
  /** For a table that needs the room. */
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    // The browser gives focus back only to a dialog that is closed, not one that is removed.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  return (
    <dialog
      ref={ref}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onClose={onClose}
      onPointerDown={(event) => event.target === ref.current && onClose()}
    >
      <div class="stack">
        <div class="spread dialog-head">
          <h2 id={id}>{title}</h2>
          <button
            type="button"
            class="btn quiet icon small"
            aria-label={t`Close`}
            onClick={onClose}
          >
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface Question {
  title: string;
  body: string;
  /** The label of the button that agrees. */
  action: string;
}

const asked = signal<(Question & { resolve: (agreed: boolean) => void }) | null>(null);

/** Asks before an act that cannot be taken back. */
export function confirm(question: Question): Promise<boolean> {
  dismissConfirm();
  return new Promise((resolve) => {
    asked.value = { ...question, resolve };
  });
}

function answer(agreed: boolean): void {
  asked.peek()?.resolve(agreed);
  asked.value = null;
}

/** Answers no to an open question, for when what it was about has gone. */
export function dismissConfirm(): void {
  answer(false);
}

export function Confirmation() {
  const question = asked.value;
  if (!question) return null;
  return (
    <Dialog title={question.title} onClose={dismissConfirm}>
      <p>{question.body}</p>
      <div class="row dialog-actions">
        <button type="button" class="btn" onClick={dismissConfirm}>{t`Cancel`}</button>
        <button type="button" class="btn primary" onClick={() => answer(true)}>
          {question.action}
        </button>
      </div>
    </Dialog>
  );
}
