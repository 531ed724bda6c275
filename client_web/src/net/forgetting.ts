/** When a browser stops being a player, nothing of theirs may stay in it: in any tab, or behind Back. */

import { clear, save } from "../ui/storage";

/** Forgets seats, keys and settings, and sends the other tabs home. */
export function forgetPlayer(): void {
  save("leaving", true); // Clearing what is empty already would tell no other tab.
  clear("localStorage");
  clear("sessionStorage");
}

/** Loading afresh drops what is in memory too. */
export function startAfresh(): void {
  forgetPlayer();
  location.replace("/");
}

export function leaveWhenForgotten(): void {
  addEventListener("storage", ({ key }) => {
    if (key !== null) return;
    clear("sessionStorage");
    location.replace("/");
  });
  // A page in the back/forward cache hears nothing, so it must not come back as it was.
  addEventListener("pagehide", ({ persisted }) => persisted && document.body.replaceChildren());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
