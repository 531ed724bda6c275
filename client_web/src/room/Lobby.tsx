import type { Session } from "../net/session";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Chat } from "./Chat";
import { headline, ownPlace } from "./explain";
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
  const name = title || `Room ${session.code}`;
  return (
    <>
      <div class="lobby-head">
        <div>
          <p class="eyebrow">{ended ? `${name} · Race ${ended.race}` : "Lobby"}</p>
          <h1>{ended ? headline(ended.results, you) : name}</h1>
          {ended && <p class="muted">{ownPlace(ended.results, you)}</p>}
        </div>
        <Starter session={session} />
      </div>
      <Results session={session} />
      <div class="lobby">
        <Invite session={session} />
        <Players session={session} />
        <Rules session={session} />
        <section class="panel stack lobby-chat">
          <h2>Chat</h2>
          <Chat session={session} />
        </section>
      </div>
    </>
  );
}

function Starter({ session }: { session: Session }) {
  const me = session.me.value;
  const { deputy, race } = session.room.value;
  const here = session.members.value.filter(({ connected }) => connected);
  const seat = here.find(({ id }) => id === me.id);
  const mayStart = me.host || deputy === me.id;
  const others = here.filter(({ id }) => id !== me.id);
  const ready = others.filter((member) => member.ready).length;

  function status(): string {
    if (!mayStart) {
      return `Waiting for ${deputy ? session.nameOf(deputy) : "the host"} to start.`;
    }
    if (!me.host) return "The host is away, so you may start.";
    if (others.length === 0) return seat ? "You can race alone." : "Waiting for players.";
    if (ready === others.length) return "Everyone is ready.";
    return `${ready} of ${plural(others.length, seat ? "rival" : "player")} ready.`;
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
          I’m ready
        </button>
      )}
      {mayStart && (
        <button
          type="button"
          class="btn large primary"
          disabled={here.length === 0}
          onClick={() => session.send({ type: "start" })}
        >
          {race ? "Rematch" : "Start race"}
        </button>
      )}
    </div>
  );
}
