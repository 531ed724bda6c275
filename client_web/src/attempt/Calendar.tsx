import { t } from "@lingui/core/macro";
import { useId } from "preact/hooks";
import { i18n } from "#i18n";
import { day as written } from "../ui/format";
import { Icon } from "../ui/Icon";
import { monthAfter, monthBefore, monthOf, weeksOf } from "./dates";
import "./calendar.css";

/** What the viewer made of a day's deal. A day without a mark has nothing to open. */
export type Mark = "missed" | "played" | "solved";

export interface CalendarProps {
  today: string;
  /** The day that the page shows. */
  picked: string;
  month: string;
  /** Whether any deal is older than this month. */
  earlier: boolean;
  markOf: (day: string) => Mark | undefined;
  onMonth: (month: string) => void;
  onPick: (day: string) => void;
}

type WithWeeks = Intl.Locale & { getWeekInfo?: () => { firstDay: number } };

/** A month of daily deals, marked where the viewer played and solved them. */
export function Calendar(props: CalendarProps) {
  const { today, month, earlier, onMonth } = props;
  const heading = useId();
  const firstDay = (new Intl.Locale(i18n.locale) as WithWeeks).getWeekInfo?.().firstDay ?? 1;
  const weeks = weeksOf(month, firstDay);
  const name = written(`${month}-01`, { month: "long", year: "numeric" });
  const turn = (icon: "back" | "next", label: string, to: string | false) => (
    <button
      type="button"
      class="btn quiet small icon"
      aria-label={label}
      // Not `disabled`, which would drop the focus on reaching the last month.
      aria-disabled={!to}
      onClick={() => to && onMonth(to)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="calendar">
      <div class="calendar-head">
        {turn("back", t`Previous month`, earlier && monthBefore(month))}
        <h3 id={heading} aria-live="polite">
          <time dateTime={month}>{name}</time>
        </h3>
        {turn("next", t`Next month`, month < monthOf(today) && monthAfter(month))}
      </div>
      <table aria-labelledby={heading}>
        <thead>
          <tr>
            {weeks[0]?.map((day) => (
              <th key={day} scope="col" abbr={written(day, { weekday: "long" })}>
                {written(day, { weekday: "narrow" })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeks.map((week) => (
            <tr key={week[0]}>
              {week.map((day) => (
                <td key={day}>{monthOf(day) === month && <Day {...props} day={day} />}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="calendar-key muted small" aria-hidden="true">
        <i data-mark="played" /> {t({ message: "played", context: "a day in the calendar" })}
        <i data-mark="solved" /> {t({ message: "solved", context: "a day in the calendar" })}
      </p>
    </div>
  );
}

function Day({ day, today, picked, markOf, onPick }: CalendarProps & { day: string }) {
  const [mark, number] = [markOf(day), Number(day.slice(-2))];
  if (!mark) return <span>{number}</span>;
  const date = written(day, { day: "numeric", month: "long" });
  const labels = {
    missed: t`${date}, not played`,
    played: t`${date}, played`,
    solved: t`${date}, solved`,
  };
  return (
    <button
      type="button"
      data-mark={mark}
      aria-label={labels[mark]}
      aria-current={day === today ? "date" : undefined}
      aria-pressed={day === picked}
      onClick={() => onPick(day)}
    >
      {number}
    </button>
  );
}
