import assert from "node:assert/strict";
import { test } from "node:test";
import { palette, tint } from "../src/ui/colours";

test("eight players have eight colours, in whatever order they are listed", () => {
  // These ids all point at one colour.
  const seats = [..."08@HPX`h"].map((id) => ({ id }));
  const colours = (players: typeof seats) => seats.map(({ id }) => tint(id, players)["--player"]);
  assert.equal(new Set(colours(seats)).size, 8);
  assert.deepEqual(colours([...seats].reverse()), colours(seats));
});

test("one who sits a race out does not change the colours that its replay will have", () => {
  const racers = [{ id: "8" }, { id: "@" }];
  const inRoom = palette(["@", "8"], ["0", "8", "@"]);
  for (const { id } of racers) assert.deepEqual(inRoom(id), tint(id, racers));
  assert.equal(new Set([..."08@"].map((id) => inRoom(id)["--player"])).size, 3);
});
