import { useEffect, useState } from "preact/hooks";
import { request } from "../net/api";
import type { Session } from "../net/session";
import type { PastRaces } from "../protocol";

export interface Past extends PastRaces {
  failed?: true;
}

/** A repeating room's ended deals, newest first, back to the start of a month or beyond. */
export function usePast(session: Session, month: string): Past {
  const { race, phase, settings } = session.room.value;
  const first = settings.repeat && race > 1 ? `/api/rooms/${session.code}/races` : null;
  // Coming back online is the moment to try again.
  const key = `${first} ${race} ${phase} ${session.online.value}`;
  const [known, setKnown] = useState<Past & { key: string }>();
  const past = known?.key === key ? known : { races: [], next: first };
  const oldest = past.races.at(-1)?.day;
  // A room that repeats more often than daily has no calendar, and shows only its last deal.
  const wanted = !oldest || (month !== "" && oldest >= month) ? past.next : null;
  useEffect(() => {
    if (!wanted) return;
    let current = true;
    request<PastRaces>(wanted).then(
      ({ races, next }) => current && setKnown({ key, races: [...past.races, ...races], next }),
      () => current && setKnown({ ...past, key, failed: true }),
    );
    return () => {
      current = false;
    };
  }, [key, wanted]);
  return past;
}
