/** Each player's colour. The palette is `--player-1` to `--player-8` in tokens.css. */

const COLOURS = 8;

type Players = readonly { readonly id: string }[];

const dealt = new WeakMap<Players, Map<string, number>>();

function favourite(id: string): number {
  return [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 0) % COLOURS;
}

/**
 * Each takes the colour that their id points at, or the next that is free. The order of the list
 * plays no part, so a lobby, its standings and its replay agree.
 */
function deal(players: Players): Map<string, number> {
  const colours = new Map<string, number>();
  const taken = new Set<number>();
  for (const id of players.map(({ id }) => id).sort()) {
    let colour = favourite(id);
    while (taken.size < COLOURS && taken.has(colour)) colour = (colour + 1) % COLOURS;
    taken.add(colour);
    colours.set(id, colour);
  }
  return colours;
}

/** A style that sets `--player` to the colour of one of a room's or a record's players. */
export function tint(id: string, players: Players): { "--player": string } {
  const colours = dealt.get(players) ?? deal(players);
  dealt.set(players, colours);
  return { "--player": `var(--player-${(colours.get(id) ?? favourite(id)) + 1})` };
}
