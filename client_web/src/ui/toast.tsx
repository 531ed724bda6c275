import { signal } from "@preact/signals";
import "./toast.css";

const SHOWN_MS = 4500;
const message = signal("");
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a sentence for a moment, in place of the last one. */
export function toast(text: string): void {
  message.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    message.value = "";
  }, SHOWN_MS);
}

export function Toast() {
  return (
    <div class="toast on-felt" role="status">
      {message.value && <p key={message.value}>{message.value}</p>}
    </div>
  );
}
