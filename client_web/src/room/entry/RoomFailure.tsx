import { plural, t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { lookUp } from "../../net/player";
import type { Entry } from "../../net/useSession";
import { forget, forgetSeat, remember, unsentStore, visit } from "../../net/visits";
import { navigate } from "../../router";
import { Failure } from "../../ui/page/Failure";
import { save } from "../../ui/storage";
import { type Reason, wording } from "../../ui/wording";
import { JoinByCode } from "./JoinByCode";
import { AwaitingReturn } from "./LetBackIn";

const TITLES: Record<string, string> = {
  no_such_room: t`No such room`,
  room_deleted: t`This room is gone`,
  room_full: t`This room is full`,
  room_locked: t`This room is locked`,
  removed: t`You were removed`,
  seat_removed: t`You were removed`,
  link_replaced: t`Your seat has a new link`,
  signed_out: t`You are signed out`,
  no_longer_host: t`That link no longer works`,
  caster_link_replaced: t`That link no longer works`,
  seat_left: t`You left this room`,
  replaced: t`You are playing elsewhere`,
  forbidden: t`That link no longer works`,
  unsupported_protocol: t`This page is out of date`,
};

export function RoomFailure({ entry, reason }: { entry: Entry; reason: Reason }) {
  const { room } = entry;
  const code = reason.key === "room_deleted" ? "no_such_room" : reason.code;
  const removed = /^(seat_)?removed$/.test(reason.key ?? code);
  useEffect(() => dropWhatFailed(entry, reason.key ?? code), [entry, reason]);
  return (
    <Failure title={TITLES[reason.key ?? ""] ?? TITLES[code] ?? t`The room turned you away`}>
      <p class="muted">
        {reason.code === "no_such_room"
          ? t`No room has the code ${room}. Check it, or ask for the link again.`
          : wording(reason)}{" "}
        {reason.key === "link_replaced" && t`Ask them for it, to carry on.`}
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
function dropWhatFailed({ room, token, key }: Entry, why: string): void {
  const known = visit(room);
  const again = () => navigate(location.pathname, { replace: true });
  if (why === "signed_out") {
    // This browser's own "Sign out all others" gives it a new key, with which it can go back in.
    lookUp(room).then((games) => games && again());
  } else if (why === "no_such_room" || why === "room_deleted") {
    forget(room);
  } else if (/^(wrong_key|caster_link_replaced)$/.test(why)) {
    save(`caster:${room}`, undefined, "sessionStorage");
    if (!key || key !== known?.host) return;
    remember(room, { host: undefined });
    if (!location.hash) again();
  } else if (/^(no_seat|seat_left|link_replaced)$/.test(why)) {
    if (known && (token ?? known.token) === known.token) forgetSeat(room);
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
