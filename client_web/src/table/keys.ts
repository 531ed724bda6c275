/** The keyboard. Keys work wherever the focus is, except in a field or a dialog. */

import { t } from "@lingui/core/macro";
import { COLUMNS, faceUp, suited } from "../game/rules";
import type { Board } from "../protocol";
import type { Hand } from "./hand";
import { moveOn, restart } from "./leaving";
import { muted } from "./options";

/** For the sheet of keys: the keys, apart at the spaces, and what they do. */
export const KEYS = [
  [
    "1 … 9 0",
    t`Pick up from that column; then put down on one. The same key twice finds the best place.`,
  ],
  ["← →", t`Go to the next column`],
  ["↑ ↓", t`Take more or fewer cards`],
  [t({ message: "Enter", context: "key" }), t`Send to the best place`],
  [t({ message: "Space", context: "key" }), t`Pick up, or put down`],
  [t({ message: "Esc", context: "key" }), t`Put back`],
  ["D", t({ message: "Deal", context: "verb" })],
  ["U Z", t`Undo`],
  ["R", t`Restart`],
  ["N", t`Next deal, in a rush`],
  ["H", t`Hint`],
  ["M", t`Sound on or off`],
  ["?", t`This sheet`],
] as const;

interface Commands {
  dismiss(): void;
  hint(): void;
  showKeys(): void;
}

const ARROWS: Record<string, readonly [columns: number, cards: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, 1],
  arrowdown: [0, -1],
};

export function onKey(event: KeyboardEvent, hand: Hand, commands: Commands): void {
  const target = event.target as HTMLElement;
  const board = hand.play.board.value;
  if (!board || event.altKey || target.closest("input, textarea, select")) return;
  // Not by the event's target: a dialog loses the focus when the button that had it is removed.
  if (document.querySelector("dialog[open]")) return;
  // A layout without Latin letters goes by the key's position.
  const foreign = /^(?![a-z])\p{L}$/iu.test(event.key) && /^Key(\w)$/.exec(event.code)?.[1];
  const key = (foreign || event.key).toLowerCase();
  if ((event.ctrlKey || event.metaKey) && (key !== "z" || event.shiftKey)) return;

  const onCard = target.matches(".spot");
  const arrow = ARROWS[key];
  // By position too, for layouts whose top row needs Shift to give digits.
  const digit = /^\d$/.test(key) ? key : !event.shiftKey && /^Digit(\d)$/.exec(event.code)?.[1];

  // Up and down belong to whatever else has the focus, which may be a list that scrolls.
  if (arrow && (onCard || arrow[0] !== 0 || target === document.body)) step(hand, board, ...arrow);
  else if (event.repeat) {
    // Enter, held down, would play card after card.
    if (key !== "enter" && key !== " ") return;
  } else if (digit) hand.choose((Number(digit) + COLUMNS - 1) % COLUMNS);
  else if (key === " " && onCard && hand.picked.value) hand.drop(hand.cursor.value.from);
  else if (key === " " && onCard) hand.pick(hand.cursor.value);
  else if (key === "escape") commands.dismiss();
  else if (key === "u" || key === "z") hand.act({ type: "undo" });
  else if (key === "d") hand.deal(event.timeStamp);
  else if (key === "r") restart(hand);
  else if (key === "n" && hand.play.settings.value.rush) moveOn(hand);
  else if (key === "h") commands.hint();
  else if (key === "m") muted.value = !muted.value;
  else if (key === "?") commands.showKeys();
  else return;
  event.preventDefault();
}

/** Move the cursor. Up and down in the column that was picked from change what is picked. */
function step(hand: Hand, board: Board, columns: number, cards: number): void {
  const from = (hand.cursor.value.from + columns + COLUMNS) % COLUMNS;
  const up = faceUp(board, from);
  const count = cards ? Math.max(1, Math.min(hand.cursor.value.count + cards, up.length)) : 1;
  hand.point({ from, count });
  if (count > 1) hand.fan(from);
  else hand.fanned.value = null;
  if (cards && hand.picked.value?.from === from && count <= suited(up)) hand.pick({ from, count });
}
