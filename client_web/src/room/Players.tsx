import { plural, t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { type Level, MAX_NAME, type Member } from "../protocol";
import { confirm, Dialog } from "../ui/Dialog";
import { Field, Toggle } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { tintIn } from "../watch/colour";
import { BotButton } from "./BotButton";
import { manageLabel } from "./describe";
import { openForm } from "./forms";
import { BoardsSwitch, Onlookers } from "./Onlookers";
import { PlayerName } from "./PlayerName";
import { Removed } from "./Removed";
import { RequestForm } from "./RequestForm";
import "./Players.css";

/** Who has a seat, with ready marks, the tally of wins and the host's tools. */
export function Players({ session }: { session: Session }) {
  const [managing, setManaging] = useState("");
  const botLevel = useSignal<Level>("medium");
  const me = session.me.value;
  const { locked, chat_closed } = session.room.value;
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
                  member.id === me.id ? rename(session, member) : setManaging(member.id)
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
      {me.host && (
        <div class="host-tools">
          <BotButton
            label={t`Add bot`}
            level={botLevel}
            onClick={(level) => session.send({ type: "add_bot", level })}
          />
          <Toggle
            label={t`Lock the room`}
            checked={locked}
            onChange={(locked) => session.send({ type: "lock", locked })}
          />
          <Toggle
            label={t`Spectators may chat`}
            checked={!chat_closed}
            onChange={(open) => session.send({ type: "close_chat", closed: !open })}
          />
          <BoardsSwitch session={session} />
        </div>
      )}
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

function rename(session: Session, { id: player, name }: Member): void {
  openForm((onClose) => (
    <Dialog title={t`Rename ${name}`} onClose={onClose}>
      <RequestForm
        session={session}
        action={t`Rename`}
        request={(field) => ({ type: "rename", player, name: field("name") })}
        onDone={onClose}
      >
        <Field label={t`New name`}>
          <input name="name" defaultValue={name} required maxLength={MAX_NAME} autocomplete="off" />
        </Field>
      </RequestForm>
    </Dialog>
  ));
}

function Manage(props: { session: Session; member: Member; onClose: () => void }) {
  const { session, member, onClose } = props;
  const { id: player, name } = member;
  const inTournament = session.tournament.value !== null;
  async function remove() {
    const racing = session.room.value.phase === "racing" && session.progress.value.has(player);
    const question = inTournament
      ? {
          title: t`Remove ${name} from the tournament?`,
          body: t`They place last in this race and are withdrawn from the rounds to come. Their link stops working.`,
        }
      : racing && {
          title: t`Remove ${name} from the room?`,
          body: t`They place last in this race, unless you let them back in before it ends.`,
        };
    if (question && !(await confirm({ ...question, action: t`Remove` }))) return;
    if (await session.send({ type: "kick", player })) onClose();
  }
  async function demote() {
    const question = {
      title: t`Take host rights from ${name}?`,
      body: t`They keep their seat. The host link is replaced, since they have it.`,
      action: t`Take host rights away`,
    };
    if ((await confirm(question)) && (await session.send({ type: "demote", player }))) onClose();
  }
  return (
    <Dialog title={name} onClose={onClose}>
      <Toggle
        label={t`Mute in the chat`}
        checked={member.muted}
        onChange={(muted) => session.send({ type: "mute", player, muted })}
      />
      <button
        type="button"
        class="btn"
        onClick={() => {
          onClose();
          // Once this dialog has given the focus back, so that the next returns it there too.
          setTimeout(() => rename(session, member));
        }}
      >
        {t`Rename`}
      </button>
      {member.host && session.me.value.owner && (
        <button type="button" class="btn" onClick={demote}>{t`Take host rights away`}</button>
      )}
      {!member.owner && (!member.host || session.me.value.owner) && (
        <button type="button" class="btn danger" onClick={remove}>
          {inTournament ? t`Remove from the tournament` : t`Remove from the room`}
        </button>
      )}
      {!member.bot && !inTournament && (
        <p class="muted small">{t`They stay out until you let them back in, and then have their wins again.`}</p>
      )}
    </Dialog>
  );
}
