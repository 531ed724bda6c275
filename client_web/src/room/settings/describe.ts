/** A room's rules in words. */

import { plural, t } from "@lingui/core/macro";
import { runCount } from "../../game/counts";
import { DEFAULT_SETTINGS, type Level, type RoomState, type Settings } from "../../protocol";
import { duration } from "../../ui/format";

export const LEVELS: readonly (readonly [Level, string])[] = [
  ["match", t`Match me`],
  ["easy", t`Easy bot`],
  ["medium", t`Medium bot`],
  ["hard", t`Hard bot`],
];

export const UNDO: Record<Settings["undo"], string> = {
  free: t`Any move or deal can be taken back.`,
  safe: t`Only a move that showed no card can be taken back.`,
  off: t`Nothing can be taken back.`,
};

export function whoSees({ watch, rush }: Settings): string {
  if (watch === "live") return t`Spectators and players who are done see every board.`;
  return rush
    ? t`Only casters see the boards.`
    : t`Only finishers and casters see the boards, until one player is left.`;
}

export const OWN_CLOCK = t`Each player has one attempt, whenever they like, on their own clock. Nobody sees a card before they play.`;

export const RUSH = t`Complete as many runs as you can, and move on to the next deal whenever you like.`;

export const CHOSEN = t`The host chose this deal, and so may know its cards.`;

export const manageLabel = (name: string): string => t`Manage ${name}`;

export function roomName(title: string, code: string): string {
  return title || t`Room ${code}`;
}

export const DAY = 86400;

export const isDaily = ({ repeat, window }: Settings): boolean => repeat && window === DAY;

/** As `roomName`, but a challenge or a daily deal without a title is called what it is. */
export function roomTitle(settings: Settings, code: string): string {
  const { title, clock, format, repeat } = settings;
  if (title || clock !== "own" || format !== "race") return roomName(title, code);
  return isDaily(settings) ? t`Daily deal` : repeat ? roomName(title, code) : t`Challenge`;
}

export function goal({ suits, target_runs: runs, rank_by, rush, time_limit }: Settings): string {
  const time = duration(time_limit);
  if (rush)
    return t`${plural(suits, { one: "# suit", other: "# suits" })}, rush: most runs in ${time}`;
  return rank_by === "score"
    ? t`${plural(suits, { one: "# suit", other: "# suits" })}, best score for ${plural(runs, { one: "# run", other: "# runs" })}`
    : t`${plural(suits, { one: "# suit", other: "# suits" })}, first to ${plural(runs, { one: "# run", other: "# runs" })}`;
}

export function briefGoal({ rush, rank_by, target_runs }: Settings): string {
  if (rush) return t`Rush`;
  return rank_by === "score" ? t`Best score` : runCount(target_runs);
}

/** The rules that any player asks about, and of the rest those that are not as usual. */
export function ruleList({ settings, heat }: RoomState, untimed: boolean): [string, string][] {
  const { suits, target_runs, undo, hints, rank_by, time_limit, grace, layout, rush } = settings;
  const own = settings.clock === "own";
  const usualGrace = settings.format === "race" ? DEFAULT_SETTINGS.grace : 0;
  const rules: [shown: boolean, name: string, value: string][] = [
    [true, t`Suits`, String(suits)],
    [true, t`Goal`, rush ? t`Rush` : runCount(target_runs)],
    [true, t`Time limit`, untimed ? t`off` : duration(time_limit)],
    [true, t`Undo`, { free: t`free`, safe: t`safe`, off: t`off` }[undo]],
    [true, t`Hints`, hints ? t`on` : t`off`],
    [own && !heat, settings.repeat ? t`New deal every` : t`Open for`, duration(settings.window)],
    [!rush && rank_by === "score", t`Ranked by`, t`score`],
    [layout !== DEFAULT_SETTINGS.layout, t`Layout`, t`${layout} cards`],
    [
      !own && !rush && grace !== usualGrace,
      t`After first finish`,
      grace ? duration(grace) : t`no cut`,
    ],
    [settings.countdown > DEFAULT_SETTINGS.countdown, t`Countdown`, duration(settings.countdown)],
  ];
  return rules.flatMap(([shown, ...rule]) => (shown ? [rule] : []));
}
