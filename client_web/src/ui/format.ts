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

/** "1 h 30 min", "45 s". */
export function duration(seconds: number): string {
  const parts: [number, string][] = [
    [Math.floor(seconds / 3600), "h"],
    [Math.floor(seconds / 60) % 60, "min"],
    [seconds % 60, "s"],
  ];
  return parts.flatMap(([n, unit]) => (n ? `${n} ${unit}` : [])).join(" ") || "0 s";
}

export function ordinal(n: number): string {
  const teen = Math.floor(n / 10) % 10 === 1;
  return `${n}${(!teen && ["th", "st", "nd", "rd"][n % 10]) || "th"}`;
}

export function plural(n: number, word: string, many = `${word}s`): string {
  return `${n} ${n === 1 ? word : many}`;
}
