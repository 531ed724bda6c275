import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import type { Level, Member } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Toggle } from "../ui/fields";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { BotButton } from "./BotButton";
import { PlayerName } from "./PlayerName";
import "./Players.css";

/** Who has a seat, with ready marks, the tally of wins and the host's tools. */
export function Players({ session }: { session: Session }) {
  const [managing, setManaging] = useState("");
  const botLevel = useSignal<Level>("medium");
  const me = session.me.value;
  const { locked } = session.room.value;
  const members = [...session.members.value].sort((a, b) => b.wins - a.wins);
  const managed = members.find(({ id }) => id === managing);
  return (
    <section class="panel stack players">
      <div class="spread">
        <h2>
          Players <span class="muted num">{members.length}</span>
        </h2>
        <span class="row">
          {locked && <span class="badge">Locked</span>}
          <Watching session={session} />
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls by keyboard */}
      <ul class="plain seats" aria-label="Players" tabIndex={0}>
        {members.map((member) => (
          <li key={member.id} class={member.connected ? "" : "muted"}>
            <Seat member={member} mine={member.id === me.id} />
            {me.host && (
              <button
                type="button"
                class="btn quiet small icon"
                aria-label={`Manage ${member.name}`}
                disabled={member.id === me.id}
                onClick={() => setManaging(member.id)}
              >
                <Icon name="more" />
              </button>
            )}
          </li>
        ))}
        {members.length === 0 && <li class="muted">Nobody has taken a seat yet.</li>}
      </ul>
      {me.host && (
        <>
          <BotButton
            label="Add bot"
            level={botLevel}
            onClick={(level) => session.send({ type: "add_bot", level })}
          />
          <Toggle
            label="Lock the room"
            checked={locked}
            onChange={(locked) => session.send({ type: "lock", locked })}
          />
        </>
      )}
      {managed && <Manage session={session} member={managed} onClose={() => setManaging("")} />}
    </section>
  );
}

function Seat({ member, mine }: { member: Member; mine: boolean }) {
  const { name, connected, ready, host, bot, muted, wins } = member;
  const state = !connected ? "offline" : ready ? "ready" : "not ready";
  const tags = [mine && "you", host && "host", muted && "muted", !connected && "offline"];
  return (
    <>
      <span class="seat-mark" data-state={state} role="img" aria-label={state}>
        {state !== "not ready" && <Icon name={connected ? "check" : "offline"} />}
      </span>
      <PlayerName name={name} bot={bot} tags={tags} />
      {wins > 0 && <span class="seat-wins num small">{plural(wins, "win")}</span>}
    </>
  );
}

export function Watching({ session }: { session: Session }) {
  const count = session.watching.value;
  return count === 0 ? null : (
    <span class="muted small">
      <Icon name="eye" /> {count} watching
    </span>
  );
}

function Manage(props: { session: Session; member: Member; onClose: () => void }) {
  const { session, member, onClose } = props;
  const player = member.id;
  return (
    <Dialog title={member.name} onClose={onClose}>
      <Toggle
        label="Mute in the chat"
        checked={member.muted}
        onChange={(muted) => session.send({ type: "mute", player, muted })}
      />
      <button
        type="button"
        class="btn danger"
        onClick={() => session.send({ type: "kick", player }) && onClose()}
      >
        Remove from the room
      </button>
      {!member.bot && (
        <p class="muted small">They can come back by the link unless you lock the room.</p>
      )}
    </Dialog>
  );
}
