import { plural, t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { Entry } from "../net/useSession";
import { forget, forgetSeat, unsentStore, visit } from "../net/visits";
import { Failure } from "../ui/Failure";
import { type Reason, wording } from "../ui/wording";
import { JoinByCode } from "./JoinByCode";
import { AwaitingReturn } from "./LetBackIn";

const TITLES: Record<string, string> = {
  no_such_room: t`No such room`,
  room_deleted: t`This room is gone`,
  room_full: t`This room is full`,
  room_locked: t`This room is locked`,
  removed: t`You were removed`,
  seat_removed: t`You were removed`,
  seat_left: t`You left this room`,
  replaced: t`You are playing elsewhere`,
  forbidden: t`That link no longer works`,
  unsupported_protocol: t`This page is out of date`,
};

export function RoomFailure({ entry, reason }: { entry: Entry; reason: Reason }) {
  const { room } = entry;
  const code = reason.key === "room_deleted" ? "no_such_room" : reason.code;
  const removed = code === "removed" || reason.key === "seat_removed";
  useEffect(() => dropWhatFailed(entry, code, removed), [entry, code, removed]);
  return (
    <Failure title={TITLES[reason.key ?? ""] ?? TITLES[code] ?? t`The room turned you away`}>
      <p class="muted">
        {reason.code === "no_such_room"
          ? t`No room has the code ${room}. Check it, or ask for the link again.`
          : wording(reason)}{" "}
        {removed && t`You can watch, but you cannot play here until the host lets you back in.`}
      </p>
      {removed && <AwaitingReturn room={room} />}
      {code === "no_such_room" ? (
        <JoinByCode />
      ) : code === "unsupported_protocol" ? (
        <button type="button" class="btn primary" onClick={() => location.reload()}>
          {t`Reload`}
        </button>
      ) : (
        <div class="row">
          <a class="btn primary" href={`/r/${room}`}>
            {code === "replaced" ? t`Play here instead` : removed ? t`Try again` : t`Join again`}
          </a>
          <a class="btn" href={`/r/${room}/watch`}>
            {t`Watch`}
          </a>
        </div>
      )}
    </Failure>
  );
}

/** Forgets only what the server has refused, so that a bad link never costs a good seat. */
function dropWhatFailed({ room, token, key }: Entry, code: string, removed: boolean): void {
  const known = visit(room);
  // The token works again if the host relents. A host needs nobody's leave to take another seat.
  if (!known || (removed && !known.host)) return;
  const keyFromLink = key !== undefined && key !== known.host;
  if (code === "no_such_room") forget(room);
  else if (code === "removed" || (code === "forbidden" && !keyFromLink)) {
    if ((token ?? known.token) === known.token) forgetSeat(room);
  }
}

export function ServerAway({ room, reason }: { room: string; reason: Reason }) {
  const moves = unsentStore(room).load()?.actions.length;
  return (
    <Failure title={reason.code === "unreachable" ? t`The server is away` : t`The server is busy`}>
      <p class="muted" role="status">
        {wording(reason)} {t`This page keeps trying, and lets you in as soon as it can.`}
      </p>
      {!!moves && (
        <p class="note">
          {plural(moves, {
            one: "Your last move is kept here, and is sent then.",
            other: "Your last # moves are kept here, and are sent then.",
          })}
        </p>
      )}
    </Failure>
  );
}
