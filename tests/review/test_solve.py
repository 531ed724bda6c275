"""``make solve``, with its lines played on the server's engine."""

import json
import subprocess

import pytest

from benchmarks.scenarios.solver import solve, wins
from spider_race.engine import shuffle
from tests.support.needs import ROOT, need, need_node_module

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _tools():
    need("make")
    need_node_module("tsx")


def test_its_lines_win_on_the_server_s_engine():
    deals = [
        {"cards": shuffle(f"test-{n}", suits), "layout": layout}
        for suits in (1, 2, 4)
        for layout in (50, 54)
        for n in range(2)
    ]
    for deal, answer in zip(deals, solve(deals), strict=True):
        assert set(answer) == {"actions", "ms"}
        assert wins(**deal, actions=answer["actions"])
        assert not wins(**deal, actions=answer["actions"][:-1])


def test_a_bad_line_is_named_and_the_next_is_still_answered():
    cards = shuffle("test-0", 1)
    deals = [
        {"cards": ["AS"] * 104, "layout": 54},
        {"cards": cards},
        {"cards": cards, "layout": 54},
    ]
    lines = "\n".join(["not json", *map(json.dumps, deals)])
    run = subprocess.run(
        ["make", "-s", "solve"], cwd=ROOT, input=lines, capture_output=True, text=True
    )
    *bad, good = map(json.loads, run.stdout.splitlines())
    assert [answer["actions"] for answer in bad] == [None] * 3
    assert wins(cards, 54, good["actions"])
    assert 'Line 2: "cards" must be' in run.stderr
    assert 'Line 3: "layout" must be' in run.stderr
    assert run.returncode != 0
