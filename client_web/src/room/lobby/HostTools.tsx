import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { forgetSeat, remember } from "../../net/visits";
import type { Level } from "../../protocol";
import { navigate } from "../../router";
import { Toggle } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { isAlone } from "../company";
import { plan, playerName } from "../entry/entry";
import { BoardsSwitch } from "../race/Onlookers";
import { LEVELS } from "../settings/describe";

/** What the host decides about who is in the room, and what they may do there. */
export function HostTools({ session }: { session: Session }) {
  return (
    <div class="host-tools">
      <AddBot session={session} />
      <HostOnly session={session} />
      {!isAlone(session) && (
        <>
          <Toggle
            label={t`Lock the room`}
            checked={session.room.value.locked}
            onChange={(locked) => session.send({ type: "lock", locked })}
          />
          <BoardsSwitch session={session} />
          <ChatSwitch session={session} />
        </>
      )}
    </div>
  );
}

function AddBot({ session }: { session: Session }) {
  const [level, setLevel] = useState<Level>("match");
  return (
    <div class="inline-form">
      <button
        type="button"
        class="btn grow"
        onClick={() => session.send({ type: "add_bot", level })}
      >
        <Icon name="bot" /> {t`Add bot`}
      </button>
      <select
        aria-label={t`Bot’s level`}
        value={level}
        onChange={(event) => setLevel(event.currentTarget.value as Level)}
      >
        {LEVELS.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Gives up the host's seat, or takes one. Either way they come into the room afresh. */
function HostOnly({ session }: { session: Session }) {
  const { code } = session;
  const { phase } = session.room.value;
  const { role, owner } = session.me.value;
  // Someone whose rights are only their seat's would lose them with it.
  if (phase === "racing" || !(owner || session.keys.host) || history.state?.token) return null;
  if (role !== "player" && session.seat.value) return null;
  async function change(seatless: boolean) {
    if (seatless && !(await session.send({ type: "leave" }))) return false;
    if (seatless) forgetSeat(code);
    else plan({ room: code, name: playerName.value.trim() });
    remember(code, { seatless });
    navigate(`/r/${code}`, { replace: true });
  }
  return <Toggle label={t`Host only`} checked={role !== "player"} onChange={change} />;
}

/** Who may chat besides the hosts. */
export function ChatSwitch({ session }: { session: Session }) {
  const { chat_closed, chat_closed_to_all } = session.room.value;
  const open = chat_closed_to_all ? "hosts" : chat_closed ? "players" : "all";
  async function change(select: HTMLSelectElement) {
    const [closed, to_all] = [select.value !== "all", select.value === "hosts"];
    // A refusal changes no prop, and the browser has already shown the choice.
    if (!(await session.send({ type: "close_chat", closed, to_all }))) select.value = open;
  }
  return (
    <label class="toggle">
      {t`Who may chat`}
      <select value={open} onChange={(event) => change(event.currentTarget)}>
        <option value="all">{t`Everyone`}</option>
        <option value="players">{t`Players`}</option>
        <option value="hosts">{t`Hosts`}</option>
      </select>
    </label>
  );
}
