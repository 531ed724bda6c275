/** For tests/review/test_remarks.py: reads games as JSON, and prints how many remarks they draw. */

import { text } from "node:stream/consumers";
import type { RaceRecord } from "../src/protocol";
import { pathOf } from "../src/replay/review/path";
import { everyRemark } from "../src/replay/review/remarks";
import { trackOf } from "../src/replay/track";

const records: RaceRecord[] = JSON.parse(await text(process.stdin));
const remarks = records.flatMap((record) =>
  record.players.flatMap((player) => everyRemark(pathOf(trackOf(record, player)))),
);
console.log(remarks.length);
