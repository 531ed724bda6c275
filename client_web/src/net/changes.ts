/** The server sends changes. This makes of each the whole that the rest of the client reads. */

import type {
  Ack,
  AckSteps,
  Board,
  Change,
  Column,
  Notice,
  PlayerProgress,
  Progress,
  ProgressRows,
  TournamentPatch,
  TournamentState,
} from "../protocol";

/** A message as it arrives. */
export type Incoming = Change | Exclude<Notice, { type: Change["type"] }>;

type Step = string | [from: number, count: number, to: number] | [number, number, number, string[]];
type Row =
  number | [lane: number, msOrPatch: unknown, down?: number, steps?: number, runs?: number];

const [DECK, RUN, RUN_SCORE] = [104, 13, 100];

export class Changes {
  private board: Board | null = null;
  private lanes: PlayerProgress[] = [];
  private tournament: TournamentState | null = null;
  private edition = 0;

  /** Throws if a change does not fit what came before it. The way back is a new `welcome`. */
  whole(message: Incoming): Notice {
    switch (message.type) {
      case "ack":
        return this.ack(message);
      case "progress":
        return this.progress(message);
      case "tournament":
        return { type: "tournament", tournament: this.patchTournament(message) };
      case "welcome":
        this.lanes = [...message.progress];
        this.tournament = message.tournament;
        this.edition = message.edition;
        break;
      case "race_started":
        this.lanes = message.players.map((id) => ({ ...message.opening, id }));
        break;
    }
    if ("board" in message && message.type !== "board") this.board = message.board;
    return message;
  }

  private ack({ type, seq, do: steps, ...changed }: AckSteps): Ack {
    const before = fitting(this.board?.moves === seq - 1 && this.board);
    const columns = [...before.columns];
    const column = (index: number): Column => fitting(columns[index]);
    let from = -1;
    for (const step of steps as Step[]) {
      if (typeof step === "string") {
        columns[from] = { index: from, down: column(from).down - 1, up: [step] };
      } else if (step.length === 3) {
        const [, count, to] = step;
        from = step[0];
        columns[to] = { ...column(to), up: [...column(to).up, ...column(from).up.slice(-count)] };
        columns[from] = { ...column(from), up: column(from).up.slice(0, -count) };
      } else {
        const [index, down, keep, cards] = step;
        columns[index] = { index, down, up: [...column(index).up.slice(0, keep), ...cards] };
      }
    }
    const [stock, completed] = [
      changed.stock ?? before.stock,
      changed.completed ?? before.completed,
    ];
    const runs = completed.length;
    fitting(columns.reduce((n, { down, up }) => n + down + up.length, stock + RUN * runs) === DECK);
    const score = before.score - 1 + RUN_SCORE * (runs - before.runs);
    const can_undo = changed.can_undo ?? before.can_undo;
    this.board = { columns, stock, runs, moves: seq, score, completed, can_undo };
    return { type, seq, board: this.board };
  }

  private progress({ type, do: rows, sum }: ProgressRows): Progress {
    const before = [...this.lanes];
    for (const row of rows as Row[]) {
      const lane = typeof row === "number" ? row : row[0];
      fitting(lane <= this.lanes.length);
      this.lanes[lane] = after(this.lanes[lane], row);
    }
    const total = this.lanes.reduce((n, { moves, down }) => n + moves + down, 0);
    fitting(sum === undefined || sum === total % 128);
    return { type, players: this.lanes.filter((now, lane) => now !== before[lane]) };
  }

  private patchTournament({ since, edition, patch }: TournamentPatch): TournamentState | null {
    fitting(since === this.edition);
    this.edition = edition;
    this.tournament = patched(this.tournament, patch) as TournamentState | null;
    return this.tournament;
  }
}

function after(counters: PlayerProgress | undefined, row: Row): PlayerProgress {
  if (typeof row !== "number" && typeof row[1] !== "number") {
    return patched(counters, row[1]) as PlayerProgress;
  }
  const old = fitting(counters);
  const acted = { ...old, moves: old.moves + 1, score: old.score - 1 };
  if (typeof row === "number") return acted;
  const [, , down = old.down - 1, steps = -1, runs = old.runs] = row;
  const ms = row[1] as number;
  const best = { runs, down, ms: old.best.ms + ms };
  return {
    ...acted,
    runs,
    down,
    best,
    score: acted.score + RUN_SCORE * (runs - old.runs),
    splits: [...old.splits, ...Array(Math.max(0, runs - old.splits.length)).fill(best.ms)],
    rank: old.rank + ms + steps * 2 ** 36,
  };
}

function patched(old: unknown, patch: unknown): unknown {
  if (Array.isArray(patch)) return patch[0];
  if (patch === null || typeof patch !== "object") return patch;
  fitting(typeof old === "object" && old);
  let edits = patch as Record<string, unknown>;
  let value: object = { ...(old as object) };
  if (Array.isArray(old)) {
    const { order, ...items } = edits;
    value = order ? (order as (number | null)[]).map((at) => old[at ?? -1]) : [...old];
    edits = items;
  }
  for (const [key, edit] of Object.entries(edits)) {
    Reflect.set(value, key, patched(Reflect.get(value, key), edit));
  }
  return value;
}

function fitting<T>(value: T | null | undefined | false): T {
  if (!value) throw new Error("A change does not fit what came before it.");
  return value;
}
