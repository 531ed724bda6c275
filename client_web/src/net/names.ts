/** The server makes up names in English, for everyone alike. Here they take the reader's language. */

import { t } from "@lingui/core/macro";
import type { ChatLine, Level } from "../protocol";

const BOTS: Record<Level, string> = { easy: t`Easy bot`, medium: t`Medium bot`, hard: t`Hard bot` };

/** Names that are taken get a number: "Easy bot (2)". */
const BOT = /^(Easy|Medium|Hard) bot(?=$| \(\d+\)$)/;
const UNSEATED = /^(Host|Caster|Spectator (\d{4}))(?=$| \(\d+\)$)/;

function botName(name: string): string {
  return name.replace(BOT, (_, level: string) => BOTS[level.toLowerCase() as Level]);
}

/** Translates the bots' names throughout something that the server sent, in place. */
export function withBotsNamed<T>(sent: T, areNames = false): T {
  if (typeof sent !== "object" || !sent) return sent;
  const fields = sent as Record<string, unknown>;
  for (const [key, value] of Object.entries(fields)) {
    if (typeof value !== "string") withBotsNamed(value, key === "names");
    else if (areNames || (key === "name" && fields.bot !== null)) fields[key] = botName(value);
  }
  return sent;
}

/** Who said a line. One who has a seat chose their name, whatever it looks like. */
export function speaker({ name, role }: ChatLine, seated: boolean): string {
  if (seated || role === "player") return name;
  return name.replace(UNSEATED, (_, who: string, number?: string) =>
    number ? t`Spectator ${number}` : who === "Host" ? t`Host` : t`Caster`,
  );
}
