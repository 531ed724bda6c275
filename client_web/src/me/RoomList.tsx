import { t } from "@lingui/core/macro";
import { outcome } from "../history/Races";
import { visit, visits } from "../net/visits";
import type { MyGames, MyResult, MyRoom } from "../protocol";
import { roomName } from "../room/settings/describe";
import { date, ordinal } from "../ui/format";
import "./RoomList.css";

export type Listed = Pick<MyRoom, "room" | "title" | "host" | "part" | "at"> & {
  seated: boolean;
  deadline?: number | null;
  attempt?: MyResult | null;
};

const PARTS: Record<string, string> = {
  turn: t`Your turn`,
  playing: t`Racing now`,
  waiting: t`Waiting for others`,
};

export const isActive = ({ part }: Listed): boolean => part in PARTS;

/** Where an attempt stands while others may still play. */
export function soFar({ place: number, racers }: Pick<MyResult, "place" | "racers">): string {
  const place = ordinal(number);
  return racers > 1 ? t`${place} of ${racers} so far` : t`First to play`;
}

/** Each room once: the active ones, then the latest of the player's and of this browser's. */
export function listed(games?: Pick<MyGames, "active" | "rooms"> | null): Listed[] {
  const own = (room: MyRoom): Listed => ({
    ...room,
    title: room.title || (visit(room.room)?.title ?? ""),
    seated: room.seat !== null,
  });
  const visited = visits()
    .filter(({ heat }) => !heat)
    .map(({ code, title = "", at, token, host }) => {
      return { room: code, title, at, host: !!host, seated: !!token, part: "idle" };
    });
  const rooms = new Map<string, Listed>();
  for (const room of [...(games?.active ?? []), ...(games?.rooms ?? [])].map(own).concat(visited)) {
    if (!rooms.has(room.room)) rooms.set(room.room, room);
  }
  const all = [...rooms.values()];
  const rest = all.filter((room) => !isActive(room)).sort((a, b) => b.at - a.at);
  return [...all.filter(isActive), ...rest];
}

export function RoomList({ rooms }: { rooms: readonly Listed[] }) {
  return (
    <ul class="plain room-list">
      {rooms.map((room) => (
        <li key={room.room} data-part={room.part}>
          <a href={`/r/${room.room}${room.host && !room.seated ? "/watch" : ""}`}>
            <span class="clip">{roomName(room.title, room.room)}</span>
            {isActive(room) ? (
              <span class="badge">{room.attempt ? soFar(room.attempt) : PARTS[room.part]}</span>
            ) : (
              room.host && <span class="badge">{t`host`}</span>
            )}
            <time class="muted small">{when(room)}</time>
          </a>
        </li>
      ))}
    </ul>
  );
}

function when({ part, deadline, at, attempt }: Listed): string {
  if (attempt) return outcome(attempt.state, attempt.runs, attempt.best_ms);
  const day = { day: "numeric", month: "short" } as const;
  if (part !== "turn" || !deadline) return date(at, day);
  const today = new Date(deadline).toDateString() === new Date().toDateString();
  const moment = date(deadline, { ...(!today && day), hour: "numeric", minute: "2-digit" });
  return t`by ${moment}`;
}
