import { t } from "@lingui/core/macro";
import { Hints } from "../room/results/Hints";
import { ordinal } from "../ui/format";
import { Icon } from "../ui/Icon";
import { tintIn } from "../watch/colour";
import { contenders, outlook, podium } from "./describe";
import type { EventProps } from "./props";

export function Podium({ session, event }: EventProps) {
  const me = event.standings.find(({ id }) => id === session.me.value.id);
  return (
    <section class="stage on-felt podium" aria-label={t`Podium`}>
      <h2 class="eyebrow">{t`Final result`}</h2>
      <ol class="plain">
        {podium(contenders(event)).map(({ place, named, unnamed }) => (
          <li key={place} data-place={place}>
            {place === 1 && <Icon name="trophy" />}
            {named.map(({ id, name, hints }) => (
              <p key={id}>
                <bdi style={tintIn(session, id)}>{name}</bdi>
                <Hints hints={hints} />
              </p>
            ))}
            {unnamed > 0 && <span class="muted small">{t`and ${unnamed} more`}</span>}
            <b>{ordinal(place)}</b>
          </li>
        ))}
      </ol>
      {me && <p>{outlook(me, event, (id) => session.nameOf(id))[0]}</p>}
    </section>
  );
}
