import { selectOrdinal } from "@lingui/core/macro";
import { i18n, isolated } from "#i18n";

/** "4:07", or "1:04:07" from an hour up. Rounds down, as a stopwatch does. */
export function clock(ms: number): string {
  const total = Math.floor(Math.max(0, ms) / 1000);
  const two = (n: number) => String(n).padStart(2, "0");
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(total % 60)}`;
}

/** A clock that counts down, so that it shows 0:00 only when the time is up. */
export function countdown(ms: number): string {
  return clock(Math.ceil(ms / 1000) * 1000);
}

/** "2 days", "1 hr 30 min", "45 sec". */
export function duration(seconds: number): string {
  const parts = Object.entries({
    day: Math.floor(seconds / 86400),
    hour: Math.floor(seconds / 3600) % 24,
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
  });
  const shown = seconds ? parts.filter(([, n]) => n) : parts.slice(-1);
  return shown.map(([unit, n]) => number(n, { style: "unit", unit })).join(" ");
}

export function ordinal(place: number): string {
  return selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" });
}

/** "1,204.5". */
export function number(n: number, options?: Intl.NumberFormatOptions): string {
  return n.toLocaleString(i18n.locale, options);
}

/** "Ann, Bob and Cat", or with "or" for a disjunction. */
export function list(items: string[], type: Intl.ListFormatType = "conjunction"): string {
  return new Intl.ListFormat(i18n.locale, { type }).format(items.map(isolated));
}

/** A moment in the reader's time zone: by default its day, as "25 Dec 2026". */
export function date(
  when: number | Date,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
): string {
  return new Intl.DateTimeFormat(i18n.locale, options).format(when);
}

/** A date such as "2026-12-25", which is the same day wherever it is read. */
export function day(
  iso: string,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
): string {
  return date(new Date(`${iso}T00:00Z`), { ...options, timeZone: "UTC" });
}
