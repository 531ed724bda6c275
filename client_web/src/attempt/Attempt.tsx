import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { PracticeButton } from "../room/pastime";
import { Onlookers } from "../room/race/Onlookers";
import { CHOSEN, goal, RUSH } from "../room/settings/describe";
import { duration } from "../ui/format";
import { useTick } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Deadline, roughly } from "./Deadline";
import { outlook } from "./outlook";
import "./attempt.css";

interface Props {
  session: Session;
  /** The line above the headline: which race this is. */
  label: string;
  /** More buttons, after Play. */
  children?: ComponentChildren;
}

/** Where the viewer stands in an open own-clock race, and Play if they may still begin. */
export function Attempt({ session, label, children }: Props) {
  const [asking, setAsking] = useState(false);
  const { settings, chosen, race } = session.room.value;
  const mayBegin = session.mayBegin.value;
  const [headline, ...details] = outlook(session);
  async function begin() {
    setAsking(true);
    await session.send({ type: "begin", race });
    setAsking(false);
  }
  return (
    <section class="stage on-felt stack attempt" aria-label={label}>
      <p class="eyebrow">
        <bdi>{label}</bdi>
      </p>
      <h2 class="display">{headline}</h2>
      {details.map((detail) => detail && <p key={detail}>{detail}</p>)}
      {mayBegin && (
        <p class="muted">
          {goal(settings)}. {settings.rush && RUSH} <TimeAllowed session={session} />{" "}
          {chosen && CHOSEN}
        </p>
      )}
      {mayBegin && <Onlookers session={session} />}
      <div class="row attempt-actions">
        {mayBegin && (
          <button type="button" class="btn primary large" disabled={asking} onClick={begin}>
            <Icon name="play" /> {t({ message: "Play", context: "begin an attempt" })}
          </button>
        )}
        {children}
        {session.mine.value && !mayBegin && <PracticeButton class="large" />}
      </div>
      <Deadline session={session} />
    </section>
  );
}

/** How long an attempt would last if it began now. In a room that repeats, the next deal ends it. */
function TimeAllowed({ session }: { session: Session }) {
  useTick(1000);
  const { settings, ends_at } = session.room.value;
  const seconds = ((ends_at ?? Infinity) - session.now()) / 1000 - settings.countdown;
  const [limit, left] = [duration(settings.time_limit), roughly(Math.max(0, seconds))];
  return (
    <b>
      {settings.repeat && seconds < settings.time_limit
        ? t`You have one attempt, and only ${left} before the next deal ends it. Your best position then counts.`
        : settings.rush
          ? t`You have one attempt. The clock does not pause, even if you close this page.`
          : t`You have one attempt, of up to ${limit}. The clock does not pause, even if you close this page.`}
    </b>
  );
}
