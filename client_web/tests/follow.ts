/**
 * For tests/protocol/test_changes.py: reads a player's actions and all that they were sent, as JSON,
 * and prints what their session holds after each message.
 */

import { text } from "node:stream/consumers";
import type { Action } from "../src/game/rules";
import { Session } from "../src/net/session";
import type { Notice, Welcome } from "../src/protocol";

type Given = [actions: Action[], welcome: Welcome, ...notices: Notice[]];

const [actions, welcome, ...notices]: Given = JSON.parse(await text(process.stdin));
const session = new Session({ send: () => true, now: () => 0 }, welcome, () => {});
const held = notices.map((notice) => {
  if (notice.type === "ack") session.play.act(actions[notice.seq - 1] as Action);
  session.receive(notice);
  return [session.play.board.value, [...session.progress.value.values()], session.tournament.value];
});
console.log(JSON.stringify(held));
