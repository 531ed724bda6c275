import assert from "node:assert/strict";
import { test } from "node:test";
import { PLAIN, palette, tint, tintFrom } from "../src/ui/colours";

test("eight players have eight colours, in whatever order they are listed", () => {
  // These ids all point at one colour.
  const seats = [..."08@HPX`h"].map((id) => ({ id }));
  const colours = (players: typeof seats) => seats.map(({ id }) => tint(id, players)["--player"]);
  assert.equal(new Set(colours(seats)).size, 8);
  assert.deepEqual(colours([...seats].reverse()), colours(seats));
});

test("one who sits a race out does not change the colours that its replay will have", () => {
  const racers = [{ id: "8" }, { id: "@" }];
  const inRoom = (id: string) =>
    tintFrom(
      palette([
        ["@", "8"],
        ["0", "8", "@"],
      ]),
      id,
    );
  for (const { id } of racers) assert.deepEqual(inRoom(id), tint(id, racers));
  assert.equal(new Set([..."08@"].map((id) => inRoom(id)["--player"])).size, 3);
});

test("above eight, only the leaders have a colour, and no two the same", () => {
  const field = Array.from({ length: 25 }, (_, n) => ({ id: `P${n}`, place: 25 - n }));
  const tints = field.map(({ id }) => tint(id, field));
  assert.deepEqual(new Set(tints.slice(0, 19)), new Set([PLAIN]));
  assert.equal(new Set(tints.map((style) => style["--player"])).size, 7);
});

test("a leader keeps their colour when one who points at it joins them", () => {
  const before = palette([["@"]]);
  assert.equal(palette([["8", "@"]], before).get("@"), before.get("@"));
  assert.notEqual(palette([["8", "@"]]).get("@"), before.get("@"));
});
