/** What the one person in a race may do, since nobody is kept waiting. */

import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import type { Action } from "../../game/rules";
import type { Session } from "../../net/session";
import { restart } from "../../table/leaving";
import { confirm } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Web } from "../../ui/Web";
import { starting } from "../settings/presets";
import "./Solo.css";

export const isSolo = ({ room, me, playing }: Session): boolean =>
  room.value.solo === me.value.id && playing.value;

const pause = (session: Session, paused: boolean) =>
  session.send({ type: "pause", paused, race: session.room.value.race });

/** One button for both ways, so that the keyboard's place is kept. */
export function PauseButton({ session }: { session: Session }) {
  if (!isSolo(session)) return null;
  const paused = session.room.value.paused_ms !== null;
  return (
    <button
      type="button"
      class="btn quiet icon"
      aria-label={t`Pause`}
      title={t`Pause`}
      aria-pressed={paused}
      onClick={() => pause(session, !paused)}
    >
      <Icon name={paused ? "play" : "pause"} />
    </button>
  );
}

export function NewDealButton({ session, class: size }: { session: Session; class: string }) {
  if (!isSolo(session) || !session.me.value.host) return null;
  const { race, settings } = session.room.value;
  // In a rush the next deal is part of the game.
  const action = settings.rush ? t`New rush` : t`New deal`;
  async function deal() {
    const question = { title: t`Give up this game?`, body: t`It ends where it stands.`, action };
    if (session.play.board.value?.moves && !(await confirm(question))) return;
    if (await session.send({ type: "end", race, phase: "racing" }))
      session.send(starting(settings));
  }
  return (
    <button type="button" class={`btn ${size}`} onClick={deal}>
      {action}
    </button>
  );
}

function RestartButton({ session }: { session: Session }) {
  const { play } = session;
  if (play.whyNot({ type: "restart" }) || !play.board.value?.can_undo) return null;
  // The action waits for the pause to end.
  function act(action: Action) {
    pause(session, false);
    return play.act(action);
  }
  return (
    <button type="button" class="btn large" onClick={() => restart({ play, act })}>
      {t`Restart`}
    </button>
  );
}

/** Stands in for the cards, so that a pause is no time to think. */
export function Paused({ session }: { session: Session }) {
  const resume = useRef<HTMLButtonElement>(null);
  useEffect(() => resume.current?.focus(), []);
  return (
    <section class="paused on-felt stack" aria-label={t`Paused`}>
      <Web />
      <h2 class="display">{t`Paused`}</h2>
      {isSolo(session) ? (
        <>
          <p class="muted">{t`Every clock has stopped. A paused game sets no best.`}</p>
          <p role="status">
            {session.room.value.awaited &&
              t`Someone is waiting to play. If the pause lasts ten minutes, this game ends.`}
          </p>
          <div class="row">
            <button
              ref={resume}
              type="button"
              class="btn large primary"
              onClick={() => pause(session, false)}
            >
              <Icon name="play" /> {t`Resume`}
            </button>
            <RestartButton session={session} />
            <NewDealButton session={session} class="large" />
          </div>
        </>
      ) : (
        session.seat.value && (
          <p class="muted">{t`If the pause lasts ten minutes, this game ends and you can play.`}</p>
        )
      )}
    </section>
  );
}
