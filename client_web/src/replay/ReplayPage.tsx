import { useState } from "preact/hooks";
import { createRoom, getRecord, getRoom, Refusal } from "../net/api";
import { roomLink } from "../net/links";
import type { RaceRecord } from "../protocol";
import { goal } from "../room/describe";
import { navigate } from "../router";
import { CopyButton } from "../ui/copy";
import { Failure } from "../ui/Failure";
import { useLoad, useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { toast } from "../ui/toast";
import { DealCheck } from "./DealCheck";
import { Places } from "./Places";
import { Viewer } from "./Viewer";
import "./ReplayPage.css";

interface Props {
  room: string;
  race: number;
}

export function ReplayPage({ room, race }: Props) {
  const [tries, setTries] = useState(0);
  const { value: record, error } = useLoad(() => getRecord(room, race), tries);
  if (record) return <Replay room={room} race={race} record={record} />;
  if (!error) return <p class="muted">Loading the race…</p>;
  const unended = error instanceof Refusal && error.code === "not_found";
  return (
    <Failure title="No replay here">
      <p class="muted">{error.message}</p>
      <button type="button" class="btn" onClick={() => setTries(tries + 1)}>
        Try again
      </button>
      {unended && <a href={`/r/${room}/watch`}>Watch the room</a>}
    </Failure>
  );
}

function Replay({ room, race, record }: Props & { record: RaceRecord }) {
  const { settings } = record;
  const name = settings.title || `Room ${room}`;
  const link = roomLink(room, `/races/${race}`);
  const when = new Date(record.started_at).toLocaleDateString([], { dateStyle: "medium" });
  useTitle(`Replay of race ${race} · ${name}`);
  return (
    <>
      <div class="spread replay-head">
        <div>
          <h1>
            <a href={`/r/${room}/watch`} dir="auto">
              {name}
            </a>{" "}
            <span class="muted">Race {race}</span>
          </h1>
          <p class="muted small">
            {goal(settings)} · undo {settings.undo} · {when}
            <Neighbours room={room} race={race} />
          </p>
        </div>
        <div class="row">
          <RaceAgain record={record} />
          <CopyButton text={link} label="Copy link" class="small" />
          <a
            class="btn small"
            href={`/api/rooms/${room}/races/${race}`}
            download={`spider-race-${room}-${race}.json`}
            aria-label="Download the record"
          >
            <Icon name="download" /> Record
          </a>
        </div>
      </div>
      <Viewer record={record} />
      <div class="replay-facts">
        <Places record={record} />
        <DealCheck record={record} link={link} />
      </div>
    </>
  );
}

/** Links to the room's races before and after this one. */
function Neighbours({ room, race }: Props) {
  const { value: now } = useLoad(() => getRoom(room), room);
  const ended = now ? now.race - Number(now.phase === "racing") : race;
  const link = (number: number, text: string) => (
    <>
      {" · "}
      <a href={`/r/${room}/races/${number}`}>{text}</a>
    </>
  );
  return (
    <>
      {race > 1 && link(race - 1, "Previous race")}
      {race < ended && link(race + 1, "Next race")}
    </>
  );
}

function RaceAgain({ record: { settings, cards } }: { record: RaceRecord }) {
  const [busy, setBusy] = useState(false);
  // The game's rules, and none of the event's: a tournament's round is raced again as a plain race.
  const { suits, layout, undo, hints, rank_by, target_runs, time_limit, grace } = settings;
  const rules = { suits, layout, undo, hints, rank_by, target_runs, time_limit, grace };
  function open() {
    setBusy(true);
    createRoom({ ...rules, cards })
      .then((code) => navigate(`/r/${code}`))
      .catch((error: Error) => toast(error.message))
      .finally(() => setBusy(false));
  }
  return (
    <button type="button" class="btn small primary" disabled={busy} onClick={open}>
      Race this deal
    </button>
  );
}
