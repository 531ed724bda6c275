import assert from "node:assert/strict";
import { test } from "node:test";
import { compileMessageOrThrow as compile } from "@lingui/message-utils/compileMessage";
import { activate } from "#i18n";
import { wording } from "../src/ui/wording";

test("a log line is worded by its key, and the organiser's reason stays as written", () => {
  activate("de", { "server.log_adjusted": compile("{name}: {points} Punkte.") });
  const args = { name: "Red", points: 1.5, reason: "{late}" };
  const line = { at: 0, text: "English", key: "log_adjusted", args };
  assert.equal(wording(line), "Red: +1,5 Punkte: {late}");
});

test("a key that this page does not know is shown as the server put it", () => {
  activate("de", {});
  assert.equal(wording({ code: "not_now", message: "Later.", key: "new_key" }), "Later.");
});
