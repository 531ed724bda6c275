import { t } from "@lingui/core/macro";
import { Hints } from "../room/results/Hints";
import { ordinal } from "../ui/format";
import { Icon } from "../ui/Icon";
import { tintIn } from "../watch/colour";
import { contenders, outlook } from "./describe";
import type { EventProps } from "./props";

const NAMES_ON_A_STEP = 3;

export function Podium({ session, event }: EventProps) {
  const placed = contenders(event);
  const me = event.standings.find(({ id }) => id === session.me.value.id);
  return (
    <section class="stage on-felt podium" aria-label={t`Podium`}>
      <h2 class="eyebrow">{t`Final result`}</h2>
      <ol class="plain">
        {[1, 2, 3].map((place) => {
          const sharing = placed.filter((line) => line.place === place);
          const unnamed = sharing.length - NAMES_ON_A_STEP;
          return (
            sharing.length > 0 && (
              <li key={place} data-place={place}>
                {place === 1 && <Icon name="trophy" />}
                {sharing.slice(0, NAMES_ON_A_STEP).map(({ id, name, hints }) => (
                  <p key={id}>
                    <bdi style={tintIn(session, id)}>{name}</bdi>
                    <Hints hints={hints} />
                  </p>
                ))}
                {unnamed > 0 && <span class="muted small">{t`and ${unnamed} more`}</span>}
                <b>{ordinal(place)}</b>
              </li>
            )
          );
        })}
      </ol>
      {me && <p>{outlook(me, event, (id) => session.nameOf(id))[0]}</p>}
    </section>
  );
}
