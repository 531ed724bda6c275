/** A deadline or a daily reminder as an iCalendar file (RFC 5545). */

interface Entry {
  /** The same each time, so that adding it again moves the entry. */
  id: string;
  at: number;
  title: string;
  link: string;
  /** Whether it comes back each day, at the time that `at` has on this device. */
  daily?: boolean;
}

const LINE_BYTES = 75;

const instant = (ms: number) => new Date(ms).toISOString().replace(/[-:]|\.\d+/g, "");
/** A time with no zone, which stays the same on the wall through travel and daylight saving. */
const floating = (ms: number) =>
  instant(ms - new Date(ms).getTimezoneOffset() * 60_000).slice(0, -1);
const text = (value: string) => value.replace(/[\\;,]/g, "\\$&").replace(/[\r\n]+/g, "\\n");

/** Breaks a long line between characters. Each further part starts with a space. */
function folded(line: string): string[] {
  const parts: string[] = [];
  let part = "";
  for (const character of line) {
    if (new TextEncoder().encode(part + character).length > LINE_BYTES) {
      parts.push(part);
      part = " ";
    }
    part += character;
  }
  return [...parts, part];
}

export function toCalendar({ id, at, title, link, daily }: Entry, now: number): string {
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//Spider Race//EN",
    "BEGIN:VEVENT",
    `UID:${text(id)}`,
    // An entry only ever moves later, so it can number its own revisions.
    `SEQUENCE:${Math.floor(at / 60_000)}`,
    `DTSTAMP:${instant(now)}`,
    ...(daily ? [`DTSTART:${floating(at)}`, "RRULE:FREQ=DAILY"] : [`DTSTART:${instant(at)}`]),
    `SUMMARY:${text(title)}`,
    `DESCRIPTION:${text(link)}`,
    `URL:${link}`,
    "BEGIN:VALARM",
    "ACTION:DISPLAY",
    `DESCRIPTION:${text(title)}`,
    daily ? "TRIGGER:PT0S" : "TRIGGER:-PT3H",
    "END:VALARM",
    "END:VEVENT",
    "END:VCALENDAR",
  ];
  return `${lines.flatMap(folded).join("\r\n")}\r\n`;
}

export function calendarLink(entry: Entry, now: number): string {
  return `data:text/calendar;charset=utf-8,${encodeURIComponent(toCalendar(entry, now))}`;
}
