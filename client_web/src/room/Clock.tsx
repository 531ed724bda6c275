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
  const { ends_at, settings, race } = session.room.value;
  const left = ends_at === null ? null : ends_at - session.now();
  const first = Math.min(
    ...session.order.value.flatMap(({ state, best }) => (state === "finished" ? best.ms : [])),
  );
  const cutByGrace = settings.grace > 0 && first / 1000 + settings.grace < settings.time_limit;
  const warning =
    left === null ? "" : left <= LAST_MINUTE ? "Last minute" : cutByGrace ? "Left to finish" : "";
  // One who has finished has nothing to hurry for.
  const urgent = warning && session.play.finished.value !== race;
  useEffect(() => {
    if (!urgent) return;
    announce(`${warning}: ${countdown(left ?? 0)}.`);
    sound("notice");
  }, [warning]);
  return (
    <div class={urgent ? "clock urgent num" : "clock num"} role="timer" aria-label="Race clock">
      <b>{warning ? countdown(left ?? 0) : clock(session.raceMs())}</b>
      <span>{warning || (left !== null && `${countdown(left)} left`)}</span>
    </div>
  );
}
