"""Whole games with known outcomes. tests/data/README.md describes them."""

import json
from functools import cache
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


@cache
def all_games():
    return [json.loads(line) for line in (DATA / "games.jsonl").read_text("utf-8").splitlines()]


def won_game(suits=1):
    """Return the shortest won game from a solver with so many suits."""
    won = [g for g in all_games() if g["suits"] == suits and g["runs"] == 8 and "name" not in g]
    return min(won, key=lambda game: len(game["actions"]))


async def act(client, action):
    """Make an action such as ``["move", 0, 1, 2]`` or ``["deal"]`` with the Python client."""
    verb, *arguments = action
    return await getattr(client, verb)(*arguments)


async def play(client, actions):
    """Make actions one after another, for as long as the client is still playing."""
    for action in actions:
        if client.playing:
            await act(client, action)


def message_for(action, seq, **more):
    """Return an action as the map that goes on the wire."""
    verb, *arguments = action
    fields = dict(zip(("from", "count", "to"), arguments, strict=False))
    return {"type": verb, "seq": seq, **fields, **more}
