import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { getRoom, request } from "../net/api";
import { lookUp } from "../net/player";
import { visit } from "../net/visits";
import type { PastRaces } from "../protocol";
import { roomName } from "../room/settings/describe";
import { navigate } from "../router";
import { useLoad, useTitle } from "../ui/hooks";
import { Failure } from "../ui/page/Failure";
import { Waiting } from "../ui/Waiting";
import { Races } from "./Races";
import { getTable, RoomTable } from "./RoomTable";
import { Versus } from "./Versus";
import "./history.css";

async function read(room: string) {
  const [summary, races, table, mine] = await Promise.all([
    getRoom(room),
    request<PastRaces>(`/api/rooms/${room}/races`),
    getTable(room),
    lookUp(room),
  ]);
  return { summary, races, table, host: !!(mine?.rooms[0]?.host || visit(room)?.host) };
}

/** A room's past: its table, its races, and any two of its players against each other. */
export function History({ room }: { room: string }) {
  const { value, error } = useLoad(() => read(room), room);
  const heat = value?.summary.heat;
  useEffect(() => {
    // A room of today's deal leads on to that day's page.
    if (heat) navigate(`/r/${room}/watch`, { replace: true });
  }, [heat]);
  if (error) {
    return (
      <Failure title={t`The history did not load`}>
        <p class="muted">{error.message}</p>
      </Failure>
    );
  }
  return value && !heat ? <Past room={room} {...value} /> : <Waiting />;
}

function Past(props: { room: string } & Awaited<ReturnType<typeof read>>) {
  const { room, summary, races, table, host } = props;
  const name = roomName(summary.title, room);
  useTitle(t`History · ${name}`);
  const you = visit(room)?.player;
  const season = summary.format !== "race";
  // The table has no bots, and nobody from an event that is still running.
  const everyone = [...table.standings, ...races.races.flatMap(({ results }) => results)];
  const players = new Map(everyone.map(({ id, name }) => [id, name]));
  const streaks = !season && table.standings.some(({ streak }) => streak > 1);
  return (
    <>
      <div class="spread">
        <div>
          <p class="eyebrow">{season ? t`Season and history` : t`History`}</p>
          <h1>{name}</h1>
        </div>
        <a class="btn" href={`/r/${room}`}>{t`Go to the room`}</a>
      </div>
      <div class="halves">
        <div class="stack">
          <RoomTable
            room={room}
            you={you}
            season={season}
            streaks={streaks}
            download={host || !season}
          />
          {players.size > 1 && <Versus room={room} players={players} you={you} />}
        </div>
        <Races room={room} first={races} you={you} />
      </div>
    </>
  );
}
