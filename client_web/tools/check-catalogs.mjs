// Fails if a language lacks a message that the sources use, or one of its placeholders.
import { readFile } from "node:fs/promises";
import { getCatalogs } from "@lingui/cli/api";
import { getConfig } from "@lingui/conf";
import { faults, parse } from "./catalogs.mjs";

const config = getConfig();
const [sources] = await getCatalogs(config);
const extracted = Object.entries(await sources.collect());
const english = Object.fromEntries(extracted.map(([id, { message }]) => [id, message ?? id]));

for (const locale of config.locales) {
  const path = `locales/${locale}.po`;
  for (const fault of faults(english, parse(await readFile(path, "utf8")))) {
    console.error(`${path}: ${fault}`);
    process.exitCode = 1;
  }
}
