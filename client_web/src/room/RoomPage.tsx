import { useEffect, useState } from "preact/hooks";
import type { Session } from "../net/session";
import { type Entry, useSession } from "../net/useSession";
import { Page } from "../ui/Page";
import { toast } from "../ui/toast";
import { wording } from "../ui/wording";
import { entryFor, type Plan, settle, takePlan } from "./entry";
import { Join } from "./Join";
import { Room, type TournamentScreens } from "./Room";
import { RoomFailure, ServerAway } from "./RoomFailure";

interface Props {
  room: string;
  watching: boolean;
  tournament: TournamentScreens;
}

/** From a room's address to a place in it. */
export function RoomPage({ room, watching, tournament }: Props) {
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
  return <Entering entry={entry} plan={plan} tournament={tournament} onRetry={setEntry} />;
}

async function carryOut({ bot, start }: Plan, session: Session): Promise<void> {
  const ready = bot ? await session.send({ type: "add_bot", level: bot }) : start;
  if (ready) await session.send({ type: "start" });
}

interface EnteringProps {
  entry: Entry;
  plan?: Plan;
  tournament: TournamentScreens;
  onRetry: (entry: Entry) => void;
}

function Entering({ entry, plan, tournament, onRetry }: EnteringProps) {
  const { session, failure, delay } = useSession(entry, toast);
  useEffect(() => {
    if (!session) return;
    settle(entry, session.me.value);
    if (plan) carryOut(plan, session);
  }, [session]);

  if (session) return <Room session={session} tournament={tournament} />;
  return (
    <Page>
      {failure?.code === "bad_name" ? (
        <Join entry={entry} problem={wording(failure)} onEnter={onRetry} />
      ) : failure ? (
        <RoomFailure entry={entry} reason={failure} />
      ) : (
        delay && <ServerAway room={entry.room} reason={delay} />
      )}
    </Page>
  );
}
