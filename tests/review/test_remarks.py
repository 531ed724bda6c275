"""The review's remarks should follow the quality of play, which the bots' levels give us."""

import json
import subprocess

from spider_race.bots import Memory, think
from spider_race.engine import Game, Position, board_of, shuffle
from tests.support.needs import ROOT, need_node_module


def record_of(level, cards):
    game, memory, actions = Game(Position.opening(cards, 54)), Memory(level), []
    while game.runs < 8:
        advice, memory = think(memory, board_of(game))
        if advice is None:
            break
        actions.append([0, "move", *advice.move] if advice.move else [0, "deal"])
        game = game.move(*advice.move) if advice.move else game.deal()
    return {"cards": cards, "settings": {"layout": 54}, "players": [{"actions": actions}]}


def remarks_on(level, games):
    """Count the remarks on so many games at two suits, and as many at four."""
    decks = [shuffle(f"remarks-{n}", suits) for suits in (2, 4) for n in range(games)]
    run = subprocess.run(
        [need_node_module(".bin/tsx"), "--import", "./tools/node.mjs", "tests/count-remarks.ts"],
        cwd=ROOT / "client_web",
        input=json.dumps([record_of(level, cards) for cards in decks]),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return int(run.stdout)


def test_the_hard_bot_draws_far_fewer_remarks_than_the_easy_one():
    easy, hard = remarks_on("easy", 8), remarks_on("hard", 8)
    assert easy >= 8
    assert hard <= easy / 4
