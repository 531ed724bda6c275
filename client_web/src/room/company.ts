/** A room is plainer for someone who has it to themselves. */

import { plural, t } from "@lingui/core/macro";
import type { Session } from "../net/session";
import { roomTitle } from "./settings/describe";

const AGAINST: Record<string, string> = {
  easy: t`Against the easy bot`,
  medium: t`Against the medium bot`,
  hard: t`Against the hard bot`,
  match: t`Against a bot that matches you`,
};

/** Whether its host sits in a live room that nobody else is in, has written in or is kept out of. */
export function isAlone({ me, room, members, ended, watching, chat }: Session): boolean {
  const { id, role, host } = me.value;
  const { settings, locked, removed } = room.value;
  const plain = settings.format === "race" && settings.clock === "shared";
  const others =
    members.value.some((other) => other.id !== id && !other.built_in) ||
    ended.value?.results.some((other) => other.id !== id && !other.bot) ||
    watching.value + chat.value.length + removed.length > 0;
  return plain && host && role === "player" && !locked && !others;
}

/** As `isAlone`, but not in a new room whose host is waiting for friends. */
export function playsAlone(session: Session): boolean {
  const begun = session.room.value.race > 0 || session.members.value.some(({ bot }) => bot);
  return begun && isAlone(session);
}

/** As `roomTitle`, but a room that one has to oneself is called after the opponent. */
export function titleOf(session: Session): string {
  const { settings } = session.room.value;
  const [bot, ...more] = session.members.value.filter(({ bot }) => bot);
  if (settings.title || !playsAlone(session)) return roomTitle(settings, session.code);
  if (!bot) return t`On your own`;
  const [name, bots] = [bot.name, more.length + 1];
  if (more.length) return plural(bots, { one: "Against # bot", other: "Against # bots" });
  return AGAINST[bot.bot ?? ""] ?? t`Against ${name}`;
}
