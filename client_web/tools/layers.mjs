// The client's imports go only down.
import { posix } from "node:path";

/** What screens share, lowest first. Any other folder is above these, and below TOP. */
const SHARED = ["protocol", "router", "i18n", "ui", "game", "net", "table", "watch", "room"];
const TOP = ["routes", "App", "main"];

const partOf = (path) => path.split(/[/.]/)[0];

function level(part) {
  if (TOP.includes(part)) return SHARED.length + 1 + TOP.indexOf(part);
  return SHARED.includes(part) ? SHARED.indexOf(part) : SHARED.length;
}

/** The imports that go up a level, or round in a circle of folders. `sources` are by path in src. */
export function upwardImports(sources) {
  const imports = Object.entries(sources).flatMap(([path, source]) =>
    [...source.matchAll(/(?:from |import\(?\s*)"(\.[^"]+)"/g)]
      .map(([, to]) => partOf(posix.join(posix.dirname(path), to)))
      .filter((to) => to && to !== partOf(path))
      .map((to) => ({ path, from: partOf(path), to })),
  );
  function leadsTo(start, goal) {
    const reached = new Set([start]);
    for (const part of reached) {
      for (const { from, to } of imports) {
        if (from === part && level(to) === level(start)) reached.add(to);
      }
    }
    return reached.has(goal);
  }
  return imports
    .filter(({ from, to }) => level(to) > level(from) || leadsTo(to, from))
    .map(({ path, to }) => `${path} imports ${to}, which is not below it.`);
}
