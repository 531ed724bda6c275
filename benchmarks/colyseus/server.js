// The least that a race on Colyseus could be: it acks each move and shares every racer's counters.
// It has no rules, so it takes the client's word for runs and face-down cards, and stores nothing.
// The transport and the patch rate are the defaults.

import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";

const Racer = schema(
  { runs: t.uint8(), down: t.uint8(), moves: t.uint16(), score: t.int16(), state: t.string() },
  "Racer",
);
const Race = schema({ racers: t.map(Racer) }, "Race");

class RaceRoom extends Room {
  state = new Race();

  messages = {
    act: (client, { seq, runs, down }) => {
      const racer = this.state.racers.get(client.sessionId);
      racer.moves += 1;
      racer.runs = runs;
      racer.down = down;
      racer.score = 500 - racer.moves + 100 * runs;
      if (runs === 8) racer.state = "finished";
      client.send("ack", { seq });
    },
  };

  onJoin(client, { role }) {
    if (role !== "player") return;
    const racer = new Racer({ runs: 0, down: 44, moves: 0, score: 500, state: "playing" });
    this.state.racers.set(client.sessionId, racer);
  }

  onLeave(client) {
    if (this.state.racers.has(client.sessionId)) this.state.racers.delete(client.sessionId);
  }
}

const server = defineServer({ rooms: { race: defineRoom(RaceRoom) }, greet: false });
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${server.transport.server.address().port}`);
