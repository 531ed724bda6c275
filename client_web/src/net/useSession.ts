import { useEffect, useState } from "preact/hooks";
import { VERSION, type Welcome } from "../protocol";
import { Connection, type Reason } from "./connection";
import { Session } from "./session";
import { remember, visit } from "./visits";

export interface Entry {
  room: string;
  role: "player" | "spectator";
  name?: string;
  key?: string;
  token?: string;
}

interface State {
  session: Session | null;
  /** Why the link is down for good. */
  failure: Reason | null;
  /** Why no `welcome` has come yet, once a try has failed. */
  delay?: Reason;
}

const UNREACHABLE = { code: "unreachable", message: "The server is not answering." };
const REPLACED = { code: "replaced", message: "Another tab took this seat." };

/** Joins a room for as long as the component lives. */
export function useSession({ room, role, name, key, token }: Entry): State {
  const [state, setState] = useState<State>({ session: null, failure: null });
  useEffect(() => {
    setState({ session: null, failure: null });
    return enter({ room, role, name, key, token }, setState);
  }, [room, role, name, key, token]);
  return state;
}

function enter(entry: Entry, show: (state: State) => void): () => void {
  const tab = Math.random();
  let token = entry.token;
  let session: Session | null = null;

  function fail(failure: Reason): void {
    connection.close();
    session?.play.abandon();
    show({ session: null, failure });
  }

  function keep(welcome: Welcome): void {
    const seated = welcome.role === "player";
    if (seated) token = welcome.token;
    remember(welcome.room.code, {
      title: welcome.room.settings.title,
      ...(seated && { token, tab }),
      ...(welcome.host && entry.key && { host: entry.key }),
    });
  }

  const connection: Connection = new Connection(
    {
      join: () => ({ type: "join", protocol: VERSION, ...entry, token }),
      receive(notice) {
        if (notice.type === "welcome") keep(notice);
        if (session) session.receive(notice);
        else if (notice.type === "welcome") {
          const { host, caster } = visit(notice.room.code) ?? {};
          const keys = notice.caster ? { caster: entry.key } : { host, caster };
          session = new Session(connection, notice, keys);
          show({ session, failure: null });
        }
      },
      dropped(reason) {
        if (session) session.dropped();
        else show({ session, failure: null, delay: reason ?? UNREACHABLE });
      },
      failed: fail,
    },
    () => new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`),
  );

  const listening = new AbortController();
  const on = (target: EventTarget, type: string, listener: (event: Event) => void) =>
    target.addEventListener(type, listener, { signal: listening.signal });
  on(window, "online", () => connection.wake());
  on(window, "offline", () => connection.wake());
  on(document, "visibilitychange", () => document.hidden || connection.wake());
  // Moves made offline exist only in this page, so the browser asks before it is closed.
  on(window, "beforeunload", (event) => {
    if (session?.play.pending.value && !session.online.value) event.preventDefault();
  });
  // The server cannot tell a tab that is offline that its seat was taken, and it would take it back.
  on(window, "storage", () => {
    const latest = session && visit(session.code);
    if (token && latest?.token === token && latest.tab !== tab) fail(REPLACED);
  });
  return () => {
    listening.abort();
    connection.close();
  };
}
