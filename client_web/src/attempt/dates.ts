/** Dates such as "2027-01-05" and months such as "2027-01", which belong to no time zone. */

const DAY_MS = 86_400_000;

export const monthOf = (day: string): string => day.slice(0, 7);

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

export const monthBefore = (month: string): string => monthOf(addDays(`${month}-01`, -1));
export const monthAfter = (month: string): string => monthOf(addDays(`${month}-01`, 31));

/** The whole weeks that cover a month. `firstDay` is 1 for Monday and 7 for Sunday. */
export function weeksOf(month: string, firstDay: number): string[][] {
  const first = `${month}-01`;
  const weeks: string[][] = [];
  let start = addDays(first, -((new Date(first).getUTCDay() - firstDay + 7) % 7));
  for (; monthOf(start) <= month; start = addDays(start, 7)) {
    weeks.push(Array.from({ length: 7 }, (_, n) => addDays(start, n)));
  }
  return weeks;
}

/** The date that a moment has in a time zone; in UTC, if this browser does not know the zone. */
export function dayIn(zone: string, at: number): string {
  try {
    // Sweden writes its dates as ISO does.
    return new Date(at).toLocaleDateString("sv", { timeZone: zone });
  } catch {
    return new Date(at).toISOString().slice(0, 10);
  }
}
