/** A card is its two-letter name, such as "TS", as on the wire. */

export const RANKS = "A23456789TJQK";
export const RUN_LENGTH = RANKS.length;

/** A card that has been turned or dealt here, but that the server has not named yet. */
export const UNKNOWN = "??";

const RANK_NAMES: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES: Record<string, string> = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/** From 1 for an ace to 13 for a king. An unknown card's is NaN, so it fits with nothing. */
export const rank = (card: string): number => RANKS.indexOf(card.charAt(0)) + 1 || Number.NaN;

export const suit = (card: string): string => card.charAt(1);

/** Whether `card`, lying on `under`, continues it in suit. */
export const continues = (card: string, under: string | undefined): boolean =>
  under !== undefined && rank(under) === rank(card) + 1 && suit(under) === suit(card);

export const rankName = (letter: string): string => RANK_NAMES[letter] ?? letter;

export const cardName = (card: string): string =>
  card === UNKNOWN ? "unseen card" : `${rankName(card.charAt(0))} of ${SUIT_NAMES[suit(card)]}`;
