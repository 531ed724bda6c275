import { getTable } from "../history/RoomTable";
import type { Session } from "../net/session";
import { roomTitle } from "../room/settings/describe";
import { useLoad } from "../ui/hooks";
import type { CalendarProps, Mark } from "./Calendar";
import { Streak } from "./Streak";
import type { Past } from "./usePast";

type Props = { session: Session; past: Past } & Omit<CalendarProps, "earlier" | "markOf">;

/** A group's daily room as a streak and a calendar, for the viewer's seat there. */
export function RoomStreak({ session, past, ...calendar }: Props) {
  const { code, race, settings } = session.room.value;
  const you = session.seat.value?.id;
  const live = session.ownClock.value ? session.order.value.find(({ id }) => id === you) : null;
  const attempts = [
    ...(live && live.start !== null ? [{ day: calendar.today, own: live }] : []),
    ...past.races.map(({ day, results }) => ({ day, own: results.find(({ id }) => id === you) })),
  ];
  function markOf(day: string): Mark | undefined {
    const deals = attempts.filter((attempt) => attempt.day === day);
    if (deals.some(({ own }) => own?.state === "finished")) return "solved";
    if (deals.some(({ own }) => own)) return "played";
    return deals.length || day === calendar.today ? "missed" : undefined;
  }
  const kept = markOf(calendar.today) !== "missed";
  const { value: table } = useLoad(() => getTable(code), `${race} ${kept}`);
  // A newcomer has no line until their first deal has closed.
  const streak = table?.standings.find(({ id }) => id === you)?.streak ?? 0;
  return (
    <Streak
      {...calendar}
      streak={table ? Math.max(streak, Number(kept)) : 0}
      kept={kept}
      title={`Spider Race · ${roomTitle(settings, code)}`}
      path={`/r/${code}`}
      earlier={past.races.some(({ day }) => day < calendar.month)}
      markOf={markOf}
    />
  );
}
