import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";
import { isAlone, playsAlone } from "../company";
import { openForm } from "../forms";
import { CHOSEN, OWN_CLOCK, RUSH, ruleList, UNDO, whoSees } from "./describe";
import { hasNoLimit } from "./presets";
import "./Rules.css";

const Editor = lazy(async () => (await import("./RulesEditor")).RulesEditor);

function isUntimed(session: Session): boolean {
  const { phase, untimed, settings } = session.room.value;
  return phase === "racing" ? untimed : playsAlone(session) && hasNoLimit(settings);
}

/** The rules in force, which the host can change between races. */
export function Rules({ session }: { session: Session }) {
  const { settings, next_settings, chosen, phase } = session.room.value;
  const between = session.me.value.host && phase !== "racing" && phase !== "countdown";
  // A repeating room is never between races.
  const editable = between || (session.me.value.host && settings.repeat);
  const awaitsFriends = between && isAlone(session) && !playsAlone(session);
  return (
    <section class="panel stack rules">
      <div class="spread">
        <h2>{t`Rules`}</h2>
        {editable && (
          <button
            type="button"
            class="btn small"
            onClick={() => openForm((onClose) => <Editor session={session} onClose={onClose} />)}
          >
            <Icon name="settings" /> {t`Change rules`}
          </button>
        )}
      </div>
      {chosen && (
        <p class="note warn spread">
          {CHOSEN}
          {between && (
            <button
              type="button"
              class="btn small"
              onClick={() => session.send({ type: "configure", settings: { seed: null } })}
            >
              {t`Use a random deal`}
            </button>
          )}
        </p>
      )}
      <dl>
        {ruleList(session.room.value, isUntimed(session)).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="muted small">
        {settings.rush && RUSH} {UNDO[settings.undo]}{" "}
        {settings.clock === "own" ? OWN_CLOCK : !isAlone(session) && whoSees(settings)}
        {awaitsFriends && hasNoLimit(settings) && t`If you start alone, there is no time limit.`}
      </p>
      {next_settings && <p class="note">{t`The host has changed the rules for the next deal.`}</p>}
    </section>
  );
}
