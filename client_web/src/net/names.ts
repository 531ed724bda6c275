/** The server makes up names in English, for everyone alike. Here they take the reader's language. */

import { t } from "@lingui/core/macro";
import type { ChatLine, Result } from "../protocol";

type Names = [english: string, shown: string];

/** In today's deal, and only there, this name is the server's: nobody can choose it. */
export const UNNAMED = "Anonymous";

const BOTS = new Map<unknown, Names>([
  ["easy", ["Easy bot", t`Easy bot`]],
  ["medium", ["Medium bot", t`Medium bot`]],
  ["hard", ["Hard bot", t`Hard bot`]],
  ["match", ["Match bot", t`Match bot`]],
]);

/** Names that are taken get a number: "Easy bot (2)". */
const UNNUMBERED = /^.*?(?=$| \(\d+\)$)/;
const UNSEATED = /^(Host|Caster|Spectator (\d{4}))(?=$| \(\d+\)$)/;

/** The `bot` that came with each id. Standings and log lines give only the id. */
const levels = new Map<unknown, unknown>();

function swapped(name: string, from: string, to: string): string {
  return name.replace(UNNUMBERED, (plain) => (plain === from ? to : plain));
}

/** Translates these names throughout something that the server sent, in place. */
export function withNamesTranslated<T>(sent: T, ofToday: boolean): T {
  if (typeof sent !== "object" || !sent) return sent;
  const fields = sent as Record<string, unknown>;
  const { id = fields.player, name, bot, marks } = fields;
  if (id && bot !== undefined) levels.set(id, bot);
  const names = BOTS.get(levels.get(id));
  if (names && typeof name === "string") fields.name = swapped(name, ...names);
  if (ofToday && name === UNNAMED && (id || marks)) fields.name = t`Anonymous`;
  for (const field of Object.values(fields)) withNamesTranslated(field, ofToday);
  return sent;
}

/** A name as the server had it, for sending back. */
export function nameAsSent({ name, bot }: Pick<Result, "name" | "bot">): string {
  const [english, shown] = BOTS.get(bot) ?? [name, name];
  return swapped(name, shown, english);
}

/** Who said a line. One who has a seat chose their name, whatever it looks like. */
export function speaker({ name, role }: ChatLine, seated: boolean): string {
  if (seated || role === "player") return name;
  return name.replace(UNSEATED, (_, who: string, number?: string) =>
    number ? t`Spectator ${number}` : who === "Host" ? t`Host` : t`Caster`,
  );
}
