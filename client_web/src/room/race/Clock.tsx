import { plural, t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { Session } from "../../net/session";
import { sound } from "../../table/sound";
import { announce } from "../../ui/announce";
import { clock, countdown } from "../../ui/format";
import { useTick } from "../../ui/hooks";
import "./Clock.css";

const LAST_MINUTE = 60_000;
/** A rush's end is seen from so many seconds before it, and heard from so many. */
const [SEEN, HEARD] = [30, 10];

export function Clock({ session }: { session: Session }) {
  useTick(200);
  const { settings, ends_at, untimed } = session.room.value;
  const [starts, limit] = [session.startsAt() ?? 0, settings.time_limit * 1000];
  // An attempt runs on past the room's deadline, unless the next deal opens then.
  const nextDeal = (settings.repeat && ends_at) || Infinity;
  const ends = session.ownClock.value ? Math.min(starts + limit, nextDeal) : ends_at;
  const left = ends === null || untimed ? null : ends - session.now();
  if (session.rules.value.rush) return <RushClock session={session} left={left ?? 0} />;
  // By the deadline itself: the news of the first finish comes a message before it moves.
  const cutByGrace = !session.ownClock.value && (ends ?? Infinity) - starts < limit;
  return <RaceClock {...{ session, left, cutByGrace }} ms={session.raceMs()} />;
}

/** Race time, until the end is near: then the time left. */
function RaceClock(props: {
  session: Session;
  ms: number;
  left: number | null;
  cutByGrace: boolean;
}) {
  const { session, ms, left, cutByGrace } = props;
  const time = countdown(left ?? 0);
  const warning =
    left === null ? "" : left <= LAST_MINUTE ? t`Last minute` : cutByGrace ? t`Left to finish` : "";
  // One who has finished has nothing to hurry for.
  const urgent = warning && session.play.finished.value !== session.room.value.race;
  useEffect(() => {
    if (!urgent) return;
    announce(t`${warning}: ${time}.`);
    sound("notice");
  }, [warning]);
  return (
    <div class={urgent ? "clock urgent num" : "clock num"} role="timer" aria-label={t`Race clock`}>
      <b>{warning ? time : clock(ms)}</b>
      <span>{warning || (left !== null && t`${time} left`)}</span>
    </div>
  );
}

/** The time left, and a racer's runs so far. */
function RushClock({ session, left }: { session: Session; left: number }) {
  const { play } = session;
  const seconds = Math.max(0, Math.ceil(left / 1000));
  const closing = seconds <= SEEN;
  const hurried = closing && seconds > 0 && session.playing.value;
  useEffect(() => {
    if (!hurried) return;
    announce(plural(seconds, { one: "# second left.", other: "# seconds left." }));
    sound("notice");
  }, [hurried]);
  useEffect(() => {
    if (hurried && seconds <= HEARD) sound("tick");
  }, [seconds]);
  const total = play.total.value;
  // After an undo or a restart, places still go by the best.
  const best = session.mine.value?.best.runs ?? 0;
  const unit = best > total ? t`best ${best}` : plural(total, { one: "run", other: "runs" });
  return (
    <div class="clock rush num">
      <p class={closing ? "closing" : undefined} role="timer" aria-label={t`Time left`}>
        {/* A new key plays the animation again. */}
        <b key={closing && seconds}>{countdown(left)}</b>{" "}
        <span>{t({ message: "left", context: "under the time" })}</span>
      </p>
      {play.board.value && (
        <p class="total">
          <b key={total}>{total}</b> <span>{unit}</span>
        </p>
      )}
      {hurried && <i class="fuse" style={{ "--left": seconds / SEEN }} />}
    </div>
  );
}
