import { t } from "@lingui/core/macro";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { Play } from "../game/play";
import type {
  Board,
  ChatLine,
  Member,
  Notice,
  PlayerProgress,
  ProgressRows,
  RaceEnded,
  Request,
  RoomState,
  Sight,
  TournamentState,
  Welcome,
} from "../protocol";
import { type Reason, wording } from "../ui/wording";
import { boardAfter, lanesChanged, tournamentAfter } from "./changes";
import type { Connection } from "./connection";
import { carriedOn, type Ghosts, lastStirred, standingAt } from "./ghosts";
import { placed } from "./order";
import { Requests } from "./requests";
import { unsentStore, visit } from "./visits";

const CHAT_KEPT = 200;

export interface Racer extends PlayerProgress {
  name: string;
  place: number;
  bot: string | null;
  connected: boolean;
  /** Whether this is how they stood at one's own race time, and not how they stand. */
  ghost: boolean;
}

/** All that this page knows of a room. It begins with the first `welcome`. */
export class Session {
  readonly code: string;
  readonly play: Play;
  readonly room: Signal<RoomState>;
  readonly me = signal({ id: "", role: "spectator", host: false, owner: false, caster: false });
  readonly online = signal(true);
  readonly members = signal<readonly Member[]>([]);
  /** Everyone in the current or latest race, in the order of their lanes. */
  readonly progress = signal<ReadonlyMap<string, PlayerProgress>>(new Map());
  readonly names = signal<ReadonlyMap<string, string>>(new Map());
  readonly ended = signal<RaceEnded | null>(null);
  /** The rules of the current or latest race. Between races, the room's are those of the next. */
  readonly rules = computed(() => this.ended.value?.settings ?? this.room.value.settings);
  readonly chat = signal<readonly ChatLine[]>([]);
  readonly watching = signal(0);
  readonly tournament = signal<TournamentState | null>(null);
  /** Whose boards may be watched just now. */
  readonly sight = signal<Sight>({ type: "sight", key: null, message: "", only: null });
  readonly boards = signal<ReadonlyMap<string, Board>>(new Map());
  readonly ghosts = signal<Ghosts>(new Map());
  /** The race time up to which the ghosts have played. */
  private readonly ghostMs = signal(0);
  /** Whether a race is running in which each player begins when they like. */
  readonly ownClock = computed(() => {
    const { phase, settings } = this.room.value;
    return phase === "racing" && !this.ended.value && settings.clock === "own";
  });

  /** The racers, best first: by the results after a race, and with ghosts for one who is playing. */
  readonly order = computed((): Racer[] => {
    const members = new Map(this.members.value.map((member) => [member.id, member]));
    const results = new Map(this.ended.value?.results.map((result) => [result.id, result]));
    const ghosts = this.ghosts.value;
    return placed(this.field())
      .map((racer) => ({
        ...racer,
        place: results.get(racer.id)?.place ?? racer.place,
        hints: results.get(racer.id)?.hints ?? racer.hints,
        name: this.nameOf(racer.id),
        bot: (members.get(racer.id) ?? results.get(racer.id) ?? ghosts.get(racer.id))?.bot ?? null,
        connected: racer.ghost || (members.get(racer.id)?.connected ?? false),
      }))
      .sort((a, b) => a.place - b.place);
  });
  /** One's own seat; for a spectator, the one that this browser holds and so watches as. */
  readonly seat = computed(() => {
    const { id, role } = this.me.value;
    const player = role === "player" ? id : visit(this.code)?.player;
    return this.members.value.find((member) => member.id === player);
  });
  readonly mine = computed(() => this.order.value.find(({ id }) => id === this.me.value.id));
  /** Whom one has to beat, in a knockout. */
  readonly opponent = computed(
    () => this.tournament.value?.standings.find(({ id }) => id === this.me.value.id)?.opponent,
  );
  readonly playing = computed(() => {
    const state = this.progress.value.get(this.me.value.id)?.state;
    return this.room.value.phase === "racing" && (state === "playing" || state === "away");
  });
  /** The order that matters at one's table: in a knockout, that of one's own match. */
  readonly contest = computed(() => {
    const pair = [this.me.value.id, this.opponent.value];
    const match = this.order.value.filter(({ id }) => pair.includes(id));
    return this.playing.value && match.length === 2 ? placed(match) : this.order.value;
  });
  readonly mayBegin = computed(
    () => this.me.value.role === "player" && (this.seat.value?.may_begin ?? false),
  );

  /** Names what has waited longest for the server's answer; empty if nothing waits. */
  readonly awaited = computed(() => {
    // In a pause, actions wait for the player and not for the server.
    const seq = this.room.value.paused_ms === null ? this.play.awaited.value : 0;
    const id = this.requests.oldest.value;
    return seq ? `action ${seq}` : id ? `request ${id}` : "";
  });

  private readonly requests = new Requests((request) => this.connection.send(request));
  /** Of the tournament. */
  private edition = 0;
  private watched: readonly string[] = [];
  private readonly listeners = new Set<(notice: Notice) => void>();

  constructor(
    private readonly connection: Pick<Connection, "send" | "now">,
    welcome: Welcome,
    private readonly tell: (text: string) => void,
  ) {
    this.code = welcome.room.code;
    this.room = signal(welcome.room);
    this.play = new Play(
      (request) => connection.send(request),
      welcome.role === "player" ? unsentStore(this.code) : undefined,
    );
    this.receive(welcome);
  }

  /** The room's keys that this device was told, unless they have been replaced since. */
  get keys(): { host?: string; caster?: string } {
    const { host, caster, keyNumbers = [0, 0] } = visit(this.code) ?? {};
    const isCurrent = (key: 0 | 1) => keyNumbers[key] === this.room.value.key_numbers[key];
    return { host: isCurrent(0) ? host : undefined, caster: isCurrent(1) ? caster : undefined };
  }

  /** Resolves to nothing once the server has stored what was asked, or else to why it has not. */
  ask(request: Request): Promise<Reason | undefined> {
    return this.requests.ask(request);
  }

  /** Asks, and resolves to whether it was done. If not, the user is told. */
  async send(request: Request): Promise<boolean> {
    const refusal = await this.ask(request);
    if (refusal) this.tell(wording(refusal));
    return !refusal;
  }

  /** Follows these racers' boards, across reconnects, until the next race starts. */
  watch(players: readonly string[]): void {
    this.watched = players;
    this.boards.value = new Map([...this.boards.peek()].filter(([id]) => players.includes(id)));
    this.connection.send({ type: "watch", players });
  }

  /** Hears each notice after the signals have taken it in. Returns how to stop. */
  subscribe(listener: (notice: Notice) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Unix milliseconds on the server's clock. They stand still in a pause, and so does every timer. */
  now(): number {
    const { starts_at, paused_ms } = this.room.peek();
    return paused_ms === null ? this.connection.now() : (starts_at ?? 0) + paused_ms;
  }

  /** When one's own clock reads 0: the end of the room's countdown, or of one's own. */
  startsAt(): number | null {
    const { phase, starts_at } = this.room.value;
    const own = phase === "racing" ? this.progress.value.get(this.me.value.id)?.start : 0;
    return starts_at === null ? null : starts_at + (own ?? 0);
  }

  raceMs(): number {
    const zero = this.startsAt();
    if (this.room.value.phase !== "racing" || zero === null) return this.ended.value?.ms ?? 0;
    return Math.max(0, this.now() - zero);
  }

  /** Brings the ghosts up to one's own race time. The screen that shows them calls it as time passes. */
  moveGhosts(): void {
    this.ghostMs.value = lastStirred(this.ghosts.peek(), this.progress.peek(), this.raceMs());
  }

  nameOf(id: string): string {
    return this.names.value.get(id) ?? (this.ghosts.value.get(id)?.name || t`A player`);
  }

  dropped(): void {
    this.online.value = false;
    this.play.disconnected();
    this.requests.dropped();
  }

  /** Throws `Drifted`, with nothing changed, at a change that does not fit. */
  receive(notice: Notice): void {
    batch(() => {
      this.apply(notice);
      if (notice.type === "welcome" || notice.type.endsWith("_started")) this.moveGhosts();
      const taken = this.requests.receive(notice) || this.play.receive(notice);
      // A `watch` can cross with the `sight` that forbids it, which the page then explains.
      if (notice.type === "error" && !taken && notice.request !== "watch") {
        this.tell(wording(notice));
      }
    });
    for (const listener of this.listeners) listener(notice);
  }

  private field(): (PlayerProgress & { ghost: boolean })[] {
    const progress = this.progress.value;
    const everyone = [...progress.values()].map((racer) => ({ ...racer, ghost: false }));
    if (!this.playing.value) return everyone;
    const you = this.me.value.id;
    const { rush, target_runs } = this.room.value.settings;
    const goal = rush ? Infinity : target_runs;
    const ghosts = [...this.ghosts.value.values()].flatMap((ghost) => {
      const then = standingAt(ghost, this.ghostMs.value, goal, progress.get(ghost.id));
      return then && ghost.id !== you ? { ...then, ghost: true } : [];
    });
    return [...everyone.filter(({ id }) => id === you || !this.ownClock.value), ...ghosts];
  }

  private apply(notice: Notice): void {
    switch (notice.type) {
      case "welcome":
        this.restore(notice);
        break;
      case "room":
        this.room.value = notice.room;
        break;
      case "members": {
        const members = merged(this.members.value, notice.members);
        for (const id of notice.left) members.delete(id);
        this.members.value = [...members.values()];
        this.learnNames(notice.members);
        break;
      }
      case "race_started":
        this.progress.value = merged(notice.players.map((id) => ({ ...notice.opening, id })));
        this.ended.value = null;
        this.boards.value = new Map();
        this.watched = [];
        this.ghosts.value = merged(notice.ghosts);
        break;
      case "attempt_started":
        this.ghosts.value = merged(notice.ghosts);
        break;
      case "ack":
        this.play.accepted(boardAfter(this.play.confirmed, notice));
        break;
      case "progress":
        this.advance(notice);
        break;
      case "race_ended":
        // The next deal takes the page at once, and would leave this unexplained.
        if (this.playing.value && notice.settings?.repeat) {
          this.tell(
            notice.reason === "host"
              ? t`The host closed this deal. Your best position counts.`
              : t`The next deal has opened. Your best position in the last one counts.`,
          );
        }
        this.ended.value = notice;
        this.learnNames(notice.results);
        break;
      case "sight":
        this.sight.value = notice;
        break;
      case "board":
        if (this.watched.includes(notice.player)) {
          this.boards.value = new Map(this.boards.value).set(notice.player, notice.board);
        }
        break;
      case "chat":
        // A line that was held back during a race comes after later ones.
        this.chat.value = [...this.chat.value, notice.line]
          .sort((a, b) => a.at - b.at)
          .slice(-CHAT_KEPT);
        break;
      case "chat_removed": {
        const { at, sender, text } = notice.line;
        this.chat.value = this.chat.value.filter(
          (line) => line.at !== at || line.sender !== sender || line.text !== text,
        );
        break;
      }
      case "audience":
        this.watching.value = notice.watching;
        break;
      case "tournament":
        this.tournament.value = tournamentAfter(this.tournament.value, this.edition, notice);
        this.edition = notice.edition;
        this.learnNames(this.tournament.value?.standings ?? []);
        break;
    }
  }

  private advance(rows: ProgressRows): void {
    const lanes = [...this.progress.value.values()];
    const changed = lanesChanged(lanes, rows);
    this.progress.value = merged(lanes, changed);
    this.play.progressed(changed);
    if (!this.ownClock.value) return;
    // In today's deal the server picks the ghosts, and nobody else becomes one.
    const [ghosts, { heat, starts_at }] = [this.ghosts.value, this.room.value];
    const rivals = changed.filter(({ id }) => !heat || ghosts.has(id));
    this.ghosts.value = carriedOn(ghosts, rivals, this.now() - (starts_at ?? 0));
  }

  private restore(welcome: Welcome): void {
    const { you: id, role, host, owner, caster } = welcome;
    const sameRace = welcome.race === this.room.value.race;
    this.online.value = true;
    this.me.value = { id, role, host, owner, caster };
    this.room.value = welcome.room;
    this.members.value = welcome.members;
    this.progress.value = merged(welcome.progress);
    this.ghosts.value = merged(welcome.ghosts);
    this.ended.value = welcome.ended;
    this.chat.value = welcome.chat;
    this.sight.value = welcome.sight;
    this.watching.value = welcome.watching;
    this.tournament.value = welcome.tournament;
    this.edition = welcome.edition;
    this.names.value = new Map(Object.entries(welcome.names));
    this.learnNames([...(welcome.tournament?.standings ?? []), ...welcome.members]);
    if (this.watched.length) this.watch(sameRace ? this.watched : []);
  }

  private learnNames(people: readonly { id: string; name: string }[]): void {
    const names = new Map(this.names.value);
    for (const { id, name } of people) names.set(id, name);
    this.names.value = names;
  }
}

/** By id, in order of first appearance, with the later of two winning. */
function merged<T extends { id: string }>(...lists: (readonly T[])[]): Map<string, T> {
  return new Map(lists.flat().map((item) => [item.id, item]));
}
