import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";

/** The hash that binds the server to this race's deal. */
export function Commitment({ session, short }: { session: Session; short?: true }) {
  const hash = session.room.value.commitment ?? "";
  return short ? (
    <p class="muted small" title={hash}>
      <Icon name="lock" /> Deal <code>{hash.slice(0, 8)}</code>
    </p>
  ) : (
    <p class="muted small">
      The server committed to this deal before the first move, and the replay checks it:{" "}
      <code>{hash}</code>
    </p>
  );
}
