import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { CHOSEN, goal } from "../room/describe";
import { duration } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Deadline } from "./Deadline";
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
  const [headline, detail] = outlook(session);
  const limit = duration(settings.time_limit);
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
      {detail && <p>{detail}</p>}
      {mayBegin && (
        <p class="muted">
          {goal(settings)}.{" "}
          <b>{t`You have one attempt, of up to ${limit}. The clock does not pause, even if you close this page.`}</b>{" "}
          {chosen && CHOSEN}
        </p>
      )}
      <div class="row attempt-actions">
        {mayBegin && (
          <button type="button" class="btn primary large" disabled={asking} onClick={begin}>
            <Icon name="play" /> {t({ message: "Play", context: "begin an attempt" })}
          </button>
        )}
        {children}
      </div>
      <Deadline session={session} />
    </section>
  );
}
