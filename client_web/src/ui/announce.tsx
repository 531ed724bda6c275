import { signal } from "@preact/signals";

const lines = signal<{ id: number; text: string }[]>([]);
let lastId = 0;

/** Says something to a screen reader. Each line is a new node, so a repeat is spoken too. */
export function announce(text: string): void {
  lines.value = [...lines.peek().slice(-4), { id: ++lastId, text }];
}

export function Announcer() {
  return (
    <div class="sr-only" id="announcer" aria-live="polite">
      {lines.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
