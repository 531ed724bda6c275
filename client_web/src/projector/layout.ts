/** How a list is laid out on a screen that nobody scrolls. */

const PAGE_MS = 8000;

export interface Page<T> {
  items: readonly T[];
  columns: number;
  rows: number;
  /** From 1. */
  number: number;
  count: number;
}

export interface Space {
  /** The most that stay legible from the back of a room at 1280×720. */
  columns: number;
  rows: number;
  /** Whether the first column holds the leaders, and stays while the others turn. */
  ranked?: boolean;
  /** Whether width is worth more than large type, so that there are as few columns as can be. */
  long?: boolean;
}

/** The page that is up at this instant. Every screen in the room turns together. */
export function pageOf<T>(items: readonly T[], space: Space, now: number): Page<T> {
  const fit = space.columns * space.rows;
  if (items.length <= fit) {
    // Another column comes before the last has run to the foot, while the type is still large.
    const shares = space.long ? [0.85] : [0.5, 1.5, 2.7];
    const comfortable = shares.filter((share) => items.length > share * space.rows);
    const needed = Math.ceil(items.length / space.rows);
    const columns = Math.min(space.columns, Math.max(needed, comfortable.length + 1));
    return { items, columns, rows: Math.ceil(items.length / columns), number: 1, count: 1 };
  }
  const staying = space.ranked ? space.rows : 0;
  const turning = fit - staying;
  const count = Math.ceil((items.length - staying) / turning);
  const page = Math.floor(now / PAGE_MS) % count;
  const from = staying + page * turning;
  const shown = [...items.slice(0, staying), ...items.slice(from, from + turning)];
  return { items: shown, columns: space.columns, rows: space.rows, number: page + 1, count };
}
