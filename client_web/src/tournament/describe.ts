import { t } from "@lingui/core/macro";
import { runCount } from "../game/counts";
import type { Match, Member, RoomState, Settings, Standing, TournamentState } from "../protocol";
import { formatOf, stageOf } from "../room/formats";
import { clock, date, list, ordinal } from "../ui/format";

/** "12½", as chess tables write it. */
export function points(value: number): string {
  const whole = Math.floor(Math.abs(value));
  return `${value < 0 ? "−" : ""}${value % 1 ? `${whole || ""}½` : whole}`;
}

/** An instant in the viewer's own zone, which it names. */
export function localTime(at: number): string {
  return date(at, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

export function eventName({ title }: Settings, code: string): string {
  return title || t`Tournament ${code}`;
}

export const formatName = (settings: Settings): string => formatOf(settings).describe(settings);

export function stageCount(bracket: readonly Match[]): number {
  return (bracket.at(-1)?.stage ?? -1) + 1;
}

export function stageName(bracket: readonly Match[], stage: number): string {
  const left = stageCount(bracket) - stage;
  const players = 2 ** left;
  return [t`Final`, t`Semi-finals`, t`Quarter-finals`][left - 1] ?? t`Last ${players}`;
}

/** The running or next round: "Round 2 of 3", or "Semi-finals, race 2". */
export function roundName(event: TournamentState, { rounds, best_of }: Settings): string {
  const { round, bracket } = event;
  if (!stageOf(event).bracket) return t`Round ${round} of ${rounds}`;
  const open = bracket.find((match) => !match.decided_by);
  if (!open) return stageOf(event).name;
  const [name, race] = [stageName(bracket, open.stage), open.races.length + 1];
  return best_of > 1 ? t`${name}, race ${race}` : name;
}

/** Whether any round counts yet. */
export function hasResults({ rounds }: TournamentState): boolean {
  return rounds.some(({ voided }) => !voided);
}

/** Whether the event has had a deal. The room's race numbers carry on from its earlier events. */
export function hasBegun({ rounds }: TournamentState, { phase }: RoomState): boolean {
  return phase === "countdown" ? rounds.length > 0 : phase !== "lobby";
}

/** Whether `points` are points, and not matches won. An earlier event's settings are not the room's to tell. */
export function hasPoints(event: TournamentState): boolean {
  return [event, ...event.rounds.slice(0, 1)].some((part) => !stageOf(part).bracket);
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
  const more = names.length - most + 1;
  return list(more > 1 ? [...names.slice(0, most - 1), t`${more} more`] : [...names]);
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
  if (own === other) return t`Level at ${own}–${other}`;
  return own > other ? t`You lead ${own}–${other}` : t`You trail ${own}–${other}`;
}

/** What is next for an entrant: a headline, and a line under it. */
export function outlook(
  me: Standing,
  event: TournamentState,
  nameOf: (id: string) => string,
): [string, string] {
  const { standings, bracket, drawn } = event;
  const shared = standings.some((other) => other !== me && other.place === me.place);
  const [nth, entrants, seed] = [ordinal(me.place), standings.length, me.seed];
  const place = shared ? t`joint ${nth} of ${entrants}` : t`${nth} of ${entrants}`;
  const rival = me.opponent && nameOf(me.opponent);
  if (me.status === "disqualified") return [t`You were disqualified`, t`The log gives the reason.`];
  if (me.status === "withdrawn") return [t`You are withdrawn`, t`You can stay and watch.`];
  if (me.status === "out") return [t`You are out`, t`You place ${place}. You can stay and watch.`];
  if (me.status === "done") return [t`You placed ${place}`, ""];
  if (!drawn) return [t`You are entered`, t`The seeding is drawn before the first round.`];
  if (me.status === "bye") return [t`You have a bye`, t`You go through without racing this stage.`];
  if (rival) return [t`You race ${rival}`, matchScore(bracket, me.id)];
  if (!hasResults(event)) return [t`You are entered`, t`You are seed ${seed} of ${entrants}.`];
  if (me.status === "waiting")
    return [t`You are through`, t`Other matches are still to be decided.`];
  const latest = me.rounds.at(-1) ?? null;
  const [total, gain] = [points(me.points), points(latest ?? 0)];
  const round = event.rounds.findLast(({ voided }) => !voided)?.number ?? 0;
  return [
    t`You are ${place}`,
    latest === null
      ? t`Your total is ${total}.`
      : t`Your total is ${total}, with ${gain} from round ${round}.`,
  ];
}

/** Those who can stand on a podium. */
export function contenders({ standings }: TournamentState): Standing[] {
  return standings.filter(({ status, absent }) => status !== "disqualified" && !absent);
}

const NAMES_ON_A_STEP = 3;

/** The steps of a podium that anyone stands on, each with those it names and how many more. */
export function podium<T extends { place: number }>(placed: readonly T[]) {
  return [1, 2, 3].flatMap((place) => {
    const sharing = placed.filter((line) => line.place === place);
    const named = sharing.slice(0, NAMES_ON_A_STEP);
    return named.length ? { place, named, unnamed: sharing.length - named.length } : [];
  });
}

/** What parted an entrant from a neighbour on equal points, if anything did. */
export function tiebreak(line: Standing): string {
  const { finishes, runs, ms, seed } = line;
  const time = `${clock(ms)}.${String(ms % 1000).padStart(3, "0")}`;
  const figures: Record<string, string> = {
    finishes: t`${finishes} finished`,
    runs: runCount(runs),
    time: t`time ${time}`,
    seeding: t`seed ${seed}`,
  };
  return figures[line.tiebreak ?? ""] ?? "";
}
