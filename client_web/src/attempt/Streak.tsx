import { plural, t } from "@lingui/core/macro";
import { siteLink } from "../net/links";
import { Icon } from "../ui/Icon";
import { calendarLink } from "../ui/sharing/calendar";
import { Calendar, type CalendarProps } from "./Calendar";
import "./calendar.css";

const QUARTER_HOUR_MS = 900_000;

interface Props extends CalendarProps {
  /** Days in a row that the viewer has played. */
  streak: number;
  /** Whether today is one of them. */
  kept: boolean;
  /** What the reminder is called. */
  title: string;
  /** The page that it leads to. */
  path: string;
}

/** Why to come back tomorrow: the streak, the month so far, and a reminder. */
export function Streak({ streak, kept, title, path, ...calendar }: Props) {
  const now = Date.now();
  // The best guess at when someone has time to play is when they are playing.
  const at = now - (now % QUARTER_HOUR_MS);
  const reminder = { id: `${path}@${location.hostname}`, at, title, link: siteLink(path) };
  return (
    <section class="panel stack streak" aria-label={t`Calendar`}>
      <div>
        <h2>
          {streak ? plural(streak, { one: "#-day streak", other: "#-day streak" }) : t`Your streak`}
        </h2>
        <p class="muted small">
          {streak && !kept ? t`Play today to keep it.` : t`Every day that you play counts.`}
        </p>
      </div>
      <Calendar {...calendar} />
      <a
        class="btn"
        href={calendarLink({ ...reminder, daily: true }, now)}
        download="daily-reminder.ics"
      >
        <Icon name="plus" /> {t`Add a daily reminder`}
      </a>
    </section>
  );
}
