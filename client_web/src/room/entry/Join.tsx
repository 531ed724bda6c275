import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { getRoom, type Refusal, type RoomSummary } from "../../net/api";
import type { Entry } from "../../net/useSession";
import { Problem } from "../../ui/Problem";
import { Hanging } from "../../ui/page/Failure";
import { formatOf } from "../formats";
import { roomName } from "../settings/describe";
import { playerName } from "./entry";
import { NameField } from "./NameField";
import { RoomFailure, ServerAway } from "./RoomFailure";

const AGAIN_MS = 4000;

interface Props {
  entry: Entry;
  /** Whether they may run the room. */
  host?: boolean;
  /** What the server had against the last name. */
  problem?: string;
  onEnter: (entry: Entry) => void;
}

export function Join({ entry, host = !!entry.key, problem, onEnter }: Props) {
  const { room, refusal } = useRoomSummary(entry.room);
  if (refusal?.code === "no_such_room") return <RoomFailure entry={entry} reason={refusal} />;
  if (!room) return refusal ? <ServerAway room={entry.room} reason={refusal} /> : null;

  const { players } = room;
  const canSit = room.open || host;
  function onSubmit(event: Event) {
    event.preventDefault();
    onEnter({ ...entry, name: playerName.value.trim() });
  }
  return (
    <Hanging title={roomName(room.title, room.room)}>
      <p class="muted">
        {t`Spider Solitaire, with the same deal for all.`}{" "}
        {plural(players, {
          0: "Nobody is here yet.",
          one: "# player so far.",
          other: "# players so far.",
        })}{" "}
        {canSit && room.phase === "racing" && aboutTheRace(room)}
      </p>
      {canSit ? (
        <form class="stack" onSubmit={onSubmit}>
          <NameField />
          <Problem text={problem} />
          <button type="submit" class="btn primary large">
            {rushIsOn(room) ? t`Play now` : t`Take a seat`}
          </button>
        </form>
      ) : (
        <p class="note warn">
          {room.format === "race"
            ? t`This room is locked or full, so it takes no new players just now.`
            : t`Entry is closed. If you are an entrant, open the personal link that you were given.`}
        </p>
      )}
      <button
        type="button"
        class={canSit ? "btn quiet" : "btn primary large"}
        onClick={() => onEnter({ ...entry, role: "spectator", name: undefined })}
      >
        {host ? t`Host without playing` : t`Just watch`}
      </button>
      {players > 0 && !host && (
        <p class="muted small">{t`Already have a seat here, in another browser or app? Bring it over with “Use on another device” under My games there.`}</p>
      )}
    </Hanging>
  );
}

const takesLatecomers = (room: RoomSummary) => room.format === "race" || formatOf(room).lateEntry;

const rushIsOn = (room: RoomSummary) =>
  room.rush && takesLatecomers(room) && room.clock === "shared" && room.phase === "racing";

/** What a newcomer can do about the race that is running. */
function aboutTheRace(room: RoomSummary): string {
  if (takesLatecomers(room)) {
    if (room.clock === "own")
      return t`You play when you like: nothing starts until you press Play.`;
    if (room.rush)
      return t`A rush is on: complete as many runs as you can in the time that is left.`;
  }
  return room.format === "race"
    ? t`A race is on: you can watch it and play the next.`
    : t`A round is on, and it is too late to race in that one.`;
}

/** Asks until the server answers that a new player can sit, or that there is no such room. */
function useRoomSummary(code: string) {
  const [known, setKnown] = useState<{ room?: RoomSummary; refusal?: Refusal }>({});
  useEffect(() => {
    if (known.room?.open || known.refusal?.code === "no_such_room") return;
    const ask = () =>
      getRoom(code).then(
        (room) => setKnown({ room }),
        (refusal: Refusal) => setKnown({ ...known, refusal }),
      );
    const timer = setTimeout(ask, known.room || known.refusal ? AGAIN_MS : 0);
    return () => clearTimeout(timer);
  }, [known]);
  return known;
}
