import { select, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { createRoom, type RoomSummary } from "../net/api";
import type { RaceRecord } from "../protocol";
import { goal, roomName } from "../room/settings/describe";
import { navigate } from "../router";
import { day } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { CopyButton } from "../ui/sharing/copy";
import { toast } from "../ui/toast";
import { showProof } from "./DealCheck";
import { ghostsOf } from "./ghosts";

interface Props {
  room: string;
  race: number;
  record: RaceRecord;
  now?: RoomSummary;
  /** The deal on show. */
  shown: RaceRecord;
  link: string;
  reviewing: boolean;
  /** The way from the replay to the review, or back. */
  other: string;
}

/** Which race this is, and what can be done with it. */
export function Heading({ room, race, record, now, shown, link, reviewing, other }: Props) {
  const { settings } = record;
  const name = roomName(settings.title, room);
  const { undo } = settings;
  useTitle(reviewing ? t`Review of race ${race} · ${name}` : t`Replay of race ${race} · ${name}`);
  return (
    <div class="spread replay-head">
      <div>
        <h1>
          <a href={`/r/${room}/watch`} dir="auto">
            {name}
          </a>{" "}
          {!now?.heat && <span class="muted">{t`Race ${race}`}</span>}
        </h1>
        <p class="muted small">
          {goal(settings)} ·{" "}
          {select(undo, { free: "free undo", safe: "safe undo", other: "no undo" })} ·{" "}
          {day(record.day)}
          <Neighbours room={room} race={race} now={now} />
        </p>
      </div>
      <div class="row">
        <a class={reviewing ? "btn small" : "btn small primary"} href={other}>
          {reviewing ? t`Replay` : t`Review`}
        </a>
        <button type="button" class="btn small" onClick={showProof}>{t`Proof`}</button>
        <RaceAgain record={shown} />
        <CopyButton text={link} label={t`Copy link`} class="small" />
        <a
          class="btn small"
          href={`/api/rooms/${room}/races/${race}`}
          download={`spider-race-${room}-${race}.json`}
          aria-label={t`Download the record`}
        >
          <Icon name="download" /> {t`Record`}
        </a>
      </div>
    </div>
  );
}

/** Links to the room's races before and after this one. */
function Neighbours({ room, race, now }: Pick<Props, "room" | "race" | "now">) {
  const ended = now ? now.race - Number(now.phase === "racing") : race;
  const link = (number: number, text: string) => (
    <>
      {" · "}
      <a href={`/r/${room}/races/${number}`}>{text}</a>
    </>
  );
  return (
    <>
      {race > 1 && link(race - 1, t`Previous race`)}
      {race < ended && link(race + 1, t`Next race`)}
    </>
  );
}

function RaceAgain({ record }: { record: RaceRecord }) {
  const { settings, cards } = record;
  const [busy, setBusy] = useState(false);
  // The game's rules, and none of the event's: a tournament's round is raced again as a plain race.
  const { suits, layout, undo, hints, rank_by, target_runs, time_limit, grace } = settings;
  const rules = { suits, layout, undo, hints, rank_by, target_runs, time_limit, grace };
  function open() {
    setBusy(true);
    createRoom({ ...rules, cards, ghosts: ghostsOf(record) })
      .then((code) => navigate(`/r/${code}`))
      .catch((error: Error) => toast(error.message))
      .finally(() => setBusy(false));
  }
  return (
    <button type="button" class="btn small" disabled={busy} onClick={open}>
      {t`Race this deal`}
    </button>
  );
}
