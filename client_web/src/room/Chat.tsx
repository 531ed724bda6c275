import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { type ChatLine, MAX_CHAT } from "../protocol";
import { confirm } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import "./Chat.css";

/** Half-typed lines outlive the screen that they were typed on. */
const drafts = new WeakMap<Session, string>();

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
        aria-label="Chat"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long log scrolls by keyboard
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 24;
        }}
      >
        {lines.map((line) => (
          <Line key={`${line.at} ${line.sender} ${line.text}`} session={session} line={line} />
        ))}
        {lines.length === 0 && <p class="muted">No messages yet.</p>}
      </div>
      <Composer session={session} />
    </div>
  );
}

function Line({ session, line }: { session: Session; line: ChatLine }) {
  const { sender, name, role, text } = line;
  const me = session.me.value;
  // Spectators are in no list, so their lines are the only place to mute them from.
  async function mute() {
    const question = { title: `Mute ${name}?`, body: "They can still watch.", action: "Mute" };
    if (await confirm(question)) session.send({ type: "mute", player: sender, muted: true });
  }
  return (
    <p class={role === "announcement" ? "note warn" : ""}>
      <bdi class={sender === me.id ? "chat-name mine" : "chat-name"}>{name}</bdi>{" "}
      {role !== "player" && role !== name.toLowerCase() && <span class="badge">{role}</span>}{" "}
      <bdi>{text}</bdi>
      {me.host && role === "spectator" && (
        <button
          type="button"
          class="btn quiet chat-mute"
          aria-label={`Mute ${name}`}
          onClick={mute}
        >
          Mute
        </button>
      )}
    </p>
  );
}

function Composer({ session }: { session: Session }) {
  const [text, setText] = useState(drafts.get(session) ?? "");
  const sent = useRef("");
  drafts.set(session, text);
  useEffect(
    () =>
      session.subscribe((notice) => {
        const refused = notice.type === "error" && notice.request === "say";
        if (refused) setText((typed) => typed || sent.current);
      }),
    [session],
  );
  const muted = session.members.value.some(({ id, muted }) => muted && id === session.me.value.id);
  function onSubmit(event: Event) {
    event.preventDefault();
    if (!text.trim() || !session.send({ type: "say", text })) return;
    sent.current = text;
    setText("");
  }
  return (
    <form class="inline-form" onSubmit={onSubmit}>
      <input
        aria-label="Message"
        placeholder={muted ? "The host has muted you" : "Say something"}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        disabled={muted}
        maxLength={MAX_CHAT}
        autocomplete="off"
        enterKeyHint="send"
      />
      <button type="submit" class="btn icon" aria-label="Send" disabled={muted}>
        <Icon name="send" />
      </button>
    </form>
  );
}
