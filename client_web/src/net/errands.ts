/** Short calls at rooms. They are made as a spectator, which leaves an open seat as it is. */

import { type Join, type MyGames, type MyRoom, type Request, VERSION } from "../protocol";
import type { Reason } from "../ui/wording";
import { NETWORK, request, UNREACHABLE } from "./api";
import { Connection } from "./connection";
import { ME } from "./player";
import { forget, markAdopted, unadopted } from "./visits";

const PASSING = /^(unreachable|unavailable|rate_limited)$/;

/** Joins as this browser's player, asks for one thing if given, and resolves to any refusal. */
function callAt(join: Pick<Join, "room" | "key" | "seat">, errand?: Request) {
  return new Promise<Reason | undefined>((resolve) => {
    function leave(refusal?: Reason): void {
      connection.close();
      resolve(refusal);
    }
    const connection: Connection = new Connection(
      {
        join: () => ({ type: "join", protocol: VERSION, role: "spectator", cookie: true, ...join }),
        receive(notice) {
          if (notice.type === "error") leave(notice);
          else if (notice.type === "welcome" && errand) connection.send({ ...errand, id: 1 });
          else if (notice.type === "welcome" || notice.type === "done") leave();
        },
        dropped: (reason) => leave(reason ?? UNREACHABLE),
        failed: leave,
      },
      NETWORK,
    );
  });
}

/** Gives the player the seats and host keys that this browser holds. What is left can wait. */
export async function adopt(): Promise<void> {
  for (const { code, host, token } of unadopted()) {
    const refusal = await callAt({ room: code, key: host, seat: token });
    if (refusal && PASSING.test(refusal.code)) return;
    if (refusal?.code === "no_such_room") forget(code);
    else markAdopted(code);
  }
}

/** Calls at every room in which the player has a seat. Resolves to those where that failed. */
export async function callAtSeats(errand?: (seat: string) => Request): Promise<MyRoom[]> {
  const rooms: MyRoom[] = [];
  for (let path: string | null = ME; path; ) {
    const page: MyGames = await request(path);
    rooms.push(...page.rooms);
    path = page.next_rooms;
  }
  const missed = [];
  for (const mine of rooms) {
    if (mine.seat && (await callAt({ room: mine.room }, errand?.(mine.seat)))) missed.push(mine);
  }
  return missed;
}
