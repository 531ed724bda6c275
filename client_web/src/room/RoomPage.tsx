import { useEffect, useState } from "preact/hooks";
import { type Entry, useSession } from "../net/useSession";
import { Page } from "../ui/Page";
import { entryFor, type Plan, settle, takePlan } from "./entry";
import { Join } from "./Join";
import { Room } from "./Room";
import { RoomFailure, ServerAway } from "./RoomFailure";

interface Props {
  room: string;
  watching: boolean;
}

/** From a room's address to a place in it. */
export function RoomPage({ room, watching }: Props) {
  const [plan] = useState(() => takePlan(room));
  const [entry, setEntry] = useState<Entry>(() => ({
    ...entryFor(room, watching, location.hash),
    name: plan?.name,
  }));
  if (entry.role === "player" && !entry.token && !entry.name) {
    return (
      <Page>
        <Join entry={entry} onEnter={setEntry} />
      </Page>
    );
  }
  return <Entering entry={entry} plan={plan} onRetry={setEntry} />;
}

interface EnteringProps {
  entry: Entry;
  plan?: Plan;
  onRetry: (entry: Entry) => void;
}

function Entering({ entry, plan, onRetry }: EnteringProps) {
  const { session, failure, delay } = useSession(entry);
  useEffect(() => {
    if (!session) return;
    settle(entry, session.me.value.caster);
    if (plan?.bot) {
      session.send({ type: "add_bot", level: plan.bot });
      const stop = session.subscribe((notice) => {
        if (notice.type !== "members" || !notice.members.some(({ bot }) => bot)) return;
        stop();
        session.send({ type: "start" });
      });
    }
  }, [session]);

  if (session) return <Room session={session} />;
  return (
    <Page>
      {failure?.code === "bad_name" ? (
        <Join entry={entry} problem={failure.message} onEnter={onRetry} />
      ) : failure ? (
        <RoomFailure entry={entry} reason={failure} />
      ) : (
        delay && <ServerAway reason={delay} />
      )}
    </Page>
  );
}
