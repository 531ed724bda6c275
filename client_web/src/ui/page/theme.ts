import { computed, signal } from "@preact/signals";
import { preference } from "../storage";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemDark = signal(system.matches);
system.onchange = () => {
  systemDark.value = system.matches;
};

const chosen = preference<"light" | "dark" | "system">("theme", "system");

export const dark = computed(() =>
  chosen.value === "system" ? systemDark.value : chosen.value === "dark",
);

/** Switching back to what the system shows means following the system again. */
export function switchTheme(): void {
  const other = dark.value ? "light" : "dark";
  chosen.value = dark.value === systemDark.value ? other : "system";
}

dark.subscribe((isDark) => {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
});
