/**
 * Finds the last position of a game from which the solver can win. Any position before one that
 * can be won can be won too, so halving will do; and whatever was undone came before the player's
 * return, so only their path matters.
 */

import type { Action } from "../../game/rules";
import type { Ask } from "../../solver/remote";
import type { Stop } from "./path";

/** A search that fails costs its whole effort, so cheap ones get near and dear ones go on. */
const EFFORT = { cheap: 40_000, dear: 100_000 };
/** The most positions that all the searches look at. */
export const TURNING_EFFORT = 300_000;

export interface Turning {
  readonly stop: Stop;
  readonly line: readonly Action[];
  /** Whether the search from the next position was exhaustive. */
  readonly proven: boolean;
}

/** `first` wins from the path's first stop. `scale` multiplies every effort. */
export async function findTurning(
  path: readonly Stop[],
  first: readonly Action[],
  ask: Ask,
  scale: number,
): Promise<Turning> {
  let [won, line] = [0, first];
  let hopeless = path.length;
  let budget = TURNING_EFFORT * scale;
  let failed = hopeless;

  async function tryFrom(index: number, effort: number): Promise<boolean> {
    const verdict = await ask((path[index] as Stop).board, Math.min(effort * scale, budget));
    budget -= verdict.work;
    if (verdict.line) [won, line] = [index, verdict.line];
    else failed = index;
    if (verdict.exhaustive) hopeless = index;
    return verdict.line !== null;
  }

  async function closeIn(effort: number, firstStride: number): Promise<void> {
    for (let stride = firstStride; won + 1 < failed; ) {
      if (await tryFrom(Math.min(won + stride, Math.ceil((won + failed) / 2)), effort)) stride *= 2;
    }
  }

  // The deals come first, from the last: a late position is often won where an earlier one was
  // too hard, and halving would have trusted that failure.
  for (let index = path.length - 1; index > won; index--) {
    if (path[index - 1]?.next?.type === "deal") await tryFrom(index, EFFORT.cheap);
  }
  await closeIn(EFFORT.cheap, path.length);
  failed = hopeless;
  await closeIn(EFFORT.dear, 1);
  return { stop: path[won] as Stop, line, proven: won + 1 === hopeless && hopeless < path.length };
}
