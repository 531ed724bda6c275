import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { request } from "../net/api";
import type { Session } from "../net/session";
import type { Settings, TournamentState } from "../protocol";
import { useLoad } from "../ui/hooks";
import type { EventProps } from "./props";
import { Tabs } from "./Tabs";

/** Loads one of the room's earlier events, with the rules that it had. */
export function useEarlier(session: Session) {
  const [number, pick] = useState<number>();
  // A new round or event must not be missed for an old one.
  useEffect(() => pick(undefined), [session.room.value.phase]);
  // Read again after a reconnection, which is how a page learns that a name was erased.
  const { value, error } = useLoad(async () => {
    const path = `/api/rooms/${session.code}/standings.json?event=${number}`;
    return number ? request<{ tournament: TournamentState; settings: Settings }>(path) : undefined;
  }, `${number} ${session.online.value}`);
  return { number, pick, error, loaded: number ? value : undefined };
}

interface Props extends EventProps {
  earlier: ReturnType<typeof useEarlier>;
}

/** The current event or an earlier one, and the way to the table that adds them up. */
export function Season({
  session,
  event,
  earlier: { number: earlier, pick, error, loaded },
}: Props) {
  const shown = earlier ? loaded?.tournament : event;
  const number = event.event;
  return (
    <section class="panel stack" aria-label={t`The tournament`}>
      {(number > 1 || event.finished) && (
        <div class="spread">
          {number > 1 && (
            <select
              aria-label={t`Event`}
              value={earlier ?? 0}
              onChange={(change) => pick(Number(change.currentTarget.value) || undefined)}
            >
              <option value={0}>{t`Event ${number} (latest)`}</option>
              {Array.from({ length: number - 1 }, (_, i) => number - 1 - i).map((number) => (
                <option key={number} value={number}>{t`Event ${number}`}</option>
              ))}
            </select>
          )}
          {/* In a tab of its own, so that an entrant does not miss the next round. */}
          <a href={`/r/${session.code}/history`} target="_blank" rel="noopener">
            {t`Season table`}
          </a>
        </div>
      )}
      {error && (
        <p class="error" role="alert">
          {error.message}
        </p>
      )}
      {shown && <Tabs key={shown.event} session={session} event={shown} earlier={!!earlier} />}
    </section>
  );
}
