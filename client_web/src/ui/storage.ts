import { type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

const PREFIX = "spider-race:";
/** Stands in while the browser refuses storage, so that keys last at least until a reload. */
const unsaved = new Map<string, unknown>();
const resets: (() => void)[] = [];

export function load<T>(key: string, fallback: T, area: Area = "localStorage"): T {
  if (unsaved.has(area + key)) return (unsaved.get(area + key) ?? fallback) as T;
  try {
    const value: unknown = JSON.parse(globalThis[area].getItem(PREFIX + key) ?? "null");
    const fits = value !== null && (fallback === null || typeof value === typeof fallback);
    return fits ? (value as T) : fallback;
  } catch {
    return fallback;
  }
}

/** Saving `undefined` removes the key. */
export function save(key: string, value: unknown, area: Area = "localStorage"): void {
  try {
    if (value === undefined) globalThis[area].removeItem(PREFIX + key);
    else globalThis[area].setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(area + key);
  } catch {
    unsaved.set(area + key, value);
  }
}

export function clear(area: Area): void {
  for (const reset of resets) reset();
  unsaved.clear();
  try {
    globalThis[area].clear();
  } catch {
    // Then nothing was stored.
  }
}

/** A signal whose changes are remembered on this device. */
export function preference<T>(key: string, fallback: T): Signal<T> {
  const stored = signal(load(key, fallback));
  let last = stored.peek();
  stored.subscribe((value) => {
    if (value !== last) save(key, value);
    last = value;
  });
  resets.push(() => (stored.value = fallback));
  return stored;
}
