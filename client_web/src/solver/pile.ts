/** A column with every card known. Equal piles are one object, so each is weighed only once. */

import { RANKS, RUN_LENGTH } from "../game/deck";

/** Sixteen times the suit's number, plus the rank: a card continues the one that is 1 higher. */
export type Card = number;

export const encode = (card: string): Card =>
  16 * "SHDC".indexOf(card.charAt(1)) + RANKS.indexOf(card.charAt(0)) + 1;
export const rankOf = (card: Card): number => card & 15;

/** What stands between a pile and a win, card by card. Tuned on the seeds `tune-0` to `tune-59`. */
const COST = {
  onFaceDown: 6,
  offSuit: 17,
  outOfOrder: 20,
  takesAColumn: 24,
  /** A king has nowhere better to be. */
  kingOnACard: 17,
  kingTakesAColumn: 16,
  /** From a suited group's fourth card on, so that one long group beats two short ones. */
  inLongGroup: -2,
};

function mix(hash: number, salt: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15) ^ salt, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) + 0x9e3779b9) | 0;
}

export class Pile {
  /** The top card, or 0 for none. */
  readonly card: Card = 0;
  /** What taking the top card leaves, with the next card turned up. */
  readonly under: Pile = this;
  /** How many of the top cards can move together. */
  readonly suited: number = 0;
  readonly cost: number = 0;
  /** Two halves of a fingerprint of the cards. */
  readonly low: number = 0;
  readonly high: number = 0;
  /** The piles that are one card higher, as a linked list: there are seldom more than a few. */
  private child: Pile | null = null;
  private sibling: Pile | null = null;

  /** An empty column, or else `card` on `under`, whose own top card may be face down. */
  constructor(under?: Pile, card: Card = 0, onFaceDown = false) {
    if (!under) return;
    this.card = card;
    this.under = under;
    this.suited = !onFaceDown && under.card === card + 1 ? under.suited + 1 : 1;
    this.cost =
      under.cost +
      (this.suited > 3 ? COST.inLongGroup : linkCost(under.card, card)) +
      (onFaceDown ? COST.onFaceDown : 0);
    const salt = onFaceDown ? card + 64 : card;
    this.low = mix(under.low + under.high, salt);
    this.high = mix(under.high ^ 0x2545f491, Math.imul(salt, 0x27d4eb2f));
  }

  /** With one more card, face up. A run that it completes stays: see `cleared`. */
  with(card: Card): Pile {
    let pile = this.child;
    while (pile && pile.card !== card) pile = pile.sibling;
    if (pile) return pile;
    pile = new Pile(this, card);
    pile.sibling = this.child;
    this.child = pile;
    return pile;
  }

  /** With `count` cards that descend in suit from `first`. */
  withGroup(first: Card, count: number): Pile {
    let pile = this.with(first);
    for (let n = 1; n < count; n++) pile = pile.with(first - n);
    return pile;
  }

  /** Without the top cards that can move together. */
  underGroup(): Pile {
    let pile = this.under;
    for (let n = 1; n < this.suited; n++) pile = pile.under;
    return pile;
  }

  /** Without its complete run, if it has one. */
  cleared(): Pile {
    return this.suited < RUN_LENGTH ? this : this.underGroup();
  }
}

function linkCost(under: Card, card: Card): number {
  if (rankOf(card) === RUN_LENGTH) return under ? COST.kingOnACard : COST.kingTakesAColumn;
  if (!under) return COST.takesAColumn;
  if (under === card + 1) return 0;
  return rankOf(under) === rankOf(card) + 1 ? COST.offSuit : COST.outOfOrder;
}
