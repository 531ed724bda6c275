/** The server's sentences on their way to a person. */

import type { LogEntry } from "../protocol";

/** Why something was not done: an `error`, or what this page found out for itself. */
export interface Reason {
  code: string;
  message: string;
  key?: string | null;
  args?: Readonly<Record<string, unknown>> | null;
}

/** The text of a refusal or a log line. Nothing else reads it, so it is translated here alone. */
export function wording(said: Reason | LogEntry): string {
  return "message" in said ? said.message : said.text;
}
