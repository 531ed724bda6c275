/** The chat's box, whose line outlasts the screen that it was begun on. */

import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Session } from "../../net/session";
import { MAX_CHAT } from "../../protocol";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { openForm } from "../forms";

/** The line in the box. It stays there until the server has it, whichever screen is showing. */
class Draft {
  readonly text = signal("");
  /** Whether the box had the focus when the screen changed. */
  cutOff = false;
  private sending = Promise.resolve();

  constructor(private readonly session: Session) {}

  send(): void {
    this.sending = this.sending.then(async () => {
      const text = this.text.value;
      if (!text.trim() || !(await this.session.send({ type: "say", text }))) return;
      // A quick typist has begun the next line by now.
      if (this.text.value.startsWith(text)) this.text.value = this.text.value.slice(text.length);
    });
  }
}

const drafts = new WeakMap<Session, Draft>();

function draftOf(session: Session): Draft {
  const draft = drafts.get(session) ?? new Draft(session);
  drafts.set(session, draft);
  return draft;
}

interface Props {
  session: Session;
  /** For a box in a dialog of its own, which takes the focus and closes after one line. */
  onSent?: () => void;
}

export function Composer({ session, onSent }: Props) {
  const draft = draftOf(session);
  const me = session.me.value;
  const seat = session.seat.value;
  const { chat_closed, chat_closed_to_all } = session.room.value;
  const closed = chat_closed_to_all
    ? t`The host has closed the chat`
    : chat_closed && !seat && t`The chat is closed to spectators`;
  const barred =
    (seat?.muted ?? session.room.value.muted.includes(me.id))
      ? t`The host has muted you`
      : !me.host && closed;
  function onSubmit(event: Event) {
    event.preventDefault();
    draft.send();
    onSent?.();
  }
  return (
    <form class="inline-form composer" onSubmit={onSubmit}>
      <input
        aria-label={t`Message`}
        placeholder={barred || t`Say something`}
        value={draft.text.value}
        onInput={(event) => (draft.text.value = event.currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        disabled={!!barred}
        maxLength={MAX_CHAT}
        autofocus={!!onSent}
        autocomplete="off"
        enterKeyHint="send"
      />
      <button type="submit" class="btn icon" aria-label={t`Send`} disabled={!!barred}>
        <Icon name="send" />
      </button>
    </form>
  );
}

/**
 * A new screen takes the box away from whoever is typing, and their letters would be the table's
 * keys. They go on into the line instead, until a press or Esc shows that the typing is over.
 */
export function useTypingGoesOn(session: Session, screen: string): void {
  const draft = draftOf(session);
  // While rendering, since the old screen's box is gone by the time of any effect.
  useMemo(() => {
    draft.cutOff ||= document.activeElement?.matches(".composer input") ?? false;
  }, [draft, screen]);

  useLayoutEffect(() => {
    function end() {
      draft.cutOff = false;
    }
    function onKey(event: KeyboardEvent) {
      const { key, target, ctrlKey, metaKey } = event;
      if (target !== document.body || key === "Escape") end();
      // With no line begun, a digit or an arrow is meant for the table.
      const typed = draft.text.value ? /^(.|Backspace|Enter)$/u : /^\p{L}$/u;
      if (!draft.cutOff || ctrlKey || metaKey || !typed.test(key)) return;
      event.preventDefault();
      event.stopPropagation();
      if (key === "Enter") {
        draft.send();
        return end();
      }
      const text = draft.text.value;
      draft.text.value = key === "Backspace" ? text.replace(/.$/u, "") : text + key;
      const box = document.querySelector<HTMLElement>(".composer input");
      if (box) box.focus();
      else
        openForm((onClose) => (
          <Dialog title={t`Chat`} onClose={onClose}>
            <Composer session={session} onSent={onClose} />
          </Dialog>
        ));
    }
    const listening = new AbortController();
    const first = { capture: true, signal: listening.signal };
    document.addEventListener("keydown", onKey, first);
    document.addEventListener("pointerdown", end, first);
    return () => listening.abort();
  }, [session, draft]);
}
