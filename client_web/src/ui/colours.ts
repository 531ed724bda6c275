/** Each player's colour. The palette is `--player-1` to `--player-8` in tokens.css. */

const COLOURS = 8;

type Players = readonly { readonly id: string }[];

export type Tint = { "--player": string };

const palettes = new WeakMap<Players, (id: string) => Tint>();

function favourite(id: string): number {
  return [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 0) % COLOURS;
}

/**
 * Deals the colours to one group of ids after another. Each takes the colour that it points at, or
 * the next that is free. Neither the order in a group nor a later group changes anyone's colour.
 */
export function palette(...groups: Iterable<string>[]): (id: string) => Tint {
  const colours = new Map<string, number>();
  const taken = new Set<number>();
  for (const id of new Set(groups.flatMap((ids) => [...ids].sort()))) {
    let colour = favourite(id);
    while (taken.size < COLOURS && taken.has(colour)) colour = (colour + 1) % COLOURS;
    taken.add(colour);
    colours.set(id, colour);
  }
  return (id) => ({ "--player": `var(--player-${(colours.get(id) ?? favourite(id)) + 1})` });
}

/** A style that sets `--player` to the colour of one of a race's players. */
export function tint(id: string, players: Players): Tint {
  const known = palettes.get(players) ?? palette(players.map(({ id }) => id));
  palettes.set(players, known);
  return known(id);
}
