import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import type { Request } from "../../protocol";
import { confirm } from "../../ui/Dialog";
import { plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { hasResults, someOf, turnout } from "../describe";
import type { DialogProps, EventProps } from "../props";
import { Announce, Configure, Extend, Schedule, Share, Void } from "./dialogs";
import { Links } from "./Links";
import { Roster } from "./Roster";

/** When it is on offer, its label, and the dialog that it opens or the request that it sends. */
type Tool = [unknown, string, ComponentType<DialogProps> | Request];

/** The organiser's tools for the event as a whole. */
export function Desk({ session, event }: EventProps) {
  const [open, setOpen] = useState<{ Form: ComponentType<DialogProps> }>();
  const { phase, race, locked, settings } = session.room.value;
  const { finished, held, next_at, standings } = event;
  const racing = phase === "racing";
  const between = !racing && phase !== "countdown" && !finished;
  const entering = !finished && (!race || event.stage === "series");
  const byItself = !finished && (next_at !== null || held || (racing && settings.round_break));
  const tools: Tool[] = [
    [racing, "Extend the clock", Extend],
    [entering, "Add entrants", Roster],
    [!race, "Add a bot", { type: "add_bot", level: "medium" }],
    [!racing && standings.length, "Personal links", Links],
    [between, next_at === null ? "Set a start time" : "Change the time", Schedule],
    [between && next_at !== null, "Clear the time", { type: "schedule", at: null }],
    [byItself, held ? "Lift the hold" : "Hold next round", { type: "hold", held: !held }],
    [
      !racing && entering && settings.entry === "link",
      locked ? "Open entry" : "Close entry",
      { type: "lock", locked: !locked },
    ],
    [true, "Announce", Announce],
    [racing || (hasResults(event) && phase !== "countdown"), "Void the round", Void],
    [between, "Change format", Configure],
    [!racing && session.keys.host, "Share the role", Share],
  ];
  return (
    <>
      <div class="event-actions">
        {tools.map(
          ([offered, label, act], i) =>
            !!offered && (
              <button
                key={i}
                type="button"
                class={act === Roster && standings.length < 2 ? "btn small primary" : "btn small"}
                onClick={() => ("type" in act ? session.send(act) : setOpen({ Form: act }))}
              >
                {label}
              </button>
            ),
        )}
      </div>
      {open && <open.Form session={session} event={event} onClose={() => setOpen(undefined)} />}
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
        Draw the seeding
      </button>
    );
  }
  return <StartButton session={session} event={event} />;
}

function StartButton({ session, event }: EventProps) {
  async function start() {
    const missing = turnout(event, session.members.value).missing.map(({ name }) => name);
    const question = {
      title: `Start without ${plural(missing.length, "entrant")}?`,
      body: `Not here: ${someOf(missing)}. They can still join in the first two minutes, if the round lasts that long. After that they are no-shows.`,
      action: "Start anyway",
    };
    if (!missing.length || (await confirm(question))) session.send({ type: "start" });
  }
  return (
    <button type="button" class="btn primary large" onClick={start}>
      <Icon name="play" />
      Start round {event.round}
    </button>
  );
}
