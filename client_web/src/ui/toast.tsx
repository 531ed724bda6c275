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

/** A popover is the only thing that shows above a modal dialog. Older browsers do without. */
function raise(element: HTMLElement | null): void {
  element?.showPopover?.();
}

export function Toast() {
  return (
    <div class="on-felt" role="status">
      {message.value && (
        <p key={message.value} ref={raise} class="toast" popover="manual">
          {message.value}
        </p>
      )}
    </div>
  );
}
