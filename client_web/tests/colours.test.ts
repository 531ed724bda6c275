import assert from "node:assert/strict";
import { test } from "node:test";
import { tint } from "../src/ui/colours";

test("eight players have eight colours, in whatever order they are listed", () => {
  // These ids all point at one colour.
  const seats = [..."08@HPX`h"].map((id) => ({ id }));
  const colours = (players: typeof seats) => seats.map(({ id }) => tint(id, players)["--player"]);
  assert.equal(new Set(colours(seats)).size, 8);
  assert.deepEqual(colours([...seats].reverse()), colours(seats));
});
