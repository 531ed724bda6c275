import { t } from "@lingui/core/macro";
import { list } from "../../ui/format";
import type { EventProps } from "../props";
import { ReplayLink } from "../Rounds";

/** The results that the server marked. It says what was measured; any ruling is the organiser's. */
export function TooFast({ session, event }: EventProps) {
  const marked = event.rounds.filter(({ too_fast, voided }) => too_fast.length && !voided);
  if (!marked.length) return null;
  return (
    <section class="note stack event-pace" aria-label={t`Pace`}>
      <p>{t`Moves arrived faster than a person can make them. The results stand unless you rule otherwise.`}</p>
      {marked.map(({ race, number, too_fast }) => {
        const names = list(too_fast.map((id) => session.nameOf(id)));
        return (
          <p key={race} class="spread">
            <b>{t`Round ${number}: ${names}`}</b>
            <ReplayLink room={session.code} race={race} />
          </p>
        );
      })}
    </section>
  );
}
