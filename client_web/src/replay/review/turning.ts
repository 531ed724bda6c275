/**
 * Finds the last position of a game from which the solver can win. Any position before one that
 * can be won can be won too, so halving will do; and whatever was undone came before the player's
 * return, so only their path matters.
 */

import type { Action } from "../../game/rules";
import type { Ask } from "../../solver/remote";
import type { Stop } from "./path";

/** Shares of the full effort. A search that fails costs all of its own, so cheap ones get near. */
const SHARE = { known: 0, halving: 0.08, afterADeal: 0.25, full: 1 };

export interface LastWin {
  readonly stop: Stop;
  readonly line: readonly Action[];
  /** Whether the next position is surely lost. Only then was this the turning point. */
  readonly proven: boolean;
}

/** Null if no win was found from anywhere on the path. */
export async function findLastWin(
  path: readonly Stop[],
  ask: Ask,
  effort: number,
): Promise<LastWin | null> {
  const end = path.length - 1;
  let won = -1;
  let line: readonly Action[] | null = null;
  let lost = path.length;

  async function wins(index: number, share: number): Promise<boolean> {
    if (index <= won || index >= lost) return index <= won;
    const verdict = await ask((path[index] as Stop).board, share * effort);
    if (verdict.line) [won, line] = [index, verdict.line];
    if (verdict.proven) lost = index;
    return verdict.line !== null;
  }

  // From the end: a late position is often won where an earlier one was too hard, and halving
  // would have trusted that failure.
  for (let index = end; index > won; index--) await wins(index, SHARE.known);
  await wins(end, SHARE.full);
  for (let index = end - 1; index > won; index--) {
    if (path[index - 1]?.next?.type === "deal") await wins(index, SHARE.afterADeal);
  }
  do {
    for (let failed = lost; won + 1 < failed; ) {
      const middle = Math.ceil((won + failed) / 2);
      if (!(await wins(middle, SHARE.halving))) failed = middle;
    }
  } while (await wins(won + 1, SHARE.full));
  return line && { stop: path[won] as Stop, line, proven: won < end && won + 1 === lost };
}
