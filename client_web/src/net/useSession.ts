import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { type Join, type Link, VERSION, type Welcome } from "../protocol";
import type { Reason } from "../ui/wording";
import { NETWORK, UNREACHABLE } from "./api";
import { Connection } from "./connection";
import { Session } from "./session";
import { keepTokens } from "./tokens";
import { remember, visit } from "./visits";

export interface Entry {
  room: string;
  role: "player" | "spectator";
  name?: string;
  key?: string;
  token?: string;
  /** Whether to come as this browser's player. */
  cookie?: boolean;
  /** The token is an entrant's, in the organiser's browser, which must not come to own it. */
  borrowed?: boolean;
}

/** Shows the user a sentence for a moment. */
type Tell = (text: string) => void;

interface State {
  session: Session | null;
  /** Why the link is down for good. */
  failure: Reason | null;
  /** Why no `welcome` has come yet, once a try has failed. */
  delay?: Reason;
}

const REPLACED = { code: "replaced", message: t`Another tab took this seat.` };

/** Joins a room for as long as the component lives. */
export function useSession(entry: Entry, tell: Tell = () => {}): State {
  const [state, setState] = useState<State>({ session: null, failure: null });
  useEffect(() => {
    setState({ session: null, failure: null });
    return enter(entry, setState, tell);
  }, [JSON.stringify(entry)]);
  return state;
}

function enter(
  { borrowed, ...entry }: Entry,
  show: (state: State) => void,
  tell: Tell,
): () => void {
  const tab = Math.random();
  let token = entry.token;
  let session: Session | null = null;

  function fail(failure: Reason): void {
    connection.close();
    session?.dropped();
    session?.play.abandon();
    show({ session: null, failure });
  }

  function join(): Join {
    const known = visit(entry.room);
    const seat = entry.role === "spectator" ? known?.token : undefined;
    const first = { type: "join", protocol: VERSION, ...entry, seat } as const;
    if (!session) return { ...first, token: token ?? known?.spectator };
    // A seat keeps the host's rights, and must not be lost with a key that was replaced meanwhile.
    const key = token ? undefined : session.me.value.caster ? entry.key : entry.key && known?.host;
    return { ...first, key, token: token ?? known?.spectator };
  }

  function keep(welcome: Welcome): void {
    const seated = welcome.role === "player";
    if (seated) token = welcome.token;
    remember(welcome.room.code, {
      title: welcome.room.settings.title,
      ...(welcome.room.heat && { heat: true }),
      ...(seated ? !borrowed && { token, tab, player: welcome.you } : { spectator: welcome.token }),
    });
    if (!session && entry.key && !welcome.caster) keepKeys(welcome.room.key_numbers[0], entry.key);
  }

  function keepKeys(number: number, host: string, caster?: [number, string]): void {
    const known = visit(entry.room);
    const [casterNumber, casterKey] = caster ?? [known?.keyNumbers?.[1] ?? 0, known?.caster];
    remember(entry.room, { host, caster: casterKey, keyNumbers: [number, casterNumber] });
  }

  function keepLinks(links: readonly Link[]): void {
    keepTokens(entry.room, links);
    // An organiser who renews their own link stays in, and needs the new one to come back.
    const own = links.find(({ id }) => id === session?.seat.value?.id);
    if (!own) return;
    if (token) token = own.token;
    if (!borrowed) remember(entry.room, { token: own.token });
  }

  const connection: Connection = new Connection(
    {
      join,
      receive(notice) {
        if (notice.type === "welcome") keep(notice);
        if (notice.type === "links") keepLinks(notice.links);
        if (notice.type === "keys" && session) {
          const [host, caster] = session.room.value.key_numbers;
          const { host_key, caster_key } = notice;
          keepKeys(host + 1, host_key, caster_key ? [caster + 1, caster_key] : undefined);
        }
        if (session) session.receive(notice);
        else if (notice.type === "welcome") {
          session = new Session(connection, notice, tell);
          show({ session, failure: null });
        }
      },
      dropped(reason) {
        if (session) session.dropped();
        else show({ session, failure: null, delay: reason ?? UNREACHABLE });
      },
      failed: fail,
    },
    NETWORK,
  );

  const listening = new AbortController();
  const on = (target: EventTarget, type: string, listener: (event: Event) => void) =>
    target.addEventListener(type, listener, { signal: listening.signal });
  on(window, "online", () => connection.wake());
  on(window, "offline", () => connection.wake());
  on(document, "visibilitychange", () => document.hidden || connection.wake());
  // Unsent moves are kept, but count only if the player is back before the race ends.
  on(window, "beforeunload", (event) => {
    if (session?.play.awaited.value) event.preventDefault();
  });
  // The server cannot tell a tab that is offline that its seat was taken, and it would take it back.
  on(window, "storage", () => {
    const latest = session && visit(session.code);
    if (token && latest?.token === token && latest.tab !== tab) fail(REPLACED);
  });
  return () => {
    listening.abort();
    connection.close();
    if (session?.play.awaited.value) {
      tell(t`Your last moves may not have arrived. Go back to the room to send them.`);
    }
    session?.play.disconnected();
  };
}
