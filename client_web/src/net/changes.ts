/** The server sends changes. These give what each leads to, or throw `Drifted`. */

import type {
  AckSteps,
  Board,
  Column,
  PlayerProgress,
  ProgressRows,
  TournamentPatch,
  TournamentState,
} from "../protocol";

/** A change does not fit what the page holds. The way back is a new `welcome`. */
export class Drifted extends Error {}

type Step = string | [from: number, count: number, to: number] | [number, number, number, string[]];
type Row =
  number | [lane: number, msOrPatch: unknown, down?: number, steps?: number, runs?: number];

const [DECK, RUN, RUN_SCORE] = [104, 13, 100];

export const boardAfter = orDrifted(stepped);
/** The counters of the racers whose lanes have changed. */
export const lanesChanged = orDrifted(advanced);
export const tournamentAfter = orDrifted(edited);

/** A change that cannot be read leaves the page behind the server, as one that does not fit does. */
function orDrifted<Args extends unknown[], T>(follow: (...args: Args) => T) {
  return (...args: Args): T => {
    try {
      return follow(...args);
    } catch {
      throw new Drifted();
    }
  };
}

function stepped(board: Board | undefined, { seq, do: steps, ...changed }: AckSteps): Board {
  const before = fitting(board?.moves === seq - 1 && board);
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
  const [stock, completed] = [changed.stock ?? before.stock, changed.completed ?? before.completed];
  const runs = completed.length;
  fitting(columns.reduce((n, { down, up }) => n + down + up.length, stock + RUN * runs) === DECK);
  const score = before.score - 1 + RUN_SCORE * (runs - before.runs);
  const can_undo = changed.can_undo ?? before.can_undo;
  return { columns, stock, runs, moves: seq, score, completed, can_undo };
}

function advanced(
  before: readonly PlayerProgress[],
  { do: rows, sum }: ProgressRows,
): PlayerProgress[] {
  const lanes = [...before];
  for (const row of rows as Row[]) {
    const lane = typeof row === "number" ? row : row[0];
    fitting(lane <= lanes.length);
    lanes[lane] = after(lanes[lane], row);
  }
  const total = lanes.reduce((n, { moves, down }) => n + moves + down, 0);
  fitting(sum === undefined || sum === total % 128);
  return lanes.filter((now, lane) => now !== before[lane]);
}

function edited(
  before: TournamentState | null,
  edition: number,
  { since, patch }: TournamentPatch,
): TournamentState | null {
  fitting(since === edition);
  return patched(before, patch) as TournamentState | null;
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
  if (!value) throw new Drifted();
  return value;
}
