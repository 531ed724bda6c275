import { roomLink } from "../../net/links";
import type { Link } from "../../protocol";
import { load, save } from "../../ui/storage";

/** The entrants' tokens by id. The server tells each only once, so this device keeps them. */
function tokens(room: string): Record<string, string> {
  return load(`links:${room}`, {});
}

export function keepTokens(room: string, links: readonly Link[]): void {
  const told = Object.fromEntries(links.map(({ id, token }) => [id, token]));
  save(`links:${room}`, { ...tokens(room), ...told });
}

/** The personal links that this device knows, by entrant. */
export function personalLinks(room: string): Map<string, string> {
  const known = Object.entries(tokens(room));
  return new Map(known.map(([id, token]) => [id, roomLink(room, `#token=${token}`)]));
}
