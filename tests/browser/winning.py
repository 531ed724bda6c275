"""Good play, for tests that need a deal won."""

import json
import sqlite3
import subprocess
from contextlib import closing

from spider_race import facts
from spider_race.bots import Memory, think
from spider_race.facts import chunks
from tests.support.needs import ROOT, need, need_node_module

SEED = "pace 0"
"""At one suit, the hard bot clears its first deal."""


def winning_line(server, room):
    """Only a secret deal can set a best, so read this one from the database and solve it."""
    with closing(sqlite3.connect(server.database)) as db:
        rows = db.execute(
            "SELECT data FROM inbox WHERE room = :code AND stream = 1"
            " UNION ALL SELECT data FROM chunks WHERE room = :code AND stream = 1",
            {"code": room.code},
        )
        log = chunks.decode(data for (data,) in rows)
    dealt = next(fact for fact in log if isinstance(fact, facts.RaceDealt))
    solver = ROOT / "client_web/src/solver/command.ts"
    command = [need("node"), need_node_module("tsx/dist/cli.mjs"), solver]
    deal = json.dumps({"cards": dealt.cards, "layout": dealt.rules.layout})
    solved = subprocess.run(command, input=deal, capture_output=True, text=True, check=True)
    return json.loads(solved.stdout)["actions"]


async def play_well(client, until=lambda board: False):
    """Play as the hard bot does, until that holds or it gives up."""
    memory = Memory("hard")
    while not until(client.board):
        advice, memory = think(memory, client.board)
        if advice is None:
            return
        await (client.move(*advice.move) if advice.move else client.deal())
