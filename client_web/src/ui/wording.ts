/** The server's sentences on their way to a person. */

import { t } from "@lingui/core/macro";
import { i18n, isolated } from "#i18n";
import type { LogEntry, Settings } from "../protocol";
import { date, duration, list, number } from "./format";

type Args = Readonly<Record<string, unknown>>;

/** Why something was not done: an `error`, or what this page found out for itself. */
export interface Reason {
  code: string;
  message: string;
  key?: string | null;
  args?: Args | null;
}

/** The text of a refusal or a log line, by its key in sentences.ts or else as the server put it. */
export function wording(said: Reason | LogEntry): string {
  const english = "message" in said ? said.message : said.text;
  const id = `server.${said.key}`;
  if (!i18n.has(id)) {
    const texts = Object.values(said.args ?? {}).filter((value) => typeof value === "string");
    return texts.reduce((sentence, text) => sentence.replace(text, isolated), english);
  }
  const { reason, ...args }: Args & { reason?: string } = said.args ?? {};
  const values = Object.fromEntries(Object.entries(args).map(([k, v]) => [k, argument(k, v)]));
  const sentence = /* lingui-extract-ignore */ i18n._({ id, values });
  if (!reason) return sentence;
  const ruling = sentence.replace(/\.$/, "");
  return t`${ruling}: ${reason}`;
}

function argument(name: string, value: unknown): unknown {
  switch (name) {
    case "choices":
      return list((value as unknown[]).map(String), "disjunction");
    case "seconds":
      return duration(value as number);
    case "at":
      return date(value as number, { dateStyle: "medium", timeStyle: "short" });
    case "points":
      return number(value as number, { signDisplay: "always" });
    case "changes":
      return list(Object.entries(value as Args).map(change));
    default:
      return value;
  }
}

function change([name, to]: [string, unknown]): string {
  const names: Record<keyof Settings, string> = {
    suits: t`Suits`,
    layout: t`Layout`,
    undo: t`Undo`,
    watch: t`Spectators see`,
    rank_by: t`Rank finishers by`,
    target_runs: t`Goal`,
    time_limit: t`Time limit`,
    grace: t`After the first finish`,
    countdown: t`Countdown`,
    hints: t`Hints`,
    title: t`Title`,
    format: t`Format`,
    rounds: t`Rounds`,
    cut: t`Cut`,
    best_of: t`Best of`,
    round_suits: t`Suits by round`,
    round_break: t`Break between rounds`,
    entry: t`Entry`,
    clock: t`Clock`,
    window: t`Open for`,
    repeat: t`Repeat`,
    zone: t`Time zone`,
    rush: t`Rush`,
  };
  const choices: Record<string, string> = {
    true: t`On`,
    false: t`Off`,
    off: t`Off`,
    free: t`Free`,
    safe: t`Safe`,
    live: t`Boards`,
    progress: t`Progress`,
    time: t`Time`,
    score: t`Score`,
    link: t`Open by link`,
    roster: t`By roster`,
    shared: t`Everyone together`,
    own: t`Each in their own time`,
  };
  const isSpan = ["time_limit", "grace", "countdown", "round_break", "window"].includes(name);
  const chosen = name !== "title" && choices[String(to)];
  return `${names[name as keyof Settings] ?? name} (${isSpan ? duration(to as number) : chosen || to})`;
}
