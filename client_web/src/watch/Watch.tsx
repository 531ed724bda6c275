import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import { Boards } from "./Boards";
import { Feed } from "./Feed";
import { Lanes } from "./Lanes";
import "./Watch.css";

/** A running race, for anyone who is not playing in it. It fills its parent. */
export function Watch({ session }: { session: Session }) {
  return (
    <div class="watch on-felt">
      <Race key={session.room.value.race} session={session} />
    </div>
  );
}

function Race({ session }: { session: Session }) {
  const [revealed, reveal] = useState(false);
  if (session.room.value.settings.watch === "live") {
    return <Boards session={session} concealed={false} />;
  }
  if (session.me.value.caster) {
    return (
      <>
        <div class="watch-notice note warn">
          <p>
            <b>{revealed ? t`The cards are showing.` : t`The cards are concealed.`}</b>{" "}
            {t`A live stream shows them to the racers too, and a delay does not help: buried cards stay where they are.`}
          </p>
          <button type="button" class="btn small" onClick={() => reveal(!revealed)}>
            <Icon name={revealed ? "lock" : "eye"} />
            {revealed ? t`Conceal cards` : t`Show cards`}
          </button>
        </div>
        <Boards session={session} concealed={!revealed} />
      </>
    );
  }
  return (
    <>
      <p class="watch-notice muted small">
        <Icon name="lock" />
        {t`Boards stay hidden in this room until the race ends. Gold marks the first to each run; the line fills as cards turn up.`}
      </p>
      <div class="watch-progress">
        <Lanes session={session} />
        <Feed session={session} />
      </div>
    </>
  );
}
