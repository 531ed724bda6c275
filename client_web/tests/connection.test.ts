import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import { boardAfter, Drifted, lanesChanged, tournamentAfter } from "../src/net/changes";
import { ServerClock } from "../src/net/clock";
import { Connection, DEAD_MS, JOIN_MS, MAX_BACKOFF_MS, QUIET_MS } from "../src/net/connection";
import { type Board, Close, type Request, type TournamentState } from "../src/protocol";

class FakeSocket {
  sent: Request[] = [];
  closed = false;
  onopen: (() => void) | null = null;
  onmessage: ((event: { data: Uint8Array }) => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;

  send(frame: Uint8Array) {
    this.sent.push(decode(frame) as Request);
  }
  close() {
    this.closed = true;
  }
  say(notice: object) {
    this.onmessage?.({ data: encode(notice) });
  }
  /** Opens, welcomes, and answers the pings that set the clock. */
  welcome() {
    this.onopen?.();
    this.say({ type: "welcome", now: 0, progress: [] });
    for (const request of this.sent) {
      if (request.type === "ping") this.say({ type: "pong", sent: request.sent, now: 0 });
    }
    this.sent = [];
  }
}

function connect(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sockets: FakeSocket[] = [];
  const events: string[] = [];
  const http = { up: true };
  const connection = new Connection(
    {
      join: () => ({ type: "join", protocol: 2, room: "WEB", role: "spectator" }),
      receive(notice) {
        if (notice.type === "progress") lanesChanged([], notice);
        if (notice.type !== "pong") events.push(notice.type);
      },
      dropped: () => events.push("dropped"),
      failed: ({ code }) => events.push(`failed: ${code}`),
    },
    {
      open() {
        sockets.push(new FakeSocket());
        return sockets.at(-1) as unknown as WebSocket;
      },
      probe: async () => http.up,
    },
  );
  const latest = () => sockets.at(-1) as FakeSocket;
  async function wait(ms: number) {
    t.mock.timers.tick(ms);
    await new Promise(setImmediate);
  }
  return { connection, sockets, events, latest, wait, http };
}

test("nothing but join is sent before the welcome", (t) => {
  const { connection, latest } = connect(t);
  latest().onopen?.();
  assert.equal(connection.send({ type: "start" }), false);
  assert.deepEqual(
    latest().sent.map(({ type }) => type),
    ["join"],
  );
});

test("retries slow down to a cap, and speed up again after a welcome", async (t) => {
  const { sockets, latest, wait } = connect(t);
  async function msToRedial() {
    const before = sockets.length;
    latest().onclose?.({ code: Close.RESTARTING });
    let ms = 0;
    for (; sockets.length === before && ms <= MAX_BACKOFF_MS; ms += 10) await wait(10);
    return ms;
  }
  const delays = [];
  while (delays.length < 12) delays.push(await msToRedial());
  assert.ok(delays.slice(6).every((ms) => ms >= MAX_BACKOFF_MS / 2 && ms <= MAX_BACKOFF_MS));
  latest().welcome();
  assert.ok((await msToRedial()) <= 250);
});

test("a link that goes silent is pinged, and then given up", async (t) => {
  const { events, latest, wait } = connect(t);
  const socket = latest();
  socket.welcome();
  await wait(QUIET_MS.idle);
  assert.deepEqual(
    socket.sent.map(({ type }) => type),
    ["ping"],
  );
  await wait(DEAD_MS);
  assert.ok(socket.closed);
  assert.deepEqual(events, ["welcome", "dropped"]);
});

test("sending into a dead link hastens the check and never puts it off", async (t) => {
  const { connection, events, latest, wait } = connect(t);
  latest().welcome();
  for (let ms = 0; ms < QUIET_MS.waiting + DEAD_MS; ms += 500) {
    connection.send({ type: "deal", seq: 1 });
    await wait(500);
  }
  assert.deepEqual(events, ["welcome", "dropped"]);
});

test("a socket that was given up is not heard from again", async (t) => {
  const { events, latest, wait } = connect(t);
  const old = latest();
  await wait(JOIN_MS);
  await wait(250);
  latest().welcome();
  old.onclose?.({ code: Close.REPLACED });
  assert.deepEqual(events, ["dropped", "welcome"]);
});

test("waking skips the backoff", (t) => {
  const { connection, sockets, latest } = connect(t);
  latest().welcome();
  latest().onclose?.({ code: 1006 });
  connection.wake();
  assert.equal(sockets.length, 2);
});

test("after a socket that never opened, none is tried until the server answers over HTTP", async (t) => {
  const { sockets, latest, wait, http } = connect(t);
  http.up = false;
  latest().onclose?.({ code: 1006 });
  for (let n = 0; n < 10; n++) await wait(MAX_BACKOFF_MS);
  assert.equal(sockets.length, 1);
  http.up = true;
  await wait(MAX_BACKOFF_MS);
  assert.equal(sockets.length, 2);
});

for (const [reason, code] of [
  ["replaced", Close.REPLACED],
  ["removed", Close.REMOVED],
] as const) {
  test(`a seat that was ${reason} is never dialled again`, async (t) => {
    const { connection, sockets, events, latest, wait } = connect(t);
    latest().welcome();
    latest().onclose?.({ code });
    connection.wake();
    await wait(60_000);
    assert.equal(sockets.length, 1);
    assert.deepEqual(events, ["welcome", `failed: ${reason}`]);
  });
}

test("a refused join is final, unless the server is only busy", async (t) => {
  const { sockets, events, latest, wait } = connect(t);
  for (const code of ["unavailable", "rate_limited", "room_locked"]) {
    latest().say({ type: "error", code, message: "" });
    await wait(1000);
  }
  assert.deepEqual(events, ["dropped", "dropped", "failed: room_locked"]);
  assert.equal(sockets.length, 3);
});

test("the clock trusts the fastest round trip", () => {
  const clock = new ServerClock();
  clock.sample(0, 5010, 20);
  clock.sample(100, 5110, 900);
  assert.equal(clock.at(1000), 6000);
});

test("the clock starts again after the device has slept", () => {
  const clock = new ServerClock();
  clock.sample(0, 5010, 20);
  clock.sample(100, 65_150, 200);
  assert.equal(clock.at(1000), 66_000);
});

test("a change that does not fit is kept from the page, which joins again", async (t) => {
  const { sockets, events, latest, wait } = connect(t);
  latest().welcome();
  latest().say({ type: "progress", do: [3] });
  await wait(MAX_BACKOFF_MS);
  latest().welcome();
  assert.deepEqual([sockets.length, events], [2, ["welcome", "dropped", "welcome"]]);
});

test("a change that cannot be read is a drift too, and is not just skipped", () => {
  const board = { moves: 0, columns: [] } as unknown as Board;
  const event = { standings: [] } as unknown as TournamentState;
  const patch = { standings: { order: 1 } };
  for (const follow of [
    () => boardAfter(board, { type: "ack", seq: 1, do: [null] }),
    () => lanesChanged([], { type: "progress", do: [null] }),
    () => tournamentAfter(event, 0, { type: "tournament", since: 0, edition: 1, patch }),
  ]) {
    assert.throws(follow, Drifted);
  }
});
