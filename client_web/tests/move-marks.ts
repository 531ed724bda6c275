/** For benchmarks/marks.py: reviews the game on each line of input, and seeks a later win. */

import { createInterface } from "node:readline";
import type { RaceRecord, RecordedPlayer } from "../src/protocol";
import { pathOf, type Stop } from "../src/replay/review/path";
import { findLastWin } from "../src/replay/review/turning";
import { trackOf } from "../src/replay/track";
import { EFFORT, Solver } from "../src/solver/solver";
import { asking } from "./games";

const HARDER = 10;
const unsureToo = process.argv.includes("--unsure");

for await (const text of createInterface({ input: process.stdin })) {
  const record: RaceRecord = JSON.parse(text);
  const { seed, cards, settings } = record;
  const path = pathOf(trackOf(record, record.players[0] as RecordedPlayer));
  const ask = asking(new Solver(cards, settings.target_runs));
  const started = process.cpuUsage();
  await ask((path[0] as Stop).board, EFFORT);
  const found = await findLastWin(path, ask, EFFORT);
  const seconds = process.cpuUsage(started).user / 1e6;

  const later = found ? path.slice(path.indexOf(found.stop) + 1) : path;
  const verdict = found?.proven ? "marked" : later.length > 0 ? "unsure" : "open";
  let moved: boolean | null = null;
  if (verdict === "marked" || (verdict === "unsure" && unsureToo)) {
    // A mark may rest on the short proof, so the search that tests it does without.
    const plain = new Solver(cards, settings.target_runs, () => ({ lost: false, work: 0 }));
    const harder = verdict === "marked" ? asking(plain) : ask;
    moved = (await findLastWin(later, harder, HARDER * EFFORT)) !== null;
  }
  const lastWin = found?.stop.made ?? null;
  console.log(JSON.stringify({ seed, suits: settings.suits, verdict, lastWin, moved, seconds }));
}
