import type { Match, Member, Settings, Standing, TournamentState } from "../protocol";
import { ordinal, plural } from "../ui/format";

/** "12½", as chess tables write it. */
export function points(value: number): string {
  const whole = Math.floor(Math.abs(value));
  return `${value < 0 ? "−" : ""}${value % 1 ? `${whole || ""}½` : whole}`;
}

/** An instant in the viewer's own zone, which it names. */
export function localTime(at: number): string {
  return new Date(at).toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

export function formatName({ format, rounds, cut, best_of }: Settings): string {
  const series = `Series of ${plural(rounds, "round")}`;
  const matches = best_of > 1 ? `, best of ${best_of}` : "";
  if (format === "knockout") return `Knockout${matches}`;
  return cut ? `${series}, then a knockout of the top ${cut}${matches}` : series;
}

export function stageCount(bracket: readonly Match[]): number {
  return (bracket.at(-1)?.stage ?? -1) + 1;
}

export function stageName(bracket: readonly Match[], stage: number): string {
  const left = stageCount(bracket) - stage;
  return ["Final", "Semi-finals", "Quarter-finals"][left - 1] ?? `Last ${2 ** left}`;
}

/** The running or next round: "Round 2 of 3", or "Semi-finals, race 2". */
export function roundName({ stage, round, bracket }: TournamentState, settings: Settings): string {
  if (stage === "series") return `Round ${round} of ${settings.rounds}`;
  const open = bracket.find((match) => !match.winner);
  if (!open) return "Knockout";
  const race = settings.best_of > 1 ? `, race\u00a0${open.races.length + 1}` : "";
  return stageName(bracket, open.stage) + race;
}

/** Whether any round counts yet. */
export function hasResults({ rounds }: TournamentState): boolean {
  return rounds.some(({ voided }) => !voided);
}

export function connectedIds(members: readonly Member[]): Set<string> {
  return new Set(members.flatMap(({ id, connected }) => (connected ? id : [])));
}

/** Who is to race in the next round, and which of them are not connected. */
export function turnout({ standings }: TournamentState, members: readonly Member[]) {
  const here = connectedIds(members);
  const racers = standings.filter(({ status }) => status === "racing");
  return { racers, missing: racers.filter(({ id }) => !here.has(id)) };
}

/** "Red, Blue and 3 more". */
export function someOf(names: readonly string[], most = 6): string {
  const named = names.slice(0, names.length > most ? most - 1 : -1);
  const last = names.length > most ? `${names.length - named.length} more` : (names.at(-1) ?? "");
  return named.length ? `${named.join(", ")} and ${last}` : last;
}

/** The last match that a player has reached. */
export function matchOf(bracket: readonly Match[], player: string): Match | undefined {
  return bracket.findLast((match) => match.players.includes(player));
}

/** "You lead 1–0", once a race of the match has been played. */
export function matchScore(bracket: readonly Match[], player: string): string {
  const match = matchOf(bracket, player);
  if (!match?.races.length) return "";
  const [own, other] = match.players[0] === player ? match.wins : [match.wins[1], match.wins[0]];
  return `${own === other ? "Level at" : own > other ? "You lead" : "You trail"} ${own}–${other}`;
}

/** What is next for an entrant: a headline, and a line under it. */
export function outlook(
  me: Standing,
  event: TournamentState,
  nameOf: (id: string) => string,
): [string, string] {
  const { standings, bracket, drawn } = event;
  const shared = standings.some((other) => other !== me && other.place === me.place);
  const place = `${shared ? "joint " : ""}${ordinal(me.place)} of ${standings.length}`;
  if (me.status === "disqualified") return ["You were disqualified", "The log gives the reason."];
  if (me.status === "withdrawn") return ["You are withdrawn", "You can stay and watch."];
  if (me.status === "out") return ["You are out", `You place ${place}. You can stay and watch.`];
  if (me.status === "done") return [`You placed ${place}`, ""];
  if (!drawn) return ["You are entered", "The seeding is drawn before the first round."];
  if (me.status === "bye") return ["You have a bye", "You go through without racing this stage."];
  if (me.opponent) return [`You race ${nameOf(me.opponent)}`, matchScore(bracket, me.id)];
  if (!hasResults(event))
    return ["You are entered", `You are seed ${me.seed} of ${standings.length}.`];
  if (me.status === "waiting") return ["You are through", "Other matches are still to be decided."];
  const latest = me.rounds.at(-1) ?? null;
  const gain = latest === null ? "" : `, with ${points(latest)} from round ${me.rounds.length}`;
  return [`You are ${place}`, `Your total is ${points(me.points)}${gain}.`];
}
