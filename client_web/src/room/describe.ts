/** A room's rules in words. */

import type { Level, Settings } from "../protocol";
import { duration, plural } from "../ui/format";

export const LEVELS: readonly (readonly [Level, string])[] = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

export const UNDO: Record<Settings["undo"], string> = {
  free: "Any move or deal can be taken back.",
  safe: "Only a move that showed no card can be taken back.",
  off: "Nothing can be taken back.",
};

export const SIGHT: Record<Settings["watch"], string> = {
  live: "Racers see only each other’s progress; spectators and players who are done see the boards.",
  progress:
    "Only casters see the boards, and racers get chat only from each other and from a host who is not racing.",
};

export const CHOSEN = "The host chose this deal, and so may know its cards.";

export function goal({ suits, target_runs, rank_by }: Settings): string {
  const how = rank_by === "score" ? "best score for" : "first to";
  return `${plural(suits, "suit")}, ${how} ${plural(target_runs, "run")}`;
}

export function ruleList(settings: Settings): [string, string][] {
  const { suits, target_runs, undo, hints, rank_by, time_limit, grace, layout, countdown } =
    settings;
  return [
    ["Suits", String(suits)],
    ["Goal", plural(target_runs, "run")],
    ["Ranked by", rank_by],
    ["Undo", undo],
    ["Hints", hints ? "on" : "off"],
    ["Layout", `${layout} cards`],
    ["Time limit", duration(time_limit)],
    ["After first finish", grace ? duration(grace) : "no cut"],
    ["Countdown", duration(countdown)],
  ];
}
