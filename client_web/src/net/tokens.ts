import type { Link, Member } from "../protocol";
import { load, save } from "../ui/storage";

/** The first release kept the token alone, which is taken for the seat's first. */
type Kept = Pick<Link, "token" | "number"> | string;

/** The entrants' tokens by id. The server tells each only once, so this device keeps them. */
function kept(room: string): Record<string, Kept> {
  return load(`links:${room}`, {});
}

export function keepTokens(room: string, links: readonly Link[]): void {
  const told = Object.fromEntries(links.map(({ id, token, number }) => [id, { token, number }]));
  save(`links:${room}`, { ...kept(room), ...told });
}

/** The tokens that this device knows and no other has replaced, by entrant. */
export function currentTokens(room: string, members: readonly Member[]): [string, string][] {
  const known = kept(room);
  return members.flatMap(({ id, link }): [string, string][] => {
    const own = known[id];
    const { token, number } = typeof own === "object" ? own : { token: own, number: 0 };
    return token && number === link ? [[id, token]] : [];
  });
}
