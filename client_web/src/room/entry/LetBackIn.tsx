import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { useSession } from "../../net/useSession";
import { visit } from "../../net/visits";
import { Dialog } from "../../ui/Dialog";

/** Tells one who was removed, and is watching, when the host has let them back in. */
export function LetBackIn({ session, removed = false }: { session: Session; removed?: boolean }) {
  const { code } = session;
  const isOut = session.room.value.removed.some(([id]) => id === visit(code)?.player);
  const [wasOut, setWasOut] = useState(removed);
  useEffect(() => {
    if (isOut) setWasOut(true);
  }, [isOut]);
  const seat = session.seat.value;
  if (!wasOut || isOut || !seat) return null;
  const racing = session.room.value.phase === "racing";
  const unfinished = racing && session.progress.value.get(seat.id)?.done_ms === null;
  return (
    <Dialog title={t`You are back in`} onClose={() => setWasOut(false)}>
      <p>{t`The host has given you your seat back.`}</p>
      <a class="btn primary" href={`/r/${code}`}>
        {unfinished ? t`Go to your table` : t`Take a seat`}
      </a>
    </Dialog>
  );
}

/** The same for one who is not watching. Their own socket was closed, so this listens on another. */
export function AwaitingReturn({ room }: { room: string }) {
  const { session } = useSession({ room, role: "spectator", cookie: true });
  return session && <LetBackIn session={session} removed />;
}
