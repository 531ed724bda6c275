import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import "./Notes.css";

/** It takes several seconds to be sure that a link is dead, and a player should know sooner. */
const OVERDUE_MS = 1000;

/** What is wrong with the link and what waits for it; empty while all is well. */
export function useTrouble(session: Session): string {
  const awaited = session.awaited.value;
  const [overdue, setOverdue] = useState("");
  useEffect(() => {
    const timer = setTimeout(setOverdue, awaited ? OVERDUE_MS : 0, awaited);
    return () => clearTimeout(timer);
  }, [awaited]);
  const online = session.online.value;
  if (online && !(awaited && awaited === overdue)) return "";
  const moves = session.play.pending.value;
  const waiting = session.play.resigning.value
    ? t`Resignation to send.`
    : moves && plural(moves, { one: "# move to send.", other: "# moves to send." });
  const link = online ? t`Waiting for the network…` : t`Offline. Reconnecting…`;
  return waiting ? `${link} ${waiting}` : link;
}

/** Floats, so that nothing moves from under a pointer when it comes and goes. */
export function Trouble({ session }: { session: Session }) {
  const trouble = useTrouble(session);
  return trouble ? (
    <p class="note warn trouble" role="alert">
      <Icon name="offline" /> {trouble}
    </p>
  ) : null;
}
