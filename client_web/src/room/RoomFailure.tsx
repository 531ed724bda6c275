import { useEffect } from "preact/hooks";
import { JoinByCode } from "../home/JoinByCode";
import type { Reason } from "../net/connection";
import type { Entry } from "../net/useSession";
import { forget, remember, visit } from "../net/visits";
import { Failure } from "../ui/Failure";

const TITLES: Record<string, string> = {
  no_such_room: "No such room",
  room_full: "This room is full",
  room_locked: "This room is locked",
  removed: "You were removed",
  replaced: "You are playing elsewhere",
  forbidden: "That link no longer works",
  unsupported_protocol: "This page is out of date",
};

export function RoomFailure({ entry, reason }: { entry: Entry; reason: Reason }) {
  const { room } = entry;
  const { code } = reason;
  useEffect(() => dropWhatFailed(entry, code), [entry, code]);
  return (
    <Failure title={TITLES[code] ?? "The room turned you away"}>
      <p class="muted">
        {code === "no_such_room"
          ? `No room has the code ${room}. Check it, or ask for the link again.`
          : reason.message}
      </p>
      {code === "no_such_room" ? (
        <JoinByCode />
      ) : code === "unsupported_protocol" ? (
        <button type="button" class="btn primary" onClick={() => location.reload()}>
          Reload
        </button>
      ) : (
        <div class="row">
          <a class="btn primary" href={`/r/${room}`}>
            {code === "replaced" ? "Play here instead" : "Join again"}
          </a>
          <a class="btn" href={`/r/${room}/watch`}>
            Watch
          </a>
        </div>
      )}
    </Failure>
  );
}

/** Forgets only what the server has refused, so that a bad link never costs a good seat. */
function dropWhatFailed({ room, token, key }: Entry, code: string): void {
  const known = visit(room);
  if (!known) return;
  const keyFromLink = key !== undefined && key !== known.host;
  if (code === "no_such_room") forget(room);
  else if (code === "removed" || (code === "forbidden" && !keyFromLink)) {
    if ((token ?? known.token) === known.token) remember(room, { token: undefined });
  }
}

export function ServerAway({ reason }: { reason: Reason }) {
  return (
    <Failure title={reason.code === "unreachable" ? "The server is away" : "The server is busy"}>
      <p class="muted" role="status">
        {reason.message} This page keeps trying, and lets you in as soon as it can.
      </p>
    </Failure>
  );
}
