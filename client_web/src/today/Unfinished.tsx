import { useEffect } from "preact/hooks";
import { useSession } from "../net/useSession";
import { forget } from "../net/visits";
import { pastime } from "../room/pastime";
import { lazy } from "../ui/lazy";
import { Absent } from "./Heat";

const Pastime = lazy(async () => (await import("../practice/Pastime")).Pastime);

/** A past day's attempt, carried on for nothing. Until its day is over, its cards are secret. */
export function Unfinished({ room }: { room: string }) {
  const { session, ...why } = useSession({ room, role: "player", cookie: true });
  useEffect(
    () => () => {
      pastime.value = null;
      forget(room);
    },
    [],
  );
  return session ? <Pastime session={session} /> : <Absent {...why} />;
}
