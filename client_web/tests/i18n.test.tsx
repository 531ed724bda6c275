import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren, VNode } from "preact";
import { activate } from "#i18n";
import { disguise } from "../src/i18n/pseudo";
import { duration, list, number, ordinal } from "../src/ui/format";
import { wording } from "../src/ui/wording";
// @ts-expect-error: the build's tools are plain JavaScript.
import { compile, faults } from "../tools/catalogs.mjs";

/** What Preact would draw, with elements as {tag:children}. */
function drawn(node: ComponentChildren): string {
  if (Array.isArray(node)) return node.map(drawn).join("");
  if (typeof node !== "object" || !node) return String(node ?? "");
  const { type, props } = node as VNode;
  if (typeof type === "string") return `{${type}:${drawn(props.children)}}`;
  return drawn((type as (props: object) => ComponentChildren)(props));
}

const wins = (name: string, n: number) =>
  t`${name} has ${plural(n, { one: "# win", other: "# wins" })}`;

test("English needs no catalog", () => {
  assert.equal(wins("Ann", 1), "Ann has 1 win");
  assert.equal(wins("Ann", 1200), "Ann has 1,200 wins");
  assert.deepEqual([1, 2, 11, 23].map(ordinal), ["1st", "2nd", "11th", "23rd"]);
  assert.equal(duration(5400), "1 hr 30 min");
});

test("a name stays text, whatever it looks like", () => {
  const name = String.raw`<0>\u0041</0>{n}#`;
  const place = <i>first</i>;
  assert.equal(wins(name, 2), `${name} has 2 wins`);
  const sentence = (
    <Trans>
      {name} is <b>now {place}</b>.
    </Trans>
  );
  assert.equal(drawn(sentence), `${name} is {b:now {i:first}}.`);
});

test("a name that runs right to left is set apart, wherever it is put in", () => {
  const [name, apart] = ["שרה", "\u2068שרה\u2069"];
  assert.equal(wins(name, 2), `${apart} has 2 wins`);
  assert.equal(list([name, "Bob"]), `${apart} and Bob`);
  const refusal = { code: "bad_state", message: `${name} is out.`, key: "out", args: { name } };
  assert.equal(wording(refusal), `${apart} is out.`);
});

test("French puts no word before a name that would need eliding, as in “de Anne”", () => {
  const french = readFileSync(new URL("../locales/fr.po", import.meta.url), "utf8");
  assert.equal(french.match(/^msgstr .*\b(de|que) (<\d>)?\{(names?|rival|winner)\}.*/gim), null);
});

test("a catalog translates what it has, and the rest stays English", () => {
  const po = `
msgid "{name} has {n, plural, one {# win} other {# wins}}"
msgstr "{name} hat {n, plural, one {# Sieg} other {# Siege}}"

msgid "Undo"
msgstr ""`;
  activate("de", compile(po));
  assert.equal(wins("Ann", 1200), "Ann hat 1.200 Siege");
  assert.equal(t`Undo`, "Undo");
  assert.equal(list(["Ann", "Bob", "Cat"]), "Ann, Bob und Cat");
  assert.equal(number(1.5), "1,5");
});

test("the check finds a missing message, placeholder or tag", () => {
  const english = { a: "{n, plural, one {<0>{name}</0> won} other {# won}}" };
  const count = (translation: string) => faults(english, { a: { translation } }).length;
  assert.equal(count("{n, plural, one {<0>{name}</0> gewann} other {# gewannen}}"), 0);
  assert.equal(count("{n, plural, one {<0>{nom}</0> gewann} other {# gewannen}}"), 1);
  assert.equal(count("{n, plural, one {{name} gewann} other {# gewannen}}"), 1);
  assert.equal(count("{n, plural, one {"), 1);
  assert.equal(count(""), 1);
});

test("the pseudo-language marks messages and leaves values alone", () => {
  activate("en", {}, disguise);
  assert.equal(wins("Ann", 2), "[Ann háás 2 wîîñs]");
});
