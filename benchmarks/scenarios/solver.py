"""How often and how fast the review's solver wins, through ``make solve``."""

import json
import resource
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from math import nan
from statistics import median
from typing import Any

from benchmarks import ROOT, Failed
from benchmarks.report import Goal, table
from benchmarks.scenarios.plan import Plan, Section
from benchmarks.stats import figure
from spider_race.engine import Game, Position, shuffle

MOST_UNSOLVED = {1: 0, 2: 1, 4: 3}
"""Per cent, by the number of suits."""
MEDIAN_MS = 300

_HEADINGS = (
    "Suits",
    "Layout",
    "Won",
    "Median, ms",
    "Slowest win, ms",
    "Mean, ms",
    "Mean CPU, ms",
    "Actions in a win",
)


@dataclass(frozen=True)
class _Row:
    suits: int
    layout: int
    answers: Sequence[dict[str, Any]]
    cpu_seconds: float
    """Of the whole command, with Node's start and its other threads."""

    @property
    def wins(self) -> list[dict[str, Any]]:
        return [answer for answer in self.answers if answer["actions"] is not None]

    @property
    def median_ms(self) -> float:
        return float(median(answer["ms"] for answer in self.answers))

    def cells(self) -> list[str]:
        deals, wins = len(self.answers), self.wins
        figures = (
            self.median_ms,
            max((win["ms"] for win in wins), default=nan),
            sum(answer["ms"] for answer in self.answers) / deals,
            1000 * self.cpu_seconds / deals,
            median(len(win["actions"]) for win in wins) if wins else nan,
        )
        return [str(self.suits), str(self.layout), f"{len(wins)}/{deals}", *map(figure, figures)]

    def goals(self) -> list[Goal]:
        name = f"{self.suits}-suit deals, layout {self.layout}"
        unsolved = 100 - 100 * len(self.wins) / len(self.answers)
        goals = [Goal(f"{name}: unsolved, %", unsolved, MOST_UNSOLVED[self.suits])]
        if self.suits == max(MOST_UNSOLVED):
            goals.append(Goal(f"{name}: median, ms", self.median_ms, MEDIAN_MS, strict=True))
        return goals


def solver(plan: Plan) -> Section:
    """The review's solver, on 200 deals for each number of suits and layout."""
    rows = [_run(plan, suits, layout) for suits in MOST_UNSOLVED for layout in (54, 50)]
    return Section(
        "The solver",
        [table(_HEADINGS, (row.cells() for row in rows))],
        [goal for row in rows for goal in row.goals()],
    )


def _run(plan: Plan, suits: int, layout: int) -> _Row:
    plan.say(f"  {suits}-suit deals, layout {layout}")
    # Tune on any seeds but these.
    decks = [shuffle(f"solver-{layout}-{n}", suits) for n in range(plan.size(200))]
    before = _children_cpu()
    answers = solve([{"cards": cards, "layout": layout} for cards in decks])
    row = _Row(suits, layout, answers, _children_cpu() - before)
    for cards, answer in zip(decks, answers, strict=True):
        if answer["actions"] is not None and not wins(cards, layout, answer["actions"]):
            raise Failed(f"The solver's line does not win {' '.join(cards)}")
    return row


def solve(deals: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    lines = "".join(json.dumps(deal) + "\n" for deal in deals)
    run = subprocess.run(
        ["make", "-s", "solve"], cwd=ROOT, input=lines, capture_output=True, text=True
    )
    if run.returncode:
        raise Failed(f"make solve failed: {run.stderr}")
    return [json.loads(line) for line in run.stdout.splitlines()]


def wins(cards: Sequence[str], layout: int, actions: Sequence[Sequence[Any]]) -> bool:
    """Play a line on the server's engine, which raises at an illegal action."""
    game = Game(Position.opening(cards, layout), undo_rule="off")
    for verb, *arguments in actions:
        game = game.deal() if verb == "deal" else game.move(*arguments)
    return game.runs == 8


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
