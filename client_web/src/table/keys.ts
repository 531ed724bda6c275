/** The keyboard. Keys work wherever the focus is, except in a field or a dialog. */

import { COLUMNS, faceUp, suited } from "../game/rules";
import type { Hand } from "./hand";
import { muted } from "./options";

/** For the sheet of keys: the keys, apart at the spaces, and what they do. */
export const KEYS = [
  [
    "1 … 9 0",
    "Pick up from that column; then put down on one. The same key twice finds the best place.",
  ],
  ["← →", "Go to the next column"],
  ["↑ ↓", "Take more or fewer cards"],
  ["Enter", "Send to the best place"],
  ["Space", "Pick up, or put down"],
  ["Esc", "Put back"],
  ["D", "Deal"],
  ["U Z", "Undo"],
  ["H", "Hint"],
  ["M", "Sound on or off"],
  ["?", "This sheet"],
] as const;

export interface Commands {
  /** Move the focus to the card under the cursor. */
  focusCursor(): void;
  hint(): void;
  showKeys(): void;
}

export function onKey(event: KeyboardEvent, hand: Hand, commands: Commands): void {
  const target = event.target as HTMLElement;
  const board = hand.play.board.value;
  if (!board || event.altKey || target.closest("input, textarea, select, dialog")) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && (key !== "z" || event.shiftKey)) return;

  const { from, count } = hand.cursor.value;
  const go = (column: number, cards: number) => {
    const index = (column + COLUMNS) % COLUMNS;
    const up = faceUp(board, index);
    const group = { from: index, count: Math.max(1, Math.min(cards, up.length)) };
    hand.cursor.value = group;
    hand.fanned.value = group.count > 1 ? index : null;
    if (hand.picked.value?.from === index && column === from && group.count <= suited(up))
      hand.pick(group);
    commands.focusCursor();
  };
  // By position too, for layouts whose top row needs Shift to give digits.
  const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(event.shiftKey ? "" : event.code)?.[1];
  const onCard = target.matches(".spot");

  if (key === "arrowleft") go(from - 1, 1);
  else if (key === "arrowright") go(from + 1, 1);
  else if (key === "arrowup") go(from, count + 1);
  else if (key === "arrowdown") go(from, count - 1);
  else if (key === "u" || key === "z") hand.act({ type: "undo" });
  else if (event.repeat) {
    if (!onCard || key === "tab") return;
  } else if (digit) {
    hand.choose((Number(digit) + COLUMNS - 1) % COLUMNS);
    commands.focusCursor();
  } else if (key === " " && onCard) {
    if (hand.picked.value) hand.drop(from);
    else hand.pick({ from, count: Math.min(count, Math.max(1, faceUp(board, from).length)) });
  } else if (key === "escape") hand.clear();
  else if (key === "d") hand.deal(event.timeStamp);
  else if (key === "h") commands.hint();
  else if (key === "m") muted.value = !muted.value;
  else if (key === "?") commands.showKeys();
  else return;
  event.preventDefault();
}
