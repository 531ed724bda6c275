import { plural, t } from "@lingui/core/macro";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Session } from "../../net/session";
import { sound } from "../../table/sound";
import { announce } from "../../ui/announce";
import { useTick } from "../../ui/hooks";
import { Web } from "../../ui/Web";
import { CHOSEN, goal } from "../settings/describe";
import { Onlookers } from "./Onlookers";
import "./Countdown.css";

export function Countdown({ session }: { session: Session }) {
  useTick(100);
  const { settings, chosen, phase, race } = session.room.value;
  const seconds = Math.max(0, Math.ceil(((session.startsAt() ?? 0) - session.now()) / 1000));
  useEffect(
    () =>
      announce(t`The race starts in ${plural(seconds, { one: "# second", other: "# seconds" })}.`),
    [],
  );
  // A layout effect runs as the message arrives, so it calls back one who is in another tab.
  useLayoutEffect(() => {
    if (phase === "countdown") sound("call");
  }, []);
  useEffect(() => {
    if (seconds > 0 && seconds <= 3) sound("tick");
  }, [seconds]);
  return (
    <main class="countdown on-felt">
      <div class="countdown-dial">
        <Web />
        <p key={seconds} class="num" role="timer">
          {seconds || t`Go`}
        </p>
      </div>
      <div class="stack">
        <h1>{t`Get ready`}</h1>
        <p class="muted">
          {goal(settings)}. {chosen ? CHOSEN : t`Everyone gets the same deal.`}
        </p>
        <Onlookers session={session} />
        {session.me.value.host && phase === "countdown" && (
          <button
            type="button"
            class="btn"
            onClick={() => session.send({ type: "end", race, phase })}
          >
            {t`Call it off`}
          </button>
        )}
      </div>
    </main>
  );
}
