import { Trans } from "@lingui/react/macro";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";

/** The hash that binds the server to this race's deal. */
export function Commitment({ session, short }: { session: Session; short?: true }) {
  const hash = session.room.value.commitment ?? "";
  const start = hash.slice(0, 8);
  return short ? (
    <p class="muted small" title={hash}>
      <Icon name="lock" />{" "}
      <Trans>
        Deal <code>{start}</code>
      </Trans>
    </p>
  ) : (
    <p class="muted small">
      <Trans>
        The server committed to this deal before the first move, and the replay checks it:{" "}
        <code>{hash}</code>
      </Trans>
    </p>
  );
}
