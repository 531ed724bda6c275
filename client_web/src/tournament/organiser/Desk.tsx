import { plural, t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import type { Request } from "../../protocol";
import { EndButton } from "../../room/EndButton";
import { confirm } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { hasBegun, hasResults, someOf, turnout } from "../describe";
import type { DialogProps, EventProps } from "../props";
import {
  Announce,
  Configure,
  EndSeries,
  Extend,
  Removed,
  Schedule,
  Share,
  struckOff,
  Void,
} from "./dialogs";
import { Links } from "./Links";
import { openDialog } from "./open";
import { Roster } from "./Roster";
import { RunAgain } from "./RunAgain";
import { TooFast } from "./TooFast";
import { YetToPlay } from "./YetToPlay";
import "../league.css";

/** When it is on offer, its label, and the dialog that it opens or the request that it sends. */
type Tool = [unknown, string, ComponentType<DialogProps> | Request];

/** The organiser's tools for the event as a whole. */
export function Desk({ session, event }: EventProps) {
  const { phase, locked, chat_closed, settings } = session.room.value;
  const { finished, held, next_at, standings, planned_rounds } = event;
  const begun = hasBegun(event, session.room.value);
  const racing = phase === "racing";
  const open = session.ownClock.value;
  // A live round is short enough to wait for, and its screen has little room.
  const calm = !racing || open;
  const between = !racing && phase !== "countdown" && !finished;
  const entering = !finished && (!begun || event.stage === "series");
  const byItself = !finished && (next_at !== null || held || (racing && settings.round_break));
  const tools: Tool[] = [
    [racing, open ? t`Extend the deadline` : t`Extend the clock`, Extend],
    [entering, t`Add entrants`, Roster],
    [entering && struckOff({ session, event }).length, t`Undo a removal`, Removed],
    [!begun, t`Add a bot`, { type: "add_bot", level: "medium" }],
    [calm && standings.length, t`Personal links`, Links],
    [between, next_at === null ? t`Set a start time` : t`Change the time`, Schedule],
    [between && next_at !== null, t`Clear the time`, { type: "schedule", at: null }],
    [byItself, held ? t`Lift the hold` : t`Hold next round`, { type: "hold", held: !held }],
    [
      calm && entering && settings.entry === "link",
      locked ? t`Open entry` : t`Close entry`,
      { type: "lock", locked: !locked },
    ],
    [true, t`Announce`, Announce],
    [event.announcement, t`Take the announcement down`, { type: "announce", text: null }],
    [
      true,
      chat_closed ? t`Let spectators chat` : t`Close chat to spectators`,
      { type: "close_chat", closed: !chat_closed },
    ],
    [racing || (hasResults(event) && phase !== "countdown"), t`Void the round`, Void],
    [between && event.stage === "series" && hasResults(event), t`End the series`, EndSeries],
    [
      planned_rounds && phase === "results",
      t`Reopen the series`,
      { type: "configure", settings: { rounds: planned_rounds } },
    ],
    [between, t`Change format`, Configure],
    [session.me.value.owner || (calm && session.keys.host), t`Share the role`, Share],
  ];
  return (
    <>
      <TooFast session={session} event={event} />
      <YetToPlay session={session} />
      {finished && (
        <button type="button" class="btn primary" onClick={() => openDialog(session, RunAgain)}>
          {t`Run again`}
        </button>
      )}
      <div class="event-actions">
        {tools.map(
          ([offered, label, act], i) =>
            !!offered && (
              <button
                key={i}
                type="button"
                class={act === Roster && standings.length < 2 ? "btn small primary" : "btn small"}
                onClick={() => ("type" in act ? session.send(act) : openDialog(session, act))}
              >
                {label}
              </button>
            ),
        )}
        {open && !session.playing.value && <EndButton session={session} />}
        <a class="btn small" href={`/r/${session.code}/projector`} target="projector">
          {t`Projector view`}
        </a>
      </div>
    </>
  );
}

/** The organiser's next step: the draw, if a bracket depends on it, and then each round. */
export function NextStep({ session, event }: EventProps) {
  const { format, cut } = session.room.value.settings;
  if (event.standings.length < 2) return null;
  if (!event.drawn && (format === "knockout" || cut)) {
    return (
      <button
        type="button"
        class="btn primary large"
        onClick={() => session.send({ type: "draw" })}
      >
        {t`Draw the seeding`}
      </button>
    );
  }
  return <StartButton session={session} event={event} />;
}

function StartButton({ session, event }: EventProps) {
  const { round } = event;
  async function start() {
    // In their own time, nobody has to be here for the start.
    const live = session.room.value.settings.clock === "shared";
    const missing = live
      ? turnout(event, session.members.value).missing.map(({ name }) => name)
      : [];
    const [count, names] = [missing.length, someOf(missing)];
    const question = {
      title: t`Start without ${plural(count, { one: "# entrant", other: "# entrants" })}?`,
      body: t`Not here: ${names}. They can still join in the first two minutes, if the round lasts that long. After that they are no-shows.`,
      action: t`Start anyway`,
    };
    if (!missing.length || (await confirm(question))) session.send({ type: "start" });
  }
  return (
    <button type="button" class="btn primary large" onClick={start}>
      <Icon name="play" />
      {t`Start round ${round}`}
    </button>
  );
}
