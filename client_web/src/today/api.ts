/** The routes of today's deal, and the addresses of its pages. */

import { t } from "@lingui/core/macro";
import { Refusal, request, UNREACHABLE } from "../net/api";
import { ensurePlayer, withBody } from "../net/player";
import type { DayResult, DayResults, Settings, TodayEntry } from "../protocol";

export type Suits = Settings["suits"];

/** Seconds that an attempt may last. */
export const TIME_LIMIT = 3600;

export const pageOf = (suits: Suits, day?: string): string =>
  `/today/${suits}${day ? `/${day}` : ""}`;

/** The replay of an attempt, which is there once its day is over. */
export const replayOf = (room: string): string => `/r/${room}/races/1`;

/** Null for a day on which nobody came. */
export function getResults(suits: Suits, day: string): Promise<DayResults | null> {
  return request<DayResults>(`/api/today/${suits}/results?day=${day}`).catch((refusal: Refusal) =>
    refusal.code === "not_found" ? null : Promise.reject(refusal),
  );
}

/** The room in which this browser's player plays today, under a name or, if it is empty, none. */
export async function enter(suits: Suits, name: string): Promise<string> {
  if (!(await ensurePlayer())) throw new Refusal(UNREACHABLE);
  const entry: TodayEntry = name ? { name, unnamed: false } : { unnamed: true };
  return (await request<{ room: string }>(`/api/today/${suits}`, withBody("POST", entry))).room;
}

/** The server calls those who play unnamed the same in every language. */
export const named = (result: DayResult): DayResult =>
  result.name === "Anonymous" ? { ...result, name: t`Anonymous` } : result;
