import { plural, t } from "@lingui/core/macro";
import { type ComponentType, Fragment } from "preact";
import type { Request } from "../../protocol";
import { cutOf, formatOf, stageOf } from "../../room/formats";
import { ChatSwitch } from "../../room/lobby/HostTools";
import { EndButton } from "../../room/race/EndButton";
import { BoardsSwitch } from "../../room/race/Onlookers";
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

/** How many tools are on the desk. The rest are in its menu. */
const LIKELY = 3;

/** The organiser's tools for the event as a whole. */
export function Desk({ session, event }: EventProps) {
  const { phase, locked, settings } = session.room.value;
  const { finished, held, next_at, standings, planned_rounds } = event;
  const begun = hasBegun(event, session.room.value);
  const stage = stageOf(event);
  const racing = phase === "racing";
  const open = session.ownClock.value;
  // A live round is short enough to wait for, and its screen has little room.
  const calm = !racing || open;
  const between = !racing && phase !== "countdown" && !finished;
  const entering = !finished && (!begun || stage.lateEntry);
  const byItself = !finished && (next_at !== null || held || (racing && settings.round_break));
  function tool(label: string, act: ComponentType<DialogProps> | Request, primary = false) {
    const use = () => ("type" in act ? session.send(act) : openDialog(session, act));
    return (
      <button type="button" class={primary ? "btn small primary" : "btn small"} onClick={use}>
        {label}
      </button>
    );
  }
  const roster = tool(t`Add entrants`, Roster, standings.length < 2);
  // Each where it is on offer, the likeliest first.
  const tools = [
    finished && tool(t`Run again`, RunAgain, true),
    racing && tool(open ? t`Extend the deadline` : t`Extend the clock`, Extend),
    open && !session.playing.value && <EndButton session={session} />,
    entering && !begun && roster,
    event.announcement && tool(t`Take the announcement down`, { type: "announce", text: null }),
    byItself && tool(held ? t`Lift the hold` : t`Hold next round`, { type: "hold", held: !held }),
    planned_rounds &&
      phase === "results" &&
      tool(t`Reopen the series`, { type: "configure", settings: { rounds: planned_rounds } }),
    <a class="btn small" href={`/r/${session.code}/projector`} target="projector">
      {t`Projector view`}
    </a>,
    between && tool(next_at === null ? t`Set a start time` : t`Change the time`, Schedule),
    tool(t`Announce`, Announce),
    (racing || (hasResults(event) && phase !== "countdown")) && tool(t`Void the round`, Void),
    between && next_at !== null && tool(t`Clear the time`, { type: "schedule", at: null }),
    entering && begun && roster,
    entering && struckOff({ session, event }).length && tool(t`Undo a removal`, Removed),
    !begun && tool(t`Add a bot`, { type: "add_bot", level: "medium" }),
    calm && standings.length && tool(t`Personal links`, Links),
    calm &&
      entering &&
      settings.entry === "link" &&
      tool(locked ? t`Open entry` : t`Close entry`, { type: "lock", locked: !locked }),
    between && !stage.bracket && hasResults(event) && tool(t`End the series`, EndSeries),
    between && tool(t`Change format`, Configure),
    (session.me.value.owner || (calm && session.keys.host)) && tool(t`Share the role`, Share),
  ].flatMap((offered, n) => (offered ? <Fragment key={n}>{offered}</Fragment> : []));
  return (
    <>
      <TooFast session={session} event={event} />
      <YetToPlay session={session} />
      <div class="event-likely">{tools.slice(0, LIKELY)}</div>
      <details class="event-more">
        <summary>{t`More tools`}</summary>
        <div class="stack">
          <div class="event-actions">{tools.slice(LIKELY)}</div>
          <ChatSwitch session={session} />
          {!finished && <BoardsSwitch session={session} />}
        </div>
      </details>
    </>
  );
}

/** The organiser's next step: the draw, if any pairing depends on it, and then each round. */
export function NextStep({ session, event }: EventProps) {
  const { settings } = session.room.value;
  if (event.standings.length < 2) return null;
  if (!event.drawn && (formatOf(settings).paired || cutOf(settings))) {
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
      body: session.room.value.settings.rush
        ? t`Not here: ${names}. They can still join, for the time that is left.`
        : t`Not here: ${names}. They can still join in the first two minutes, if the round lasts that long. After that they are no-shows.`,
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
