import { plural, t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { Icon } from "../../ui/Icon";
import { Chat } from "../chat/Chat";
import { isAlone, titleOf } from "../company";
import { KeepPlayingButton, PracticeButton } from "../pastime";
import { Outcome } from "../results/Outcome";
import { Results } from "../results/Results";
import { goal } from "../settings/describe";
import { starting } from "../settings/presets";
import { Rules } from "../settings/Rules";
import { Invite, InviteButton } from "./Invite";
import { Players } from "./Players";
import "./Lobby.css";

/** A plain room between races. Its stage holds the players, or after a race the outcome. */
export function Lobby({ session }: { session: Session }) {
  const alone = isAlone(session);
  const chat = !alone && (
    <section class="panel stack lobby-chat">
      <h2>{t`Chat`}</h2>
      <Chat session={session} />
    </section>
  );
  if (session.ended.value) {
    return (
      <div class="lobby after">
        <Outcome session={session}>
          <Starter session={session} />
          <KeepPlayingButton session={session} past={session.ended.value} class="large" />
        </Outcome>
        <Results session={session} />
        {chat}
        <div class="lobby-rest">
          {alone ? (
            <InviteButton session={session} class="small" />
          ) : (
            <PracticeButton class="small" />
          )}
          <details>
            <summary>{alone ? t`Players and rules` : t`Players, invite and rules`}</summary>
            <div class="stack">
              <Players session={session} />
              {!alone && <Invite session={session} />}
              <Rules session={session} />
            </div>
          </details>
        </div>
      </div>
    );
  }
  return (
    <div class="lobby">
      <div class="stage on-felt stack">
        <div class="lobby-head">
          <div>
            <h1 class="display">{titleOf(session)}</h1>
            <p class="muted">{goal(session.room.value.settings)}</p>
          </div>
          <div class="actions">
            <Starter session={session} />
            {session.seat.value && <PracticeButton class="large" />}
          </div>
        </div>
        <Players session={session} />
      </div>
      <div class="lobby-side">
        <Invite session={session} />
        {chat}
      </div>
      <Rules session={session} />
    </div>
  );
}

function Starter({ session }: { session: Session }) {
  const me = session.me.value;
  const { deputy, starters, race, ghosts } = session.room.value;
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
    if (others.length === 0 && seat && ghosts)
      return plural(ghosts, { one: "You race # ghost.", other: "You race # ghosts." });
    if (race && isAlone(session)) return "";
    if (others.length === 0) return seat ? t`You can race alone.` : t`Waiting for players.`;
    if (ready === others.length) return t`Everyone is ready.`;
    const count = others.length;
    return seat
      ? t`${ready} of ${plural(count, { one: "# rival", other: "# rivals" })} ready.`
      : t`${ready} of ${plural(count, { one: "# player", other: "# players" })} ready.`;
  }
  return (
    <>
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
          onClick={() => session.send(starting(session.room.value.settings))}
        >
          {race ? t`Rematch` : t`Start race`}
        </button>
      )}
    </>
  );
}
