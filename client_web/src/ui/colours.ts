/** Each player's colour. The palette is `--player-1` to `--player-8` in tokens.css. */

export const COLOURS = 8;
/** In a field with more players than colours, so many leaders have one. */
const LEADERS = 6;
/** Dealt last, since it is close to having none. */
const GREY = 6;

type Players = readonly { readonly id: string; readonly place?: number }[];

export type Tint = { "--player": string };
/** Who has which colour. */
export type Palette = ReadonlyMap<string, number>;

/** For all who have no colour of their own. */
export const PLAIN: Tint = { "--player": "var(--muted)" };

const palettes = new WeakMap<Players, Palette>();

function favourite(id: string): number {
  return [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 0) % COLOURS;
}

/**
 * Deals the colours to one group of ids after another, while they last. Each keeps the one that it
 * had `before`, or takes the one that it points at, or the next that is free. Neither the order in
 * a group nor a later group changes anyone's colour.
 */
export function palette(groups: Iterable<string>[], before: Palette = new Map()): Palette {
  const ids = new Set(groups.flatMap((group) => [...group].sort()));
  const colours = new Map([...before].filter(([id]) => ids.has(id)));
  const taken = new Set(colours.values());
  for (const id of ids) {
    if (colours.has(id) || taken.size === COLOURS) continue;
    let colour = favourite(id);
    const spare = taken.size < COLOURS - 1 ? GREY : -1;
    while (taken.has(colour) || colour === spare) colour = (colour + 1) % COLOURS;
    taken.add(colour);
    colours.set(id, colour);
  }
  return colours;
}

export function tintFrom(colours: Palette, id: string): Tint {
  const colour = colours.get(id);
  return colour === undefined ? PLAIN : { "--player": `var(--player-${colour + 1})` };
}

/** Those of a field who have a colour: everyone, or else its leaders. */
export function coloured(players: Players): string[] {
  const ids = [...players].sort((a, b) => (a.place ?? 0) - (b.place ?? 0)).map(({ id }) => id);
  return ids.length > COLOURS ? ids.slice(0, LEADERS) : ids;
}

/** A style that sets `--player` to the colour of one of a race's players. */
export function tint(id: string, players: Players): Tint {
  const known = palettes.get(players) ?? palette([coloured(players)]);
  palettes.set(players, known);
  return tintFrom(known, id);
}
