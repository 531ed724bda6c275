import { useEffect, useState } from "preact/hooks";
import { dayPath } from "../net/links";
import { ensurePlayer } from "../net/player";
import type { Session } from "../net/session";
import { type Entry, useSession } from "../net/useSession";
import type { MyGames } from "../protocol";
import { navigate } from "../router";
import { useLoad } from "../ui/hooks";
import { Page } from "../ui/page/Page";
import { toast } from "../ui/toast";
import { Waiting } from "../ui/Waiting";
import { wording } from "../ui/wording";
import { entryFor, type Plan, settle, takePlan } from "./entry/entry";
import { keepName, needsPlayer, recognise } from "./entry/identity";
import { Join } from "./entry/Join";
import { RoomFailure, ServerAway } from "./entry/RoomFailure";
import { Room, type Screens } from "./Room";
import { starting } from "./settings/presets";

interface Props {
  room: string;
  watching: boolean;
  screens: Screens;
}

/** From a room's address to a place in it. */
export function RoomPage(props: Props) {
  const { value: games } = useLoad(() => recognise(props.room), props.room);
  return games === undefined ? (
    <Page>
      <Waiting />
    </Page>
  ) : (
    <Arriving {...props} games={games} />
  );
}

function Arriving({ room, watching, screens, games }: Props & { games: MyGames | null }) {
  const mine = games?.rooms[0];
  const [plan] = useState(() => takePlan(room));
  const [entry, setEntry] = useState<Entry>(() => ({
    ...entryFor(room, watching, location.hash, mine),
    name: plan?.name,
  }));
  const asking = entry.role === "player" && !entry.token && !entry.name && !mine?.seat;
  // The socket carries the cookie that there is when it opens.
  const { value: hasPlayer } = useLoad(
    async () => !!games || (!asking && needsPlayer(entry) && ensurePlayer()),
    entry,
  );
  if (asking) {
    return (
      <Page>
        <Join entry={entry} host={!!entry.key || mine?.host} onEnter={setEntry} />
      </Page>
    );
  }
  if (hasPlayer === undefined)
    return (
      <Page>
        <Waiting />
      </Page>
    );
  function onEntered(session: Session) {
    settle(entry, session.me.value);
    if (entry.cookie && hasPlayer) keepName(entry, games);
    if (plan) carryOut(plan, session);
  }
  return <Entering entry={entry} screens={screens} onEntered={onEntered} onRetry={setEntry} />;
}

async function carryOut({ bot, start }: Plan, session: Session): Promise<void> {
  const ready = bot ? await session.send({ type: "add_bot", level: bot }) : start;
  if (ready) await session.send(starting(session.room.value.settings));
}

interface EnteringProps {
  entry: Entry;
  screens: Screens;
  onEntered: (session: Session) => void;
  onRetry: (entry: Entry) => void;
}

function Entering({ entry, screens, onEntered, onRetry }: EnteringProps) {
  const { session, failure, delay } = useSession(entry, toast);
  useEffect(() => {
    if (!session) return;
    const { heat, settings } = session.room.value;
    // To its player, a room of today's deal is that day's page.
    if (heat) navigate(dayPath(settings.suits, heat), { replace: true });
    else onEntered(session);
  }, [session]);

  if (session && !session.room.value.heat) return <Room session={session} screens={screens} />;
  return (
    <Page>
      {failure?.code === "bad_name" ? (
        <Join entry={entry} problem={wording(failure)} onEnter={onRetry} />
      ) : failure ? (
        <RoomFailure entry={entry} reason={failure} />
      ) : delay ? (
        <ServerAway room={entry.room} reason={delay} />
      ) : (
        <Waiting />
      )}
    </Page>
  );
}
