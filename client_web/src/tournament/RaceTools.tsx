import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Dialog } from "../ui/Dialog";
import { matchScore, outlook, roundName } from "./describe";
import { Desk } from "./organiser/Desk";
import type { EventProps } from "./props";
import { Tabs } from "./Tabs";
import "./tournament.css";

/** The tournament's part of the race screen. */
export function RaceTools({ session }: { session: Session }) {
  const [open, setOpen] = useState(false);
  const event = session.tournament.value;
  if (!event) return null;
  const { host } = session.me.value;
  const shared = { session, event };
  return (
    <section class="stack event-tools" aria-label={t`Tournament`}>
      <div class="spread">
        <b>{roundName(event, session.room.value.settings)}</b>
        <button type="button" class="btn small" onClick={() => setOpen(true)}>
          {host ? t`Organise` : t`Tournament`}
        </button>
      </div>
      <OwnPart {...shared} />
      {open && (
        <Dialog title={t`Tournament`} onClose={() => setOpen(false)}>
          {host && <Desk {...shared} />}
          <Tabs {...shared} />
        </Dialog>
      )}
    </section>
  );
}

/** How a player's match is going, or why they are not in this race. */
function OwnPart({ session, event }: EventProps) {
  const me = event.standings.find(({ id }) => id === session.me.value.id);
  if (!me) return null;
  const rival = session.order.value.find(({ id }) => id === me.opponent);
  if (me.status !== "racing") {
    return <p class="note">{outlook(me, event, (id) => session.nameOf(id))[0]}.</p>;
  }
  const score = matchScore(event.bracket, me.id);
  return (
    <>
      {rival?.state === "away" && (
        <p class="note">{t`Play on: resigning would concede the race.`}</p>
      )}
      {score && <p>{score}</p>}
    </>
  );
}
