import { plural, t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import { Chat } from "./Chat";
import { roomName } from "./describe";
import { headline, ownPlace, verdict } from "./explain";
import { Invite } from "./Invite";
import { Players } from "./Players";
import { Results } from "./Results";
import { Rules } from "./Rules";
import "./Lobby.css";

/** A plain room between races. After one, its results come first. */
export function Lobby({ session }: { session: Session }) {
  const ended = session.ended.value;
  const you = session.me.value.id;
  const { title } = session.room.value.settings;
  const name = roomName(title, session.code);
  const { race } = session.room.value;
  return (
    <>
      <div class="lobby-head">
        <div>
          <p class="eyebrow">{ended ? t`${name} · Race ${race}` : t`Lobby`}</p>
          <h1>{ended ? headline(ended, you) : name}</h1>
          {ended && (
            <p class="muted">{`${verdict(ended)} ${ownPlace(ended.results, you)}`.trim()}</p>
          )}
        </div>
        <Starter session={session} />
      </div>
      <Results session={session} />
      <div class="lobby">
        <Invite session={session} />
        <Players session={session} />
        <Rules session={session} />
        <section class="panel stack lobby-chat">
          <h2>{t`Chat`}</h2>
          <Chat session={session} />
        </section>
      </div>
    </>
  );
}

function Starter({ session }: { session: Session }) {
  const me = session.me.value;
  const { deputy, starters, race } = session.room.value;
  const here = session.members.value.filter(({ connected }) => connected);
  const seat = here.find(({ id }) => id === me.id);
  const mayStart = me.host || starters.includes(me.id);
  const others = here.filter(({ id }) => id !== me.id);
  const ready = others.filter((member) => member.ready).length;

  function status(): string {
    const name = deputy && session.nameOf(deputy);
    if (!mayStart)
      return name ? t`Waiting for ${name} to start.` : t`Waiting for the host to start.`;
    if (deputy === me.id) return t`The host is away, so you may start.`;
    if (!me.host) return t`Everyone else has been ready for a minute, so you may start.`;
    if (others.length === 0) return seat ? t`You can race alone.` : t`Waiting for players.`;
    if (ready === others.length) return t`Everyone is ready.`;
    const count = others.length;
    return seat
      ? t`${ready} of ${plural(count, { one: "# rival", other: "# rivals" })} ready.`
      : t`${ready} of ${plural(count, { one: "# player", other: "# players" })} ready.`;
  }
  return (
    <div class="starter">
      <p class="muted small" role="status">
        {status()}
      </p>
      {seat && !me.host && (
        <button
          type="button"
          class={`btn large ${seat.ready || mayStart ? "" : "primary"}`}
          aria-pressed={seat.ready}
          onClick={() => session.send({ type: "ready", ready: !seat.ready })}
        >
          {seat.ready && <Icon name="check" />}
          {t`I’m ready`}
        </button>
      )}
      {mayStart && (
        <button
          type="button"
          class="btn large primary"
          disabled={here.length === 0}
          onClick={() => session.send({ type: "start" })}
        >
          {race ? t`Rematch` : t`Start race`}
        </button>
      )}
    </div>
  );
}
