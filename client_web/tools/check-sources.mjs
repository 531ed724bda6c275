// Fails on an import that runs up the layers, and on anything that the oldest browsers lack.
import { readdirSync, readFileSync } from "node:fs";
import { tooNew } from "./browsers.mjs";
import { upwardImports } from "./layers.mjs";

const sources = Object.fromEntries(
  readdirSync("src", { recursive: true })
    .filter((path) => /\.(tsx?|css)$/.test(path))
    .map((path) => [path.replaceAll("\\", "/"), readFileSync(`src/${path}`, "utf8")]),
);

const faults = [
  ...upwardImports(sources),
  ...Object.entries(sources).flatMap(([path, source]) =>
    tooNew(source, path.endsWith(".css")).map((use) => `${path}:${use} is too new.`),
  ),
];
for (const fault of faults) console.error(`src/${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
