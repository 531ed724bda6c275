// Generated from spider_protocol by protocol/generate.py. Do not edit.

/** The `protocol` of a `join`. */
export const VERSION = 2;

/** Bytes in a frame from a client. */
export const MAX_FRAME = 65536;

/** Levels of nested maps and arrays in a frame from a client. */
export const MAX_DEPTH = 8;

/** Items in one map or array from a client. */
export const MAX_ITEMS = 256;

/** Characters in a name. */
export const MAX_NAME = 40;

/** Characters in a room's title. */
export const MAX_TITLE = 80;

/** Characters in a seed. */
export const MAX_SEED = 200;

/** Characters in a chat line, an announcement or a reason. */
export const MAX_CHAT = 500;

/** Players in a room. */
export const MAX_PLAYERS = 256;

/** Boards that one socket watches. */
export const MAX_WATCHED = 9;

/** Ghosts that come with a chosen deal. */
export const MAX_GHOSTS = 12;

/** Marks of one such ghost, and changes of its stock. */
export const MAX_MARKS = 64;

/** Actions of one player in one race. */
export const MAX_ACTIONS = 5000;

/** Deals of one rush. */
export const MAX_DEALS = 100;

/** Unanswered actions that a client should keep, so that a resend fits the default rate limit. */
export const MAX_PENDING = 100;

export type Code =
  | "bad_message"
  | "unsupported_protocol"
  | "no_such_room"
  | "no_such_player"
  | "not_found"
  | "room_full"
  | "room_locked"
  | "bad_name"
  | "bad_text"
  | "bad_setting"
  | "bad_roster"
  | "bad_seq"
  | "illegal_move"
  | "cannot_deal"
  | "cannot_undo"
  | "too_many_actions"
  | "not_racing"
  | "wrong_race"
  | "not_now"
  | "forbidden"
  | "rate_limited"
  | "too_large"
  | "unavailable"
  | "replaced"
  | "removed";

export const Close = {
  /** The client left. Do not reconnect. */
  NORMAL: 1000,
  /** No accepted `join` in time, or a flood of messages. */
  POLICY: 1008,
  /** A frame was over the size limit. */
  TOO_BIG: 1009,
  /** The server met a fault of its own. Reconnect with backoff. */
  FAULT: 1011,
  /** The server is stopping, or the room is moving or being redacted. Reconnect. */
  RESTARTING: 1012,
  /** The server is full, or cannot store anything just now. Reconnect with backoff. */
  TRY_LATER: 1013,
  /** A newer socket took the seat. Drop pending actions and do not reconnect. */
  REPLACED: 4001,
  /** The token no longer holds a seat, or the room was deleted. Do not reconnect. */
  REMOVED: 4002,
} as const;

export type Suits = 1 | 2 | 4;

export type Level = "easy" | "medium" | "hard" | "match";

export type TournamentFormat = "series" | "knockout";

/** A room's rules. A chosen `seed` or `cards` is never among them. */
export interface Settings {
  /** Suits in the deck. */
  readonly suits: 1 | 2 | 4;
  /** Cards on the table at the start. */
  readonly layout: 50 | 54;
  /** `safe` cannot take back an action that showed a card. Tournaments default to `safe`. */
  readonly undo: "free" | "off" | "safe";
  /** `live` shows spectators every board, which a racer could read in another window. */
  readonly watch: "live" | "progress";
  /** What orders the finishers. */
  readonly rank_by: "score" | "time";
  /** Runs that finish the race. */
  readonly target_runs: number;
  /** Seconds that a race may last. */
  readonly time_limit: number;
  /** Seconds left to the others after the first finish; 0 for no cut, as in tournaments. */
  readonly grace: number;
  /** Seconds from `start` to the deal. */
  readonly countdown: number;
  /** Whether players may ask for hints. Tournaments default to false. */
  readonly hints: boolean;
  /** A name for the room or the event. */
  readonly title: string;
  /** `race`, or the tournaments `series` and `knockout`. Fixed once a race has started. */
  readonly format: string;
  /** Races in a series. */
  readonly rounds: number;
  /** How many of a series' leaders go on to a knockout; 0 for none. */
  readonly cut: number;
  /** Races in a knockout match. */
  readonly best_of: 1 | 3 | 5;
  /** Suits in a tournament's first rounds, in order; later rounds use `suits`. */
  readonly round_suits: readonly (1 | 2 | 4)[];
  /** Seconds after which the next round starts by itself; 0 leaves it to the host. */
  readonly round_break: number;
  /** With `roster` only personal links take a seat. */
  readonly entry: "link" | "roster";
  /** With `own`, each player sends `begin` when they like, and `time_limit` defaults to an hour. */
  readonly clock: "own" | "shared";
  /** Seconds in which own-clock attempts may begin. */
  readonly window: number;
  /** Whether a plain own-clock room opens its next race when one ends. */
  readonly repeat: boolean;
  /** The IANA time zone in which the room's days and months turn. */
  readonly zone: string;
  /**
   * Whether a race is [a rush](#the-rush): as many runs as one can, over deal after deal.
   * `time_limit` then defaults to 600.
   */
  readonly rush: boolean;
}

/** What can be seen of one column. */
export interface Column {
  /** 0 to 9, from the left. */
  readonly index: number;
  /** Face-down cards. */
  readonly down: number;
  /** Face-up cards, top card last, each a rank of `A23456789TJQK` and a suit of `SHDC`. */
  readonly up: readonly string[];
}

/** What can be seen of one player's game. */
export interface Board {
  /** All ten. */
  readonly columns: readonly Column[];
  /** Cards left to deal. */
  readonly stock: number;
  /** Runs completed in this deal. */
  readonly runs: number;
  /** Actions so far, of every kind. */
  readonly moves: number;
  /** 500, less 1 an action, plus 100 a run. */
  readonly score: number;
  /** The suit of each completed run, in order, such as `"SH"`. */
  readonly completed: string;
  /** Whether an `undo` would be accepted. */
  readonly can_undo: boolean;
}

/** The best position that a player has reached. */
export interface Best {
  /** Runs completed. */
  readonly runs: number;
  /** Face-down cards in the columns. */
  readonly down: number;
  /** Race time at which it was first reached; 0 for the opening position. */
  readonly ms: number;
}

/** One racer's counters, which everyone may see. */
export interface PlayerProgress {
  /** The player. */
  readonly id: string;
  /** Runs completed. In a rush, these and all other runs but a board's are totals. */
  readonly runs: number;
  /** Face-down cards in the columns. */
  readonly down: number;
  /** Actions so far. */
  readonly moves: number;
  /** The score now. */
  readonly score: number;
  /**
   * `playing`, `away`, `finished`, `resigned`, `stuck`, `no_show` or `removed`; on their own clock
   * also `waiting` (for their deal) and `timed_out`.
   */
  readonly state: string;
  /** The position that would count if the race ended now. */
  readonly best: Best;
  /** Race time at which the player first had one run, two runs, and so on. */
  readonly splits: readonly number[];
  /** Orders the racers as they would place now: lower is better, and equals share a place. */
  readonly rank: number;
  /** The race time at which their own clock reads 0; nil until they begin. */
  readonly start: number | null;
  /** As in a result. */
  readonly done_ms: number | null;
  /** Cards left to deal. */
  readonly stock: number;
  /** As in a result. They are on the deal after these. */
  readonly moved_on: readonly (readonly [number, number])[];
  /** Hints used, once they are done; 0 until then. */
  readonly hints: number;
}

/** How a racer got on, to show beside someone who plays the same deal at another time. */
export interface Ghost {
  /** A rival in this race; or one of a past race, who is in no result. */
  readonly id: string;
  /** Their name. */
  readonly name: string;
  /**
   * Each best position, from the opening on: its time, runs, face-down cards and `rank`. After
   * `MAX_MARKS`, some that came close together are left out.
   */
  readonly marks: readonly (readonly [number, number, number, number])[];
  /** A bot's level, or `program`; nil for a person. */
  readonly bot: string | null;
  /** As in a result. */
  readonly moved_on: readonly (readonly [number, number])[];
  /**
   * The cards left to deal, from the opening on: the time of each change, and their number. After
   * `MAX_MARKS`, the briefest are left out. Empty if a past racer came without them.
   */
  readonly stocks: readonly (readonly [number, number])[];
}

/** How one player did in a race. */
export interface Result {
  /** The player. */
  readonly id: string;
  /** Their name. */
  readonly name: string;
  /** From 1. Players who are level share a place. */
  readonly place: number;
  /** Their state at the end, as in `progress`. */
  readonly state: string;
  /** Runs in their last position. */
  readonly runs: number;
  /** Actions made. */
  readonly moves: number;
  /** Score of their last position. */
  readonly score: number;
  /** The position that counted. For a finisher, its `ms` is the finishing time. */
  readonly best: Best;
  /** Race time at which they finished or dropped out; nil if they were still in. */
  readonly done_ms: number | null;
  /** Hints used. */
  readonly hints: number;
  /** A bot's level, or `program`; nil for a person. */
  readonly bot: string | null;
  /** Whether the actions came at a pace that no person could keep. */
  readonly too_fast: boolean;
  /** In a rush, each deal that they left: the time of the `next`, and the runs kept. */
  readonly moved_on: readonly (readonly [number, number])[];
  /** Their [usual time](#usual-times) before this race; nil until they have one. */
  readonly usual_ms: number | null;
  /** Race time at which they joined a live rush that was under way. */
  readonly entered_ms: number;
}

/** Someone with a seat in the room. */
export interface Member {
  /** Stays the same for as long as they hold the seat. */
  readonly id: string;
  /** Unique in the room: the server adds a number to a duplicate. */
  readonly name: string;
  /** Whether a socket holds the seat now. */
  readonly connected: boolean;
  /** Their ready mark. Each race clears it. */
  readonly ready: boolean;
  /** Whether they may run the room. */
  readonly host: boolean;
  /** Whether the host has barred them from the chat. */
  readonly muted: boolean;
  /** Races won in this room. */
  readonly wins: number;
  /** A bot's level, or `program`; nil for a person. */
  readonly bot: string | null;
  /** The `number` of the personal link that takes this seat. */
  readonly link: number;
  /** Whether `begin` would be accepted from them. */
  readonly may_begin: boolean;
  /** Whether the room is theirs, so that they cannot be removed. */
  readonly owner: boolean;
  /** Their [usual time](#usual-times) for the rules in `room.settings`. */
  readonly usual_ms: number | null;
  /** Whether it is one of the server's own bots. */
  readonly built_in: boolean;
}

/** The room's phase, rules and clock. Instants are Unix milliseconds on the server's clock. */
export interface RoomState {
  /** The room's code. */
  readonly code: string;
  /** `lobby`, `countdown`, `racing` or `results`. */
  readonly phase: string;
  /** The current or latest race, from 1; 0 before the first. */
  readonly race: number;
  /** The rules of the running race, or else of the next. */
  readonly settings: Settings;
  /** Whether the host chose the deal of the running race, or else of the next. */
  readonly chosen: boolean;
  /** Whether new players are kept out. */
  readonly locked: boolean;
  /** The player who may `start` while the host is gone. */
  readonly deputy: string | null;
  /** When the countdown ends; in a race, the instant of race time 0. A restart moves it. */
  readonly starts_at: number | null;
  /** In a race, when the time limit or the grace period runs out, or the window closes. */
  readonly ends_at: number | null;
  /** The commitment to the deal of the current or latest race. */
  readonly commitment: string | null;
  /** The players who may `start` although they are not hosts. */
  readonly starters: readonly string[];
  /** In a race, when a racer who has made no action becomes `away`. */
  readonly idle_at: number | null;
  /** In a race, whether first place can no longer change, so that `end` takes no win away. */
  readonly settled: boolean;
  /** Whether spectators are kept out of the chat. */
  readonly chat_closed: boolean;
  /** Whether the players are too, so that only hosts may speak. */
  readonly chat_closed_to_all: boolean;
  /** In a `repeat` room, the rules of the next race if the host has changed them. */
  readonly next_settings: Settings | null;
  /** The ids and names of the latest players to be removed, whom `reinstate` lets back. */
  readonly removed: readonly (readonly [string, string])[];
  /** How many sockets see every board by the caster's key. */
  readonly casters: number;
  /** In a race, whether one has done so at any time since the deal. */
  readonly caster_looked: boolean;
  /** The ids of the spectators whom the host has muted. */
  readonly muted: readonly string[];
  /** How often the host's key and the caster's have been replaced. */
  readonly key_numbers: readonly [number, number];
  /** How many ghosts come with the deal that is chosen for the next race. */
  readonly ghosts: number;
  /** The names under which a roster entered those who were later renamed or lost their seat. */
  readonly former_names: readonly string[];
  /** In a room of today's deal, its day. Such a room has one seat, and no host, chat or caster. */
  readonly heat: string | null;
  /** In a [solo race](#solo-races), its one person, who may `pause` it. */
  readonly solo: string | null;
  /** While the race is paused, the race time at which it stands. */
  readonly paused_ms: number | null;
  /** Whether the limits wait for a solo racer, so that the race does not end at `ends_at`. */
  readonly untimed: boolean;
  /** In a paused race, whether another player waits, so that a long pause will end it. */
  readonly awaited: boolean;
}

/** One line of chat. */
export interface ChatLine {
  /** When it was said. */
  readonly at: number;
  /** The id of who said it. */
  readonly sender: string;
  /** Their name. */
  readonly name: string;
  /** `player`, `spectator`, `host`, or `announcement` for the host's `announce`. */
  readonly role: string;
  /** Plain text, never markup. */
  readonly text: string;
}

/** An entrant's token. Their personal link is the room's URL with `#token=` and the token. */
export interface Link {
  /** The entrant. */
  readonly id: string;
  /** Their name. */
  readonly name: string;
  /** Takes their seat. The server keeps only a hash, so it is told once. */
  readonly token: string;
  /** How many links this seat had before. The link works while it equals the member's `link`. */
  readonly number: number;
}

/** One entrant's line in the standings. */
export interface Standing {
  /** The entrant. */
  readonly id: string;
  /** Their name. */
  readonly name: string;
  /** From 1. Entrants who are level share a place. */
  readonly place: number;
  /** Series points, with adjustments; in a pure knockout, matches won. */
  readonly points: number;
  /** Their seeding, from 1. */
  readonly seed: number;
  /** Points in each round of the series; nil for one that they were not entered in. */
  readonly rounds: readonly (number | null)[];
  /** Points that the host added or took. */
  readonly adjustment: number;
  /** Series races finished: the first tie-break. */
  readonly finishes: number;
  /** Total runs in the series: the second. */
  readonly runs: number;
  /** Total time of the series races finished: the third. */
  readonly ms: number;
  /** What parted them from a neighbour on equal points: `finishes`, `runs`, `time` or `seeding`. */
  readonly tiebreak: string | null;
  /**
   * What is next for them: `racing`, `bye`, `waiting` (their match is won), `out`, `done`,
   * `withdrawn` or `disqualified`.
   */
  readonly status: string;
  /** Their opponent in the running or next race of a knockout. */
  readonly opponent: string | null;
  /** The rulings about them that would be accepted now, by the request's `type`. */
  readonly may: readonly string[];
  /** Whether they are placed below all who have raced, for not having done so. */
  readonly absent: boolean;
  /** Hints taken in the rounds that count, of the series and the knockout alike. */
  readonly hints: number;
}

/** One match of a bracket. Its winner goes to slot `slot // 2` of the next stage. */
export interface Match {
  /** The bracket's column, from 0. */
  readonly stage: number;
  /** Its row in that column, from 0. */
  readonly slot: number;
  /** Nil where the player is not known yet, or for a bye. */
  readonly players: readonly [string | null, string | null];
  /** Races won by each. */
  readonly wins: readonly [number, number];
  /** Nil until it is decided, and if disqualifications left nobody to win it. */
  readonly winner: string | null;
  /** `play`, `bye`, `award`, `walkover` or `disqualification`; nil while it is open. */
  readonly decided_by: string | null;
  /** The races in which it was played. */
  readonly races: readonly number[];
}

/** A round that has been played. */
export interface Round {
  /** Its race, for the record and the replay. */
  readonly race: number;
  /** From 1. A round that is played again keeps its number. */
  readonly number: number;
  /** `series` or `knockout`. */
  readonly stage: string;
  /** Suits in its deal. */
  readonly suits: number;
  /** Whether the host struck it out. */
  readonly voided: boolean;
  /** The people whose result in it is `too_fast`. */
  readonly too_fast: readonly string[];
}

/** An act of the organiser. */
export interface LogEntry {
  /** When. */
  readonly at: number;
  /** What, in a sentence, with the reason given. */
  readonly text: string;
  /** Names the sentence, as in `error`. */
  readonly key: string;
  /** What goes in it. A `reason` follows the sentence. */
  readonly args: Readonly<Record<string, unknown>>;
}

/** A whole tournament. */
export interface TournamentState {
  /** Whether the last round has been played. */
  readonly finished: boolean;
  /** Whether the seeding is settled. */
  readonly drawn: boolean;
  /** `series` or `knockout`: the stage of the running or next round. */
  readonly stage: string;
  /** The number of the running or next round; once finished, of the last. */
  readonly round: number;
  /** When the next round's countdown begins by itself; nil if the host starts it. */
  readonly next_at: number | null;
  /** Whether the host is holding the next round back. */
  readonly held: boolean;
  /** Best first; before the first round, in seeding order. */
  readonly standings: readonly Standing[];
  /** Every match of the knockout; empty until there is one. */
  readonly bracket: readonly Match[];
  /** The rounds played, oldest first. */
  readonly rounds: readonly Round[];
  /** The organiser's acts, oldest first. */
  readonly log: readonly LogEntry[];
  /** The organiser's latest announcement, until it is taken down. */
  readonly announcement: string | null;
  /** Whether the running round is the last that a newcomer could have raced in. */
  readonly last_round: boolean;
  /** How many entrants, at the end of the seeding, are still to be drawn. */
  readonly undrawn: number;
  /** Which of the room's events this is, from 1. */
  readonly event: number;
  /** The `rounds` of a series that was ended early, for as long as they can be restored. */
  readonly planned_rounds: number | null;
}

/** A player's result, with all that they did. */
export interface RecordedPlayer {
  /** The player. */
  readonly id: string;
  /** Their name. */
  readonly name: string;
  /** From 1. Players who are level share a place. */
  readonly place: number;
  /** Their state at the end, as in `progress`. */
  readonly state: string;
  /** Runs in their last position. */
  readonly runs: number;
  /** Actions made. */
  readonly moves: number;
  /** Score of their last position. */
  readonly score: number;
  /** The position that counted. For a finisher, its `ms` is the finishing time. */
  readonly best: Best;
  /** Race time at which they finished or dropped out; nil if they were still in. */
  readonly done_ms: number | null;
  /** Hints used. */
  readonly hints: number;
  /** A bot's level, or `program`; nil for a person. */
  readonly bot: string | null;
  /** Whether the actions came at a pace that no person could keep. */
  readonly too_fast: boolean;
  /** In a rush, each deal that they left: the time of the `next`, and the runs kept. */
  readonly moved_on: readonly (readonly [number, number])[];
  /** Their [usual time](#usual-times) before this race; nil until they have one. */
  readonly usual_ms: number | null;
  /** Race time at which they joined a live rush that was under way. */
  readonly entered_ms: number;
  /**
   * In order: `[ms, "move", from, count, to]`, or `[ms, kind]` for a `"deal"`, an `"undo"`, a
   * `"restart"` or a `"next"`.
   */
  readonly actions: readonly (readonly unknown[])[];
}

/** How a race ended. */
export interface Ending {
  /** Race time at the end. */
  readonly ms: number;
  /** As in `race_ended`. */
  readonly reason: string;
}

/** An ended race, as `GET /api/rooms/{room}/races/{n}` gives it. */
export interface RaceRecord {
  /** The record's format: the earliest of 1, 2 and 3 whose rules it keeps to. */
  readonly format: number;
  /** The rules that it was raced under. */
  readonly settings: Settings;
  /** What the deck was shuffled by; null if the host gave the cards. */
  readonly seed: string | null;
  /** The 104 cards in dealing order. */
  readonly cards: readonly string[];
  /** Secret until the end, so that the commitment gives nothing away. */
  readonly salt: string;
  /** SHA-256 of `{salt}:{the cards joined by single spaces}`, in hex. */
  readonly commitment: string;
  /** When and why it ended. */
  readonly ended: Ending;
  /** Best first. */
  readonly players: readonly RecordedPlayer[];
  /** The room's code. */
  readonly room: string;
  /** The race's number in that room. */
  readonly race: number;
  /** When the cards were dealt, in Unix milliseconds. */
  readonly started_at: number;
  /** Whether the host chose the deal. */
  readonly chosen: boolean;
  /** Seconds added to the limits: by the host, by reinstating a finisher, or for a solo racer. */
  readonly extended: number;
  /** The deal's date in the room's zone, as `2027-01-05`. */
  readonly day: string;
}

/** A race that has ended. */
export interface PastRace {
  /** Its number, for the record and the replay. */
  readonly race: number;
  /** When it was dealt. */
  readonly started_at: number;
  /** When it ended. */
  readonly ended_at: number;
  /** Suits in its deal. */
  readonly suits: number;
  /** False for one that was voided, or that did not count toward the tally of wins. */
  readonly counted: boolean;
  /** Best first, under each seat's latest name. */
  readonly results: readonly Result[];
  /** Those who earned a win. First place does not always. */
  readonly winners: readonly string[];
  /** The deal's date in the room's zone, as `2027-01-05`. */
  readonly day: string;
  /** As in its settings; nil for some older races, whose record has it. */
  readonly rank_by: "score" | "time" | null;
  /** Likewise. */
  readonly target_runs: number | null;
  /** As in `race_ended`. */
  readonly best_against_usual: readonly string[];
  /** The seconds that it was to last, if it was a rush; otherwise 0. */
  readonly rush: number;
}

/** A page of a room's races. */
export interface PastRaces {
  /** Newest first. */
  readonly races: readonly PastRace[];
  /** The path of the next page; nil on the last. */
  readonly next: string | null;
}

/** One seat's line in a room's table. */
export interface TableLine {
  /** The seat. */
  readonly id: string;
  /** Its latest name. */
  readonly name: string;
  /** From 1, by points and then wins. Those who are level on both share a place. */
  readonly place: number;
  /** For each race or event: 1, and 1 for each player placed below, and ½ for each level. */
  readonly points: number;
  /** Races, or in a tournament room events, that they took part in. */
  readonly played: number;
  /** How many of those they won. */
  readonly wins: number;
  /** Days in a row that they have played, as of today, whichever month is shown. */
  readonly streak: number;
  /** In a plain room, how many of those races they finished; otherwise 0. */
  readonly solved: number;
  /** In how many they were best against usual. */
  readonly best_against_usual: number;
  /** In a plain room, the hints that they took in those races; otherwise 0. */
  readonly hints: number;
}

/** A room's table. */
export interface RoomTable {
  /** As `2026-12`; nil for all time. */
  readonly month: string | null;
  /** Those that have a table, newest first. */
  readonly months: readonly string[];
  /** The present one, in the room's zone. */
  readonly this_month: string;
  /** Best first. Bots are left out. */
  readonly standings: readonly TableLine[];
}

/** A counted race that two seats both played. */
export interface Meeting {
  /** Which. */
  readonly race: number;
  /** When it was dealt. */
  readonly started_at: number;
  /** The place of each. */
  readonly places: readonly [number, number];
  /** As in the room's history. */
  readonly day: string;
  /** The hints that each took. */
  readonly hints: readonly [number, number];
}

/** How two seats of a room have done against each other. */
export interface HeadToHead {
  /** Their ids, in the order asked. */
  readonly players: readonly [string, string];
  /** Their latest names. */
  readonly names: readonly [string, string];
  /** How often each placed above the other. */
  readonly ahead: readonly [number, number];
  /** How often they shared a place. */
  readonly level: number;
  /** Their last few races, newest first. */
  readonly latest: readonly Meeting[];
}

/** How a player did in one race. */
export interface MyResult {
  /** The room's code. */
  readonly room: string;
  /** The room's title. */
  readonly title: string;
  /** The race's number there. */
  readonly race: number;
  /** When it was dealt. */
  readonly started_at: number;
  /** When it ended. */
  readonly ended_at: number;
  /** Suits in its deal. */
  readonly suits: number;
  /** Its rule for undo. */
  readonly undo: string;
  /** As in the room's history. */
  readonly counted: boolean;
  /** How many were placed. */
  readonly racers: number;
  /** The player's id in that room. */
  readonly seat: string;
  /** Their name there. */
  readonly name: string;
  /** As in the race's results. */
  readonly place: number;
  /** As in the race's results. */
  readonly state: string;
  /** As in the race's results; in a rush, those of the best position. */
  readonly runs: number;
  /** As in the race's results. */
  readonly moves: number;
  /** As in the race's results. */
  readonly score: number;
  /** As in the race's results. */
  readonly hints: number;
  /** Whether it went on their tally of wins. */
  readonly won: boolean;
  /** Their finishing time, if it can be a best: a full game on a secret deal, not voided. */
  readonly time: number | null;
  /** The time of the position that counted, which for a finisher is the finishing time. */
  readonly best_ms: number;
  /**
   * Whether the race is still on, as for a room's `attempt` and perhaps a `best`. There is no
   * record yet, `ended_at` is the attempt's end, and `place` and `racers` are so far.
   */
  readonly open: boolean;
  /** As in the room's history. */
  readonly rush: number;
  /** Their runs in a rush, if they can be a best: on secret deals, not voided. */
  readonly total: number | null;
  /** As in the room's history. */
  readonly day: string;
}

/** A room in which a player has a seat, or which they host. */
export interface MyRoom {
  /** Its code. */
  readonly room: string;
  /** As in its settings. */
  readonly title: string;
  /** As in its settings. */
  readonly format: string;
  /** As in its settings. */
  readonly clock: string;
  /** As in its settings. */
  readonly repeat: boolean;
  /** As in the room. */
  readonly phase: string;
  /** Its current or latest race. */
  readonly race: number;
  /** When the running race's window closes, or the next race starts by itself. */
  readonly deadline: number | null;
  /** The player's id there; nil for a host without a seat. */
  readonly seat: string | null;
  /** Their name there. */
  readonly name: string | null;
  /** Whether they may run it. */
  readonly host: boolean;
  /** `turn` (they may begin), `playing`, `waiting` (for others), `idle` or `left`. */
  readonly part: string;
  /** When that last changed. */
  readonly at: number;
  /** In `active`, their result in the running own-clock race, once they are done. */
  readonly attempt: MyResult | null;
}

/** A player's rooms and results. A later page of one list has the others empty. */
export interface MyGames {
  /** What they call themselves; empty if they have not said. */
  readonly name: string;
  /** When their first key was made. */
  readonly created_at: number;
  /** Rooms whose running race they are in or may begin; those that wait for them come first. */
  readonly active: readonly MyRoom[];
  /** All their rooms, newest first. */
  readonly rooms: readonly MyRoom[];
  /** Newest first. */
  readonly results: readonly MyResult[];
  /** The path of the next page of rooms; nil on the last. */
  readonly next_rooms: string | null;
  /** The same for results. */
  readonly next_results: string | null;
}

/** One of a player's keys. */
export interface Device {
  /** Names it for signing out. */
  readonly id: string;
  /** `browser`, `program`, `link` (not opened yet) or `shared` (an earlier release's). */
  readonly kind: string;
  /** A browser's name and system, as far as they are known. */
  readonly label: string;
  /** When it was made. */
  readonly created_at: number;
  /** When it was last used. */
  readonly used_at: number;
  /** Whether the request came with it. */
  readonly current: boolean;
}

/** A player's counted races with one number of suits. */
export interface SuitStats {
  /** 1, 2 or 4. */
  readonly suits: number;
  /** Races that they took part in. */
  readonly played: number;
  /** How many of those they finished, or played to the end of a rush. */
  readonly finished: number;
  /** How many they won. */
  readonly wins: number;
  /** The result with their least `time`. */
  readonly best: MyResult | null;
}

/** A point on the chart of a player's times. */
export interface FinishTime {
  /** When the race ended. */
  readonly at: number;
  /** Suits in its deal. */
  readonly suits: number;
  /** As in their result. */
  readonly time: number;
  /** As in their result. */
  readonly day: string;
}

/** Someone whom a player races often. Seats are added up only if they bear the same name. */
export interface Rival {
  /** That name. */
  readonly name: string;
  /** Counted races that both played. */
  readonly races: number;
  /** How often the player placed above this rival. */
  readonly ahead: number;
  /** How often below. */
  readonly behind: number;
}

/** What a player's results add up to. */
export interface MyStats {
  /** Over all time, for each number of suits that they have played. */
  readonly suits: readonly SuitStats[];
  /** From their last 200 races, oldest first. */
  readonly times: readonly FinishTime[];
  /** Up to ten from their last 100 races, the most often raced first. Bots are left out. */
  readonly rivals: readonly Rival[];
  /** The result with their greatest `total`, for each number of suits and length of rush. */
  readonly rushes: readonly MyResult[];
}

/** The room in which a player makes their one attempt at one of a day's deals. */
export interface MyHeat {
  /** Its code. Its only race is number 1, whose record is there once the day is over. */
  readonly room: string;
  /** Whether they have sent `begin`. */
  readonly begun: boolean;
  /** Whether their attempt is over. */
  readonly done: boolean;
}

/** One of today's three deals. */
export interface TodayDeal {
  /** Suits in it. */
  readonly suits: 1 | 2 | 4;
  /** How many have begun it. */
  readonly played: number;
  /** Nil until the caller has asked to play it. */
  readonly mine: MyHeat | null;
}

/** The answer to `GET /api/today`, which takes a player's key or none. */
export interface Today {
  /** The date. */
  readonly day: string;
  /** Counts the days that had a deal, from the first on which anyone played here, which is 1. */
  readonly number: number;
  /** When the day ends, and with it every attempt. */
  readonly closes_at: number;
  /** The server's time, by which to count down to that. */
  readonly now: number;
  /** With 1, 2 and 4 suits. */
  readonly deals: readonly TodayDeal[];
  /** Whether the caller played a deal unnamed on the last day that they came. */
  readonly unnamed: boolean;
  /** Days in a row, up to today or yesterday, on which they began any of the deals. */
  readonly streak: number;
}

/**
 * The body, if any, of `POST /api/today/{suits}`, which needs a player's key. It answers
 * `{"room"}`, the same all day, where the player sends `join` with their key and then `begin`. With
 * neither field they play unnamed if they last did, and otherwise under the name in their `join`,
 * or their own. A later call with one renames them there, but once they have begun only `unnamed`
 * does. With `?day=`, the call is `not_now` on any other day.
 */
export interface TodayEntry {
  /** The name that everyone will see. The player's own does not change. */
  readonly name?: string | null;
  /** If true, everyone sees `Anonymous`. */
  readonly unnamed?: boolean | null;
}

/** How someone did at one of a day's deals. */
export interface DayResult {
  /** Their seat, which they have in no other room. */
  readonly id: string;
  /** Their name, or `Anonymous`. */
  readonly name: string;
  /** From 1, among all whose attempt is over. Nil only in `mine`, for one who is not placed. */
  readonly place: number | null;
  /** As in a race's results. */
  readonly state: string;
  /** Runs in their last position. */
  readonly runs: number;
  /** Actions made. */
  readonly moves: number;
  /** The position that counted. For a finisher, its `ms` is the finishing time. */
  readonly best: Best;
  /** Once the day is over, for its first ten places, the room whose race 1 is their replay. */
  readonly room: string | null;
}

/** The caller's own part in one of a day's deals. */
export interface MyDay {
  /** The name that they play it under. */
  readonly name: string;
  /** As in `result`; nil until they have one. */
  readonly place: number | null;
  /** As in `result`; 0 until then. */
  readonly runs: number;
  /** Where they play it. */
  readonly heat: MyHeat;
  /** Nil until their attempt is over. */
  readonly result: DayResult | null;
  /** Why that has no place: `program`, `too_fast`, or `removed` from the list. */
  readonly unplaced: string | null;
  /** Days in a row that they had played, as of that day. */
  readonly streak: number;
  /** The median of their last ten finishes at earlier days' deals of these suits, given three. */
  readonly usual_ms: number | null;
}

/** Everyone who is placed, for a chart. On a crowded day it can be some seconds old. */
export interface Spread {
  /** How many finished in the first minute, in the second, and so on up to the slowest. */
  readonly minutes: readonly number[];
  /** How many of the others reached no run, one run, and so on up to seven. */
  readonly runs: readonly number[];
}

/**
 * The answer to `GET /api/today/{suits}/results`, for today or for an earlier `?day=`. That is 404
 * for a day on which nobody asked to play, and for one still to come.
 */
export interface DayResults {
  /** The date. */
  readonly day: string;
  /** The day's number. */
  readonly number: number;
  /** Whether the day is, so that its places are final and its replays and its deal can be had. */
  readonly over: boolean;
  /** How many have begun this deal. */
  readonly played: number;
  /** How many of them have a place. */
  readonly placed: number;
  /** How those did. */
  readonly spread: Spread;
  /** A page of them, best first. */
  readonly results: readonly DayResult[];
  /** The path of the next page; nil on the last. */
  readonly next: string | null;
  /** With a player's key, if they asked to play this deal. */
  readonly mine: MyDay | null;
}

/** An item of the setting `ghosts`. */
export interface DayGhost {
  /** Their name. */
  readonly name: string;
  /** Each best position: its time, runs and face-down cards. */
  readonly marks: readonly (readonly [number, number, number])[];
  /** Their score. */
  readonly score: number;
  /** A bot's level; nil for a person. */
  readonly bot: string | null;
  /** As a ghost's. */
  readonly stocks: readonly (readonly [number, number])[];
}

/**
 * The answer to `GET /api/today/{suits}/deal?day=`, which is 404 until that day is over. These are
 * settings for `POST /api/rooms`, to play that deal for nothing.
 */
export interface PastDeal {
  /** Suits in it. */
  readonly suits: 1 | 2 | 4;
  /** Its seed. */
  readonly seed: string;
  /** Up to seven of that day's racers: with a player's key, the nearest to their usual time. */
  readonly ghosts: readonly DayGhost[];
}

/** A day that has a heat. */
export interface CalendarDay {
  /** The date. */
  readonly day: string;
  /** The day's number. */
  readonly number: number;
  /** The deals that the caller began. */
  readonly played: readonly (1 | 2 | 4)[];
  /** Those that they finished. */
  readonly solved: readonly (1 | 2 | 4)[];
}

/** The answer to `GET /api/today/calendar`, for this month or for `?month=2026-12`. */
export interface DayCalendar {
  /** Which. */
  readonly month: string;
  /** The earliest that has a day. */
  readonly first_month: string;
  /** Oldest first. */
  readonly days: readonly CalendarDay[];
}

export const DEFAULT_SETTINGS: Settings = {
  suits: 1,
  layout: 54,
  undo: "free",
  watch: "progress",
  rank_by: "time",
  target_runs: 8,
  time_limit: 1200,
  grace: 180,
  countdown: 5,
  hints: true,
  title: "",
  format: "race",
  rounds: 3,
  cut: 0,
  best_of: 1,
  round_suits: [],
  round_break: 0,
  entry: "link",
  clock: "shared",
  window: 86400,
  repeat: false,
  zone: "UTC",
  rush: false,
};

/** The first message. Answered by `welcome`. */
export interface Join {
  readonly type: "join";
  readonly id?: number;
  /** The protocol's [number](#versions), which is 2. */
  readonly protocol: number;
  /** The room's code, in any case, or its URL. */
  readonly room: string;
  /** A player takes a seat; a spectator needs none. */
  readonly role: "player" | "spectator";
  /** A new player must give one. A spectator may, for the chat. */
  readonly name?: string | null;
  /** The host's or the caster's key. */
  readonly key?: string | null;
  /**
   * From an earlier `welcome` or a personal link: takes that seat back. A spectator's keeps their
   * id and name.
   */
  readonly token?: string | null;
  /** Labels the seat as a bot of that level. A name without the word gets " (bot)" added. */
  readonly bot?: "easy" | "hard" | "match" | "medium" | null;
  /**
   * For a spectator who has a seat here, its token: they watch as that player and leave the seat as
   * it is.
   */
  readonly seat?: string | null;
  /**
   * Takes that player's seat back, with their rights. If they have none, the new seat becomes
   * theirs, or the one that `token` names if it is nobody's. A spectator watches as that player.
   */
  readonly player_key?: string | null;
  /** From the server's own pages: use the player key in the browser's cookie, if there is one. */
  readonly cookie?: boolean;
  /** Labels the seat, new or not, as a bot of no level of ours. */
  readonly program?: boolean;
  /** Asks for a tournament's past from the start, as `ask_past` does later. */
  readonly past?: boolean;
}

/** An action: move cards between columns. Answered by `ack` or `error`. */
export interface Move {
  readonly type: "move";
  readonly id?: number;
  /** One more than the player's accepted actions in this race. */
  readonly seq: number;
  /** The column that the cards leave. */
  readonly from: number;
  /** How many cards, from the top. */
  readonly count: number;
  /** The column that they go on. */
  readonly to: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** An action: deal from the stock. Answered by `ack` or `error`. */
export interface Deal {
  readonly type: "deal";
  readonly id?: number;
  /** As in `move`. */
  readonly seq: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** An action: take back the last move or deal. Answered by `ack` or `error`. */
export interface Undo {
  readonly type: "undo";
  readonly id?: number;
  /** As in `move`. */
  readonly seq: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** An action, if `undo` is `free`: go back to this deal's opening position, for good. */
export interface Restart {
  readonly type: "restart";
  readonly id?: number;
  /** As in `move`. */
  readonly seq: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** An action in a rush: leave this deal for the next, and keep the runs that are complete. */
export interface Next {
  readonly type: "next";
  readonly id?: number;
  /** As in `move`. */
  readonly seq: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** Begin one's only attempt at an own-clock race. `attempt_started` follows the countdown. */
export interface Begin {
  readonly type: "begin";
  readonly id?: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** Give up the race. The best position reached still counts, but a match is conceded. */
export interface Resign {
  readonly type: "resign";
  readonly id?: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** Stop the clocks of a [solo race](#solo-races), or start them again. */
export interface Pause {
  readonly type: "pause";
  readonly id?: number;
  /** Which. */
  readonly paused: boolean;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** Ask for a good action. Answered by `hint`, and counted in the results. */
export interface AskHint {
  readonly type: "ask_hint";
  readonly id?: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** Ask for the whole tournament, which a `tournament` brings and keeps. */
export interface AskPast {
  readonly type: "ask_past";
  readonly id?: number;
}

/**
 * Follow boards. Answered by a `board` for each of those players who has one that may be seen, and
 * by the others when they may.
 */
export interface Watch {
  readonly type: "watch";
  readonly id?: number;
  /** Players' ids. Replaces the earlier list; an empty one stops. */
  readonly players: readonly string[];
}

/** Set or clear one's ready mark. */
export interface Ready {
  readonly type: "ready";
  readonly id?: number;
  /** The mark. */
  readonly ready: boolean;
}

/** Say something in the chat. */
export interface Say {
  readonly type: "say";
  readonly id?: number;
  /** One line of plain text. */
  readonly text: string;
}

/** Give up the seat for good: resigns a race and withdraws from a tournament. */
export interface Leave {
  readonly type: "leave";
  readonly id?: number;
}

/** Change a seat's name: one's own, unless the host gave it, or as the host anyone's. */
export interface Rename {
  readonly type: "rename";
  readonly id?: number;
  /** Whose. */
  readonly player: string;
  /** The new name. */
  readonly name: string;
}

/** Host: delete a line of chat for good. `chat_removed` follows. */
export interface RemoveChat {
  readonly type: "remove_chat";
  readonly id?: number;
  /** The line's `at`. */
  readonly at: number;
  /** The line's `sender`. */
  readonly sender: string;
  /** The line's `text`, since two can be said in one millisecond. */
  readonly text: string;
}

/** Read the server's clock. Answered at once by `pong`. */
export interface Ping {
  readonly type: "ping";
  readonly id?: number;
  /** Any integer, which is echoed. */
  readonly sent: number;
}

/** Host, or one of `room.starters`: begin the countdown to the next race or round. */
export interface Start {
  readonly type: "start";
  readonly id?: number;
  /** If it turns out a [solo race](#solo-races), have its limits wait for its person. */
  readonly untimed?: boolean;
}

/** Host: end the race now, or call off a countdown. */
export interface End {
  readonly type: "end";
  readonly id?: number;
  /** The current race; in a countdown the latest, so that coming late cannot end the new one. */
  readonly race?: number | null;
  /** What this is meant to end, so that coming late cannot call off the next countdown. */
  readonly phase?: "countdown" | "racing" | null;
}

/** Host, between races or at any time in a `repeat` room: change the next race's settings. */
export interface Configure {
  readonly type: "configure";
  readonly id?: number;
  /** The settings to change. `seed` or `cards` chooses the next deal; nil clears it. */
  readonly settings: Readonly<Record<string, unknown>>;
}

/** Host: keep new players out, or let them in. */
export interface Lock {
  readonly type: "lock";
  readonly id?: number;
  /** Whether to keep them out. */
  readonly locked: boolean;
}

/** Host: take back a removal, a withdrawal or a disqualification. Their link works again. */
export interface Reinstate {
  readonly type: "reinstate";
  readonly id?: number;
  /** Whom. */
  readonly player: string;
  /** For the log. */
  readonly reason?: string;
}

/** Host: bar a player or a spectator from the chat, or let them back. */
export interface Mute {
  readonly type: "mute";
  readonly id?: number;
  /** Whom. */
  readonly player: string;
  /** Whether to bar them. */
  readonly muted: boolean;
}

/** Host: keep spectators, or everyone, out of the chat, or let them back. */
export interface CloseChat {
  readonly type: "close_chat";
  readonly id?: number;
  /** Whether to keep them out. They can still read it. */
  readonly closed: boolean;
  /** Whether to keep the players out too. */
  readonly to_all?: boolean;
}

/** Host: seat a bot, which plays from the next race on, or at once in a rush. */
export interface AddBot {
  readonly type: "add_bot";
  readonly id?: number;
  /** How well it plays. `match` follows the recent results of the first person in the race. */
  readonly level: "easy" | "hard" | "match" | "medium";
}

/** Host: take a player's or a bot's seat away. In a tournament this withdraws them. */
export interface Kick {
  readonly type: "kick";
  readonly id?: number;
  /** Whose. */
  readonly player: string;
}

/** Owner: take a host's rights away. They know the host's key, so `keys` brings a new one. */
export interface Demote {
  readonly type: "demote";
  readonly id?: number;
  /** Whose. */
  readonly player: string;
}

/**
 * Owner: end the host's and the caster's keys, and every other host's rights. Answered by `keys`.
 */
export interface ReplaceKeys {
  readonly type: "replace_keys";
  readonly id?: number;
}

/** Host of a tournament: tell everyone something, in the chat and in the log. */
export interface Announce {
  readonly type: "announce";
  readonly id?: number;
  /** One line of plain text. Nil takes the latest announcement down. */
  readonly text: string | null;
}

/** Host of a tournament: enter a roster. Answered by `links`. */
export interface Enrol {
  readonly type: "enrol";
  readonly id?: number;
  /** The entrants, in seeding order. */
  readonly names: readonly string[];
}

/** Host of a tournament: replace an entrant's token. Answered by `links`. */
export interface Reissue {
  readonly type: "reissue";
  readonly id?: number;
  /** Whose. */
  readonly player: string;
}

/** Host of a finished tournament: open the room's next event, with the same seats and rules. */
export interface RunAgain {
  readonly type: "run_again";
  readonly id?: number;
  /** Players' ids, top seed first. The others follow: a roster in its order, then by lot. */
  readonly seeding?: readonly string[];
}

/** Host of a tournament: add time to the running race; on an own clock, to its window. */
export interface Extend {
  readonly type: "extend";
  readonly id?: number;
  /** How much; on a shared clock, at most 3600. */
  readonly seconds: number;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** Host of a tournament: draw the seeding now. Otherwise the first `start` does. */
export interface Draw {
  readonly type: "draw";
  readonly id?: number;
}

/** Host of a tournament: set when the next round's countdown begins. */
export interface Schedule {
  readonly type: "schedule";
  readonly id?: number;
  /** Unix milliseconds, within a year; nil leaves the start to the host. */
  readonly at: number | null;
}

/** Host of a tournament: stop rounds from starting by themselves, or let them again. */
export interface Hold {
  readonly type: "hold";
  readonly id?: number;
  /** Whether to stop them. */
  readonly held: boolean;
}

/** Host of a tournament: take an entrant out of the rounds to come. Their points stand. */
export interface Withdraw {
  readonly type: "withdraw";
  readonly id?: number;
  /** Whom. */
  readonly player: string;
  /** For the log. */
  readonly reason?: string;
}

/** Host of a tournament: take an entrant out and place them last. */
export interface Disqualify {
  readonly type: "disqualify";
  readonly id?: number;
  /** Whom. */
  readonly player: string;
  /** For the log. */
  readonly reason: string;
}

/** Host of a tournament: strike out the running or latest round, to play it on a new deal. */
export interface Void {
  readonly type: "void";
  readonly id?: number;
  /** For the log. */
  readonly reason: string;
  /** The race that this is meant for. */
  readonly race?: number | null;
}

/** Host of a tournament, between races: give a player their open or just lost match. */
export interface Award {
  readonly type: "award";
  readonly id?: number;
  /** The winner. */
  readonly player: string;
  /** For the log. */
  readonly reason: string;
}

/** Host of a tournament: add to or take from an entrant's series points. */
export interface Adjust {
  readonly type: "adjust";
  readonly id?: number;
  /** Whose. */
  readonly player: string;
  /** How many, in halves. */
  readonly points: number;
  /** For the log. */
  readonly reason: string;
}

/** Answers `join` with all that the client may know. It replaces whatever it knew before. */
export interface Welcome {
  readonly type: "welcome";
  /** The client's own id. */
  readonly you: string;
  /**
   * Takes the seat back in a later `join`; a player's seat, only with their key. Keep it secret.
   */
  readonly token: string;
  /** The current or latest race, or 0. */
  readonly race: number;
  /** The player's last action applied in that race, or 0. */
  readonly seq: number;
  /** The player's whole board in that race, or nil. */
  readonly board: Board | null;
  /** `player` or `spectator`. */
  readonly role: string;
  /** Whether this socket may act as the host. */
  readonly host: boolean;
  /** Whether this socket joined with the caster's key. */
  readonly caster: boolean;
  /** The server's clock, in Unix milliseconds. */
  readonly now: number;
  /** The room. */
  readonly room: RoomState;
  /** Everyone with a seat, in order of arrival. */
  readonly members: readonly Member[];
  /** Everyone in that race. Others' counters are as of the room's last `progress`. */
  readonly progress: readonly PlayerProgress[];
  /** The names of everyone in that race, by id: a racer may have given up their seat. */
  readonly names: Readonly<Record<string, string>>;
  /** That race's results, if it has ended. */
  readonly ended: RaceEnded | null;
  /** The latest lines, oldest first. */
  readonly chat: readonly ChatLine[];
  /** Spectators in the room, other than hosts and removed players. */
  readonly watching: number;
  /** Nil in a plain room. */
  readonly tournament: TournamentState | null;
  /** Numbers this state of the tournament, for the patches that follow. */
  readonly edition: number;
  /** As in `race_started`, or during the player's attempt as in `attempt_started`. */
  readonly ghosts: readonly Ghost[];
  /** The boards that the client may `watch`. */
  readonly sight: Sight;
  /** Whether this socket may send `replace_keys` and `demote`, and remove a host. */
  readonly owner: boolean;
}

/** Answers an action that was accepted and is now stored. */
export interface AckSteps {
  readonly type: "ack";
  /** The action's `seq`, which is the board's `moves` after it. */
  readonly seq: number;
  /** The [steps](#follow-your-board) that bring the columns up to date, in order. */
  readonly do: readonly unknown[];
  /** As in a board, if it changed. */
  readonly stock?: number | null;
  /** As in a board, if it changed. */
  readonly completed?: string | null;
  /** As in a board, if it changed. */
  readonly can_undo?: boolean | null;
}

/** Answers a message that was refused, or says why the socket is about to close. */
export interface ErrorNotice {
  readonly type: "error";
  /** A stable code. */
  readonly code: string;
  /** A sentence fit for a player. */
  readonly message: string;
  /** The `seq` of the action that it answers. */
  readonly seq?: number | null;
  /** The `type` of the message that it answers, if that is a known one. */
  readonly request?: string | null;
  /** The `id` of the message that it answers. */
  readonly id?: number | null;
  /** Names the sentence, for a client that words it in another language. */
  readonly key?: string | null;
  /** The names and numbers that go in that sentence. */
  readonly args?: Readonly<Record<string, unknown>> | null;
}

/** Answers a request that has an `id` and no answer of its own, once it is stored. */
export interface Done {
  readonly type: "done";
  /** The request's `id`. */
  readonly id: number;
}

/** To all, after the countdown and the `room` that gives the clock. */
export interface RaceStarted {
  readonly type: "race_started";
  /** Which race, from 1. */
  readonly race: number;
  /** SHA-256 of the salt and the cards, in hex. */
  readonly commitment: string;
  /** The opening board; nil for those who are not in this race, and on an own clock. */
  readonly board: Board | null;
  /** The racers' ids. */
  readonly players: readonly string[];
  /** The counters that every racer starts with. Its `id` is empty. */
  readonly opening: PlayerProgress;
  /** Those that came with a chosen deal. */
  readonly ghosts: readonly Ghost[];
}

/** To a player who sent `begin`, after their countdown, or who is let into a live rush. */
export interface AttemptStarted {
  readonly type: "attempt_started";
  /** Which race. */
  readonly race: number;
  /** The opening board. */
  readonly board: Board;
  /** Those of `race_started`, and every rival who has begun. `progress` carries them on. */
  readonly ghosts: readonly Ghost[];
}

/** To all: at once for a change of `runs` or `state`, else within a second. */
export interface ProgressRows {
  readonly type: "progress";
  /** The [rows](#rows) that bring the racers' counters up to date, in order. */
  readonly do: readonly unknown[];
  /** Now and then: every racer's `moves` and `down` after these rows, added up, modulo 128. */
  readonly sum?: number | null;
}

/** To all: the race is over, and its record is public. */
export interface RaceEnded {
  readonly type: "race_ended";
  /** Which race. */
  readonly race: number;
  /** Best first. */
  readonly results: readonly Result[];
  /**
   * `all_done`, `time_limit`, `grace`, `window`, `host`, `decided`, `voided`, or `paused` for a
   * solo race that gave way to a waiting player.
   */
  readonly reason: string;
  /** Race time at the end. */
  readonly ms: number;
  /** Whether it counts toward the tally of wins. A tournament scores every round not voided. */
  readonly counted: boolean;
  /** Those who earn a win. */
  readonly winners: readonly string[];
  /**
   * Why first place earns none: `voided`, `host_ended`, `no_progress`, `alone` (no rival and no
   * finish) or `left`.
   */
  readonly no_win: string | null;
  /** The rules that it was raced under. */
  readonly settings: Settings | null;
  /** Whose time was the lowest for their [usual](#usual-times). Those who are level share it. */
  readonly best_against_usual: readonly string[];
}

/** To those who `watch`: a racer's board, at once and within 250 ms of their actions. */
export interface BoardShown {
  readonly type: "board";
  /** Whose. */
  readonly player: string;
  /** The whole board. */
  readonly board: Board;
}

/** To a client, when the boards that it may `watch` change. */
export interface Sight {
  readonly type: "sight";
  /** Nil if it may see every board. Otherwise it names the `message`, as in an `error`. */
  readonly key: string | null;
  /** Why it may not, in a sentence fit for a player. */
  readonly message: string;
  /** The one racer whose board it may see all the same. */
  readonly only: string | null;
}

/** To all: the phase, the rules or the clock changed. */
export interface RoomChanged {
  readonly type: "room";
  /** The room now. */
  readonly room: RoomState;
}

/** To all: seats changed. */
export interface MembersChanged {
  readonly type: "members";
  /** Those who are new or changed. */
  readonly members: readonly Member[];
  /** The ids of those who no longer have a seat. */
  readonly left: readonly string[];
}

/** To all, at most every few seconds: the number of spectators changed. */
export interface Audience {
  readonly type: "audience";
  /** Spectators in the room, other than hosts and removed players. */
  readonly watching: number;
}

/** To those who may read it: someone said something. */
export interface Chat {
  readonly type: "chat";
  /** What was said. */
  readonly line: ChatLine;
}

/** To those who may read it: a host has deleted a line of chat. Stop showing it. */
export interface ChatRemoved {
  readonly type: "chat_removed";
  /** The line, which is known by its `at`, `sender` and `text`. */
  readonly line: ChatLine;
}

/** Answers `ask_hint`. */
export interface Hint {
  readonly type: "hint";
  /** The board's `moves` that it was worked out for. Drop it if the board has moved on. */
  readonly seq: number;
  /** `move`, `deal`, in a rush `next`, or `none` if nothing useful is left. */
  readonly action: string;
  /** Why, in a few words. */
  readonly reason: string;
  /** For a move, as in `move`. */
  readonly from: number | null;
  /** For a move, as in `move`. */
  readonly count: number | null;
  /** For a move, as in `move`. */
  readonly to: number | null;
}

/** Answers `ping`. It may overtake other answers. */
export interface Pong {
  readonly type: "pong";
  /** The `ping`'s own value. */
  readonly sent: number;
  /** The server's clock, in Unix milliseconds. */
  readonly now: number;
}

/** To all: the tournament changed. It also answers `ask_past`. */
export interface TournamentPatch {
  readonly type: "tournament";
  /** The edition that the patch is for. */
  readonly since: number;
  /** The edition that it gives. */
  readonly edition: number;
  /** A [patch](#patches) for the tournament. */
  readonly patch: unknown;
}

/** Answers `enrol` and `reissue`, to the sender alone. */
export interface Links {
  readonly type: "links";
  /** One for each entrant. */
  readonly links: readonly Link[];
}

/** To the sender alone: the room's new keys. The server keeps only their hashes. */
export interface Keys {
  readonly type: "keys";
  /** The host's. */
  readonly host_key: string;
  /** The caster's; nil if it is unchanged. */
  readonly caster_key: string | null;
}

export type Action = Move | Deal | Undo | Restart | Next;

export type Request =
  | Join
  | Move
  | Deal
  | Undo
  | Restart
  | Next
  | Begin
  | Resign
  | Pause
  | AskHint
  | AskPast
  | Watch
  | Ready
  | Say
  | Leave
  | Rename
  | RemoveChat
  | Ping
  | Start
  | End
  | Configure
  | Lock
  | Reinstate
  | Mute
  | CloseChat
  | AddBot
  | Kick
  | Demote
  | ReplaceKeys
  | Announce
  | Enrol
  | Reissue
  | RunAgain
  | Extend
  | Draw
  | Schedule
  | Hold
  | Withdraw
  | Disqualify
  | Void
  | Award
  | Adjust;

export type Notice =
  | Welcome
  | AckSteps
  | ErrorNotice
  | Done
  | RaceStarted
  | AttemptStarted
  | ProgressRows
  | RaceEnded
  | BoardShown
  | Sight
  | RoomChanged
  | MembersChanged
  | Audience
  | Chat
  | ChatRemoved
  | Hint
  | Pong
  | TournamentPatch
  | Links
  | Keys;
