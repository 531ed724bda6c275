import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Session } from "../net/session";
import { Hints } from "../room/results/Hints";
import { podium } from "../tournament/describe";
import { ordinal } from "../ui/format";
import { Icon } from "../ui/Icon";
import { tintIn } from "../watch/colour";

interface Props {
  session: Session;
  placed: readonly { id: string; name: string; place: number; hints: number }[];
  /** Said beneath it, such as why first place earns no win. */
  remark?: string;
  /** The whole list, for when the podium cannot name everyone. */
  children: ComponentChildren;
}

export function Podium({ session, placed, remark, children }: Props) {
  const steps = <Steps session={session} placed={placed} remark={remark} />;
  if (placed.length > 0 && placed.length <= 3) return steps;
  return (
    <div class="projector-halves">
      {steps}
      {children}
    </div>
  );
}

function Steps({ session, placed, remark }: Omit<Props, "children">) {
  return (
    <section class="projector-podium" aria-label={t`Podium`}>
      <ol class="plain">
        {podium(placed).map(({ place, named, unnamed }) => (
          <li key={place} data-place={place} data-shared={named.length > 1}>
            <b>{place === 1 ? <Icon name="trophy" /> : ordinal(place)}</b>
            <div>
              {named.map(({ id, name, hints }) => (
                <bdi key={id} style={tintIn(session, id)}>
                  <i class="player-dot" />
                  {name}
                  <Hints hints={hints} />
                </bdi>
              ))}
              {unnamed > 0 && <span>{t`and ${unnamed} more`}</span>}
            </div>
          </li>
        ))}
      </ol>
      {remark && <p>{remark}</p>}
    </section>
  );
}
