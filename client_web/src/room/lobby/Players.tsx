import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../../net/session";
import type { Member } from "../../protocol";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";
import { tintIn } from "../../watch/colour";
import { openForm } from "../forms";
import { PlayerName } from "../PlayerName";
import { Onlookers } from "../race/Onlookers";
import { manageLabel } from "../settings/describe";
import { HostTools } from "./HostTools";
import { Removed } from "./Removed";
import "./Players.css";

const Manage = lazy(async () => (await import("./Manage")).Manage);
const Rename = lazy(async () => (await import("./Manage")).Rename);

/** Who has a seat, with ready marks, the tally of wins and the host's tools. */
export function Players({ session }: { session: Session }) {
  const [managing, setManaging] = useState("");
  const me = session.me.value;
  const { locked } = session.room.value;
  const members = [...session.members.value].sort((a, b) => b.wins - a.wins);
  const managed = members.find(({ id }) => id === managing);
  return (
    <section class="panel stack players">
      <div class="spread">
        <h2>
          {t`Players`} <span class="muted num">{members.length}</span>
        </h2>
        <span class="row">
          {locked && <span class="badge">{t`Locked`}</span>}
          <Watching session={session} />
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls by keyboard */}
      <ul class="plain seats" aria-label={t`Players`} tabIndex={0}>
        {members.map((member) => (
          <li
            key={member.id}
            class={member.connected ? "" : "muted"}
            style={tintIn(session, member.id)}
          >
            <Seat member={member} mine={member.id === me.id} />
            {me.host && (
              <button
                type="button"
                class="btn quiet small icon"
                aria-label={manageLabel(member.name)}
                // There is nothing else that a host could do to their own seat.
                onClick={() =>
                  member.id === me.id
                    ? openForm((onClose) => <Rename {...{ session, member, onClose }} />)
                    : setManaging(member.id)
                }
              >
                <Icon name="more" />
              </button>
            )}
          </li>
        ))}
        {members.length === 0 && <li class="muted">{t`Nobody has taken a seat yet.`}</li>}
      </ul>
      <Removed session={session} />
      <Onlookers session={session} />
      {me.host && <HostTools session={session} />}
      {managed && <Manage session={session} member={managed} onClose={() => setManaging("")} />}
    </section>
  );
}

function Seat({ member, mine }: { member: Member; mine: boolean }) {
  const { name, connected, ready, host, bot, muted, wins } = member;
  const state = !connected ? "offline" : ready ? "ready" : "not ready";
  const label = { offline: t`offline`, ready: t`ready`, "not ready": t`not ready` }[state];
  const won = wins > 0 && plural(wins, { one: "# win", other: "# wins" });
  const tags = [mine && t`you`, host && t`host`, muted && t`muted`, !connected && label];
  return (
    <>
      <i class="seat-card" data-initial={[...name][0]} aria-hidden="true" />
      <PlayerName name={name} bot={bot} tags={tags} />
      {won && <span class="seat-wins num small">{won}</span>}
      <span class="seat-mark" data-state={state} role="img" aria-label={label}>
        {state !== "not ready" && <Icon name={connected ? "check" : "offline"} />}
      </span>
    </>
  );
}

export function Watching({ session }: { session: Session }) {
  const count = session.watching.value;
  return count === 0 ? null : (
    <span class="muted small">
      <Icon name="eye" /> {t`${count} watching`}
    </span>
  );
}
