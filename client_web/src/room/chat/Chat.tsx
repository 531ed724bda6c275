import { plural, t } from "@lingui/core/macro";
import { useLayoutEffect, useRef } from "preact/hooks";
import { speaker } from "../../net/names";
import type { Session } from "../../net/session";
import type { ChatLine } from "../../protocol";
import { confirm } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { tintIn } from "../../watch/colour";
import { Composer } from "./Composer";
import "./Chat.css";

const ROLES: Record<string, string> = {
  host: t`host`,
  spectator: t`spectator`,
  announcement: t`announcement`,
};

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
      {session.ownClock.value && !session.playing.value && (
        <p class="muted small">{t`What is said after playing is hidden from those yet to play.`}</p>
      )}
      <Silenced session={session} />
      <Composer session={session} />
    </div>
  );
}

/** For the host: muted spectators whose lines, from which they are unmuted, have gone. */
function Silenced({ session }: { session: Session }) {
  const spoke = new Set(session.chat.value.map(({ sender }) => sender));
  const ids = session.room.value.muted.filter((id) => !spoke.has(id));
  if (!session.me.value.host || ids.length === 0) return null;
  const unmute = () => ids.map((player) => session.send({ type: "mute", player, muted: false }));
  return (
    <button type="button" class="btn quiet small" onClick={unmute}>
      {plural(ids.length, { one: "Unmute # spectator", other: "Unmute # spectators" })}
    </button>
  );
}

function Line({ session, line }: { session: Session; line: ChatLine }) {
  const { at, sender, role, text } = line;
  const seated = session.members.value.some(({ id }) => id === sender);
  const name = speaker(line, seated);
  const me = session.me.value;
  // Spectators are in no list, so their lines are the only place to mute them from.
  const muted = session.room.value.muted.includes(sender);
  async function mute() {
    const question = { title: t`Mute ${name}?`, body: t`They can still watch.`, action: t`Mute` };
    if (muted || (await confirm(question)))
      session.send({ type: "mute", player: sender, muted: !muted });
  }
  async function remove() {
    const question = {
      title: t`Remove this message from ${name}?`,
      body: t`It is deleted for everyone, for good.`,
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
      {ROLES[role] && !line.name.toLowerCase().startsWith(role) && (
        <span class="badge">{ROLES[role]}</span>
      )}{" "}
      {muted && <span class="badge">{t`muted`}</span>} <bdi>{text}</bdi>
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
          aria-label={muted ? t`Unmute ${name}` : t`Mute ${name}`}
          onClick={mute}
        >
          {muted ? t`Unmute` : t`Mute`}
        </button>
      )}
    </p>
  );
}
