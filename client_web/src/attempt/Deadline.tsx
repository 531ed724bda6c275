import { t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { date, duration } from "../ui/format";
import { useTick } from "../ui/hooks";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

/** In two units at most, and rounded down so as never to promise more time than there is. */
export function roughly(seconds: number): string {
  const unit = seconds >= DAY ? HOUR : seconds >= MINUTE ? MINUTE : 1;
  return duration(Math.floor(seconds / unit) * unit);
}

/** When the window closes, in the viewer's time zone. */
export function Deadline({ session }: { session: Session }) {
  useTick(1000);
  const { ends_at, settings } = session.room.value;
  if (ends_at === null) return null;
  const seconds = (ends_at - session.now()) / 1000;
  const left = roughly(Math.max(0, seconds));
  const when = date(ends_at, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  return (
    <p class="muted small">
      {settings.repeat
        ? t`Next deal in ${left}: ${when}, your time.`
        : seconds > 0
          ? t`Open for ${left}: until ${when}, your time.`
          : t`Closed. The results follow once the last attempt is over.`}
    </p>
  );
}
