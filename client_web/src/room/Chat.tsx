import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../net/session";
import { type ChatLine, MAX_CHAT } from "../protocol";
import { confirm } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { tintIn } from "../watch/colour";
import "./Chat.css";

const ROLES: Record<string, string> = {
  host: t`host`,
  spectator: t`spectator`,
  announcement: t`announcement`,
};

/** The line in the box. It stays there until the server has it, whichever screen is showing. */
class Draft {
  readonly text = signal("");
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

export function Chat({ session }: { session: Session }) {
  const lines = session.chat.value;
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);
  return (
    <div class="chat">
      <div
        ref={log}
        class="chat-log"
        role="log"
        aria-label={t`Chat`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long log scrolls by keyboard
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        {lines.map((line) => (
          <Line key={`${line.at} ${line.sender} ${line.text}`} session={session} line={line} />
        ))}
        {lines.length === 0 && <p class="muted">{t`No messages yet.`}</p>}
      </div>
      <Composer session={session} />
    </div>
  );
}

function Line({ session, line }: { session: Session; line: ChatLine }) {
  const { at, sender, name, role, text } = line;
  const seated = session.members.value.some(({ id }) => id === sender);
  const me = session.me.value;
  // Spectators are in no list, so their lines are the only place to mute them from.
  async function mute() {
    const question = { title: t`Mute ${name}?`, body: t`They can still watch.`, action: t`Mute` };
    if (await confirm(question)) session.send({ type: "mute", player: sender, muted: true });
  }
  async function remove() {
    const question = {
      title: t`Remove this message from ${name}?`,
      body: t`It is deleted for everyone, for good. Everyone reconnects for a moment, and no move is lost.`,
      action: t`Remove`,
    };
    if (await confirm(question)) session.send({ type: "remove_chat", at, sender, text });
  }
  return (
    <p class={role === "announcement" ? "note warn" : ""}>
      <bdi
        class={sender === (session.seat.value ?? me).id ? "chat-name mine" : "chat-name"}
        style={seated ? tintIn(session, sender) : undefined}
      >
        {name}
      </bdi>{" "}
      {ROLES[role] && !name.toLowerCase().startsWith(role) && (
        <span class="badge">{ROLES[role]}</span>
      )}{" "}
      <bdi>{text}</bdi>
      {me.host && (
        <button
          type="button"
          class="btn quiet chat-mute"
          aria-label={t`Remove what ${name} said`}
          title={t`Remove this message`}
          onClick={remove}
        >
          <Icon name="close" />
        </button>
      )}
      {me.host && role === "spectator" && (
        <button
          type="button"
          class="btn quiet chat-mute"
          aria-label={t`Mute ${name}`}
          onClick={mute}
        >
          {t`Mute`}
        </button>
      )}
    </p>
  );
}

function Composer({ session }: { session: Session }) {
  const draft = drafts.get(session) ?? new Draft(session);
  drafts.set(session, draft);
  const me = session.me.value;
  const seat = session.seat.value;
  const closed = session.room.value.chat_closed && !seat && !me.host;
  const barred = seat?.muted
    ? t`The host has muted you`
    : closed && t`The chat is closed to spectators`;
  function onSubmit(event: Event) {
    event.preventDefault();
    draft.send();
  }
  return (
    <form class="inline-form" onSubmit={onSubmit}>
      <input
        aria-label={t`Message`}
        placeholder={barred || t`Say something`}
        value={draft.text.value}
        onInput={(event) => (draft.text.value = event.currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        disabled={!!barred}
        maxLength={MAX_CHAT}
        autocomplete="off"
        enterKeyHint="send"
      />
      <button type="submit" class="btn icon" aria-label={t`Send`} disabled={!!barred}>
        <Icon name="send" />
      </button>
    </form>
  );
}
