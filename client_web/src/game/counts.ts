/** The game's own things, counted in words. */

import { plural, t } from "@lingui/core/macro";

export const suitCount = (suits: number) => plural(suits, { one: "# suit", other: "# suits" });
export const runCount = (runs: number) => plural(runs, { one: "# run", other: "# runs" });
export const cardCount = (cards: number) => plural(cards, { one: "# card", other: "# cards" });
export const moveCount = (moves: number) => plural(moves, { one: "# move", other: "# moves" });
export const hintCount = (hints: number) => plural(hints, { one: "# hint", other: "# hints" });
export const faceDownCount = (down: number) => t`${down} face down`;
