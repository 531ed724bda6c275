import { t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { clock } from "../ui/format";
import { useTick } from "../ui/hooks";
import { tintIn } from "./colour";
import { moments, type Story } from "./story";

const SHOWN = 16;

/** The latest of the race, in sentences that can be read out. */
export function Feed({ session, story }: { session: Session; story: Story }) {
  useTick(1000);
  const all = moments(story, session.order.value, session.rules.value, session.raceMs());
  return (
    <section class="feed small" aria-label={t`As it happens`}>
      <h2 class="eyebrow">{t`As it happens`}</h2>
      {all.length === 0 && <p class="muted">{t`Nobody has completed a run yet.`}</p>}
      <ol class="plain">
        {all.slice(0, SHOWN).map(({ id, ms, text, big }) => (
          <li key={`${ms} ${id} ${text}`} class={big ? "" : "muted"}>
            <span class="muted num">{clock(ms)}</span>
            <i class="player-dot" style={tintIn(session, id)} />
            <span>{text}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
