/** The routes of today's deal, and the addresses of its pages. */

import { t } from "@lingui/core/macro";
import { Refusal, request, UNREACHABLE } from "../net/api";
import { ensurePlayer, withBody } from "../net/player";
import type { DayResults, Settings, TodayEntry } from "../protocol";
import { preference } from "../ui/storage";

export type Suits = Settings["suits"];

/** Seconds that an attempt may last. */
export const TIME_LIMIT = 3600;

/** The number of the only race in the room of an attempt. */
export const HEAT_RACE = 1;

/** The name last shown to everyone, which need not be the one that friends know. */
export const publicName = preference("public-name", "");

/** The replay of an attempt, which is there once its day is over. */
export const replayOf = (room: string): string => `/r/${room}/races/${HEAT_RACE}`;

/** Null for a day on which nobody came. */
export function getResults(suits: Suits, day: string): Promise<DayResults | null> {
  return request<DayResults>(`/api/today/${suits}/results?day=${day}`).catch((refusal: Refusal) =>
    refusal.code === "not_found" ? null : Promise.reject(refusal),
  );
}

/**
 * The room in which this browser's player plays today, under a name or, if it is empty, none.
 * A `day` that has ended meanwhile is refused.
 */
export async function enter(suits: Suits, name: string, day?: string): Promise<string> {
  const made = await ensurePlayer();
  const entry: TodayEntry = name ? { name, unnamed: false } : { unnamed: true };
  const path = `/api/today/${suits}${day ? `?day=${day}` : ""}`;
  const post = request<{ room: string }>(path, withBody("POST", entry));
  const { room } = await post.catch((refusal: Refusal) => {
    if (refusal.key !== "no_player_key") throw refusal;
    if (!made) throw new Refusal(UNREACHABLE);
    throw new Error(
      t`Today’s deal needs a cookie to know that the attempt is yours. Allow cookies for this site.`,
    );
  });
  publicName.value = name;
  return room;
}
