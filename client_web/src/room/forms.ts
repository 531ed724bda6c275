/** The dialog in which someone is typing. It lies above the screens, so a race cannot close it. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

type Draw = (onClose: () => void) => ComponentChildren;

const opened = signal<Draw | null>(null);

export function openForm(draw: Draw): void {
  opened.value = draw;
}

function close(): void {
  opened.value = null;
}

export function OpenForm() {
  useEffect(() => close, []);
  return opened.value?.(close);
}
