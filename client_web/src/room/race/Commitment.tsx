import { Trans } from "@lingui/react/macro";
import type { Session } from "../../net/session";

/** The hash that binds the server to this race's deal. */
export function Commitment({ session }: { session: Session }) {
  const hash = session.room.value.commitment ?? "";
  return (
    <p class="muted small">
      <Trans>
        The server committed to this deal before the first move, and the replay checks it:{" "}
        <code>{hash}</code>
      </Trans>
    </p>
  );
}
