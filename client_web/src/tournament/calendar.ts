/** A deadline as an iCalendar file (RFC 5545). */

interface Deadline {
  /** The same each time, so that adding an extended deadline moves the entry. */
  id: string;
  at: number;
  title: string;
  link: string;
}

const LINE_BYTES = 75;

const instant = (ms: number) => new Date(ms).toISOString().replace(/[-:]|\.\d+/g, "");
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

export function toCalendar({ id, at, title, link }: Deadline, now: number): string {
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//Spider Race//EN",
    "BEGIN:VEVENT",
    `UID:${text(id)}`,
    // A deadline only ever moves later, so it can number its own revisions.
    `SEQUENCE:${Math.floor(at / 60_000)}`,
    `DTSTAMP:${instant(now)}`,
    `DTSTART:${instant(at)}`,
    `SUMMARY:${text(title)}`,
    `DESCRIPTION:${text(link)}`,
    `URL:${link}`,
    "BEGIN:VALARM",
    "ACTION:DISPLAY",
    `DESCRIPTION:${text(title)}`,
    "TRIGGER:-PT3H",
    "END:VALARM",
    "END:VEVENT",
    "END:VCALENDAR",
  ];
  return `${lines.flatMap(folded).join("\r\n")}\r\n`;
}
