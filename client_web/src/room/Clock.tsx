import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { Session } from "../net/session";
import { sound } from "../table/sound";
import { announce } from "../ui/announce";
import { clock, countdown } from "../ui/format";
import { useTick } from "../ui/hooks";

const LAST_MINUTE = 60_000;

/** Race time, until the end is near: then the time left. */
export function Clock({ session }: { session: Session }) {
  useTick(200);
  const { settings, race, ends_at } = session.room.value;
  const [starts, limit] = [session.startsAt() ?? 0, settings.time_limit * 1000];
  // An attempt runs on past the room's deadline, unless the next deal opens then.
  const nextDeal = (settings.repeat && ends_at) || Infinity;
  const ends = session.ownClock.value ? Math.min(starts + limit, nextDeal) : ends_at;
  const left = ends === null ? null : ends - session.now();
  // By the deadline itself: the news of the first finish comes a message before it moves.
  const cutByGrace = !session.ownClock.value && (ends ?? Infinity) - starts < limit;
  const time = countdown(left ?? 0);
  const warning =
    left === null ? "" : left <= LAST_MINUTE ? t`Last minute` : cutByGrace ? t`Left to finish` : "";
  // One who has finished has nothing to hurry for.
  const urgent = warning && session.play.finished.value !== race;
  useEffect(() => {
    if (!urgent) return;
    announce(t`${warning}: ${time}.`);
    sound("notice");
  }, [warning]);
  return (
    <div class={urgent ? "clock urgent num" : "clock num"} role="timer" aria-label={t`Race clock`}>
      <b>{warning ? time : clock(session.raceMs())}</b>
      <span>{warning || (left !== null && t`${time} left`)}</span>
    </div>
  );
}
