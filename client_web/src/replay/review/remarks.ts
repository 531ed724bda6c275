/** What a player could have seen. Nothing here is given a hidden card. */

import { continues, RANKS, suit } from "../../game/cards";
import {
  advance,
  faceDown,
  faceUp,
  isStranded,
  legalMoves,
  type Move,
  suited,
} from "../../game/rules";
import type { Board } from "../../protocol";
import type { Stop } from "./path";

const MOST_REMARKS = 3;
/** How many moves ahead a player may fairly be asked to look. */
const FORESIGHT = 3;

export interface Remark {
  readonly kind: "run" | "turn" | "suit";
  readonly stop: Stop;
  /** The moves that were there to be made. */
  readonly better: readonly Move[];
  /** Any run counts for more than any card to turn, and that for more than any group's suit. */
  readonly weight: number;
}

const lowestCard = (board: Board, { from, count }: Move) => faceUp(board, from).at(-count) ?? "";
const inSuit = (board: Board, move: Move) =>
  continues(lowestCard(board, move), faceUp(board, move.to).at(-1));

const best = (remarks: Remark[]): Remark[] => remarks.sort((a, b) => b.weight - a.weight);

/** Whether a move breaks a suited group without making a longer one. */
function shortens(board: Board, move: Move): boolean {
  const made = move.count + (inSuit(board, move) ? suited(faceUp(board, move.to)) : 0);
  const broken = suited(faceUp(board, move.from));
  return move.count < broken && made <= broken;
}

/** The shortest way to a wanted board that shortens no suited group and fills no empty column. */
function wayTo(start: Board, most: number, wanted: (board: Board) => boolean): Move[] | null {
  let ways = [{ board: start, moves: [] as Move[] }];
  for (let length = 1; length <= most; length++) {
    ways = ways.flatMap(({ board, moves }) =>
      legalMoves(board)
        .filter((move) => faceUp(start, move.to).length > 0 && !shortens(board, move))
        .map((move) => ({ board: advance(board, move), moves: [...moves, move] })),
    );
    const way = ways.find(({ board }) => wanted(board));
    if (way) return way.moves;
  }
  return null;
}

/** Whether all thirteen cards of some suit are face up. It is rare, and saves a search. */
function showsARun({ columns }: Board): boolean {
  const shown = new Set(columns.flatMap(({ up }) => up));
  return [..."SHDC"].some((suit) => [...RANKS].every((rank) => shown.has(rank + suit)));
}

/** The last chance of a run, if none was completed between then and the next deal or the end. */
function runLeft(stretch: readonly Stop[]): Remark[] {
  const runs = stretch.at(-1)?.board.runs ?? 0;
  for (const stop of stretch.filter(({ board, next }) => next && board.runs === runs).reverse()) {
    if (!showsARun(stop.board)) continue;
    // Late in a game, a run can take away the cards that a deal needs.
    const completed = (board: Board) => board.runs > runs && !isStranded(board);
    const better = wayTo(stop.board, stop.next?.type === "deal" ? FORESIGHT : 1, completed);
    if (better) return [{ kind: "run", stop, better, weight: 200 - better.length }];
  }
  return [];
}

/** A deal that was made while a card could still be turned. */
function cardLeft(stop: Stop | undefined): Remark[] {
  if (stop?.next?.type !== "deal") return [];
  const better = wayTo(stop.board, FORESIGHT, (board) => faceDown(board) < faceDown(stop.board));
  return better ? [{ kind: "turn", stop, better, weight: 100 - better.length }] : [];
}

/**
 * A group that went off suit and stayed there, when it could have gone in suit. A card that is
 * parked and moved on, or a place that is kept for another card of its suit, is good play.
 */
function suitLeft(stop: Stop, later: readonly Stop[]): Remark[] {
  const { board, next } = stop;
  if (next?.type !== "move" || faceUp(board, next.to).length === 0 || inSuit(board, next))
    return [];
  const card = lowestCard(board, next);
  const lying = (column: number, { board: then }: Stop) => {
    const same = then.columns[column]?.down === board.columns[column]?.down;
    return same ? faceUp(then, column).slice(faceUp(board, column).length - 1) : [];
  };
  if (!later.every((then) => lying(next.to, then)[1] === card)) return [];
  const chances = legalMoves(board).flatMap((better) => {
    const { from, count, to } = better;
    if (from !== next.from || count !== next.count || !inSuit(board, better)) return [];
    const putToUse = later.some((then) => {
      const [place, taker] = lying(to, then);
      return place !== faceUp(board, to).at(-1) || suit(taker ?? "") === suit(card);
    });
    const weight = count + suited(faceUp(board, to));
    return putToUse ? [] : { kind: "suit" as const, stop, better: [better], weight };
  });
  return best(chances).slice(0, 1);
}

/** The path, cut after each deal. */
function stretches(path: readonly Stop[]): Stop[][] {
  const all: Stop[][] = [[]];
  for (const stop of path) {
    all.at(-1)?.push(stop);
    if (stop.next?.type === "deal") all.push([]);
  }
  return all;
}

export const everyRemark = (path: readonly Stop[]): Remark[] =>
  stretches(path).flatMap((stretch) => [
    ...runLeft(stretch),
    ...cardLeft(stretch.at(-1)),
    ...stretch.flatMap((stop, n) => suitLeft(stop, stretch.slice(n + 1))),
  ]);

/** The few that mattered most, in the order of the game. */
export const remarksOn = (path: readonly Stop[]): Remark[] =>
  best(everyRemark(path))
    .slice(0, MOST_REMARKS)
    .sort((a, b) => a.stop.made - b.stop.made);
