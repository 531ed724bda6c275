import { roomLink } from "../../net/links";
import type { Session } from "../../net/session";
import { currentTokens } from "../../net/tokens";

/** The personal links that this device knows and that still work, by entrant. */
export function personalLinks({ code, members }: Session): Map<string, string> {
  const known = currentTokens(code, members.value);
  return new Map(known.map(([id, token]) => [id, roomLink(code, `#token=${token}`)]));
}
