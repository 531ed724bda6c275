import { useEffect, useRef, useState } from "preact/hooks";
import { getRoom, Refusal } from "../net/api";
import type { Entry } from "../net/useSession";
import { Hanging } from "../ui/Failure";
import { plural } from "../ui/format";
import { useLoad } from "../ui/hooks";
import { playerName } from "./entry";
import { NameField } from "./NameField";
import { RoomFailure, ServerAway } from "./RoomFailure";

const RETRY_MS = 3000;

interface Props {
  entry: Entry;
  /** What the server had against the last name. */
  problem?: string;
  onEnter: (entry: Entry) => void;
}

export function Join({ entry, problem, onEnter }: Props) {
  const { room, refusal } = useRoomSummary(entry.room);
  if (refusal?.code === "no_such_room") return <RoomFailure entry={entry} reason={refusal} />;
  if (!room) return refusal ? <ServerAway reason={refusal} /> : null;

  const canSit = room.open || entry.key;
  function onSubmit(event: Event) {
    event.preventDefault();
    onEnter({ ...entry, name: playerName.value.trim() });
  }
  return (
    <Hanging title={room.title || `Room ${room.room}`}>
      <p class="muted">
        Spider Solitaire, with the same deal for all.{" "}
        {room.players ? `${plural(room.players, "player")} so far. ` : "Nobody is here yet. "}
        {canSit && room.phase === "racing" && "A race is on: you can watch it and play the next."}
      </p>
      {canSit ? (
        <form class="stack" onSubmit={onSubmit}>
          <NameField required />
          {problem && (
            <p class="error" role="alert">
              {problem}
            </p>
          )}
          <button type="submit" class="btn primary large">
            Take a seat
          </button>
        </form>
      ) : (
        <p class="note warn">
          {room.format === "race"
            ? "This room is locked or full, so it takes no new players just now."
            : "Entry is closed. If you are an entrant, open the personal link that you were given."}
        </p>
      )}
      <button
        type="button"
        class={canSit ? "btn quiet" : "btn primary large"}
        onClick={() => onEnter({ ...entry, role: "spectator", name: undefined })}
      >
        {entry.key ? "Host without playing" : "Just watch"}
      </button>
    </Hanging>
  );
}

/** Asks until the server answers. */
function useRoomSummary(code: string) {
  const [attempt, setAttempt] = useState(0);
  const { value, error } = useLoad(() => getRoom(code), attempt);
  const refusal = useRef<Refusal | undefined>(undefined);
  if (value || error) refusal.current = error instanceof Refusal ? error : undefined;
  useEffect(() => {
    if (!error || refusal.current?.code === "no_such_room") return;
    const timer = setTimeout(setAttempt, RETRY_MS, attempt + 1);
    return () => clearTimeout(timer);
  }, [error]);
  return { room: value, refusal: refusal.current };
}
