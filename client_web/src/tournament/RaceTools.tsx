import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { faceDownCount, runCount } from "../game/counts";
import type { Session } from "../net/session";
import { Dialog } from "../ui/Dialog";
import { RunMarks } from "../ui/RunMarks";
import { stateWord } from "../watch/standing";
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
  const own = session.mine.value;
  const rival = session.order.value.find(({ id }) => id === me.opponent);
  if (me.status !== "racing") {
    return <p class="note">{outlook(me, event, (id) => session.nameOf(id))[0]}.</p>;
  }
  if (!own || !rival) return null;
  const { name } = rival;
  const { rush, target_runs } = session.room.value.settings;
  const lead =
    own.place === rival.place ? t`level` : rival.place < own.place ? t`ahead` : t`behind`;
  return (
    <div class="note event-rival">
      <p class="spread">
        <b class="clip">{t`v ${name}`}</b>
        {rush ? runCount(rival.runs) : <RunMarks runs={rival.runs} target={target_runs} />}
      </p>
      <p>
        {faceDownCount(rival.down)} · {stateWord(rival.state) || lead}
      </p>
      {rival.state === "away" && <p>{t`Play on: resigning would concede the race.`}</p>}
      <p>{matchScore(event.bracket, me.id)}</p>
    </div>
  );
}
