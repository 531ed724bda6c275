/** A card is its two-letter name, such as "TS", as on the wire. */

import { select, t } from "@lingui/core/macro";
import { RANKS, RUN_LENGTH } from "./deck";

export { RANKS, RUN_LENGTH };

/** A card that has been turned or dealt here, but that the server has not named yet. */
export const UNKNOWN = "??";

const RANK_NAMES: Record<string, string> = {
  A: t`ace`,
  T: "10",
  J: t`jack`,
  Q: t`queen`,
  K: t`king`,
};

/** From 1 for an ace to 13 for a king. An unknown card's is NaN, so it fits with nothing. */
export const rank = (card: string): number => RANKS.indexOf(card.charAt(0)) + 1 || Number.NaN;

export const suit = (card: string): string => card.charAt(1);

/** Whether `card`, lying on `under`, continues it in suit. */
export const continues = (card: string, under: string | undefined): boolean =>
  under !== undefined && rank(under) === rank(card) + 1 && suit(under) === suit(card);

export const rankName = (letter: string): string => RANK_NAMES[letter] ?? letter;

export function cardName(card: string): string {
  if (card === UNKNOWN) return t`unseen card`;
  const [rank, letter] = [rankName(card.charAt(0)), suit(card)];
  return select(letter, {
    S: `${rank} of spades`,
    H: `${rank} of hearts`,
    D: `${rank} of diamonds`,
    other: `${rank} of clubs`,
  });
}
