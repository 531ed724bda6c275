"""How often each level of bot wins, and what its thinking costs.

    python -m benchmarks.strength --level hard --suits 2 --games 200

Games use the default layout and no undo, and a bot sees only the board that a player is sent. The
deals are those of the seeds ``strength-0``, ``strength-1`` and so on: tune on any others.
"""

import time
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import median

import click

from spider_protocol.models import Level, Settings
from spider_race.bots import Memory, pause, think
from spider_race.bots.pacing import SECONDS
from spider_race.engine import Game, Position, board_of, shuffle

RULES = Settings()
HEADINGS = (
    "Level",
    "Suits",
    "Won",
    "95% interval",
    "Actions in a win",
    "Minutes for a win",
    "Slowest win, minutes",
    "CPU an action, ms",
    "Longest think, ms",
)


@dataclass(frozen=True)
class Outcome:
    won: bool
    actions: int
    minutes: float
    """How long the game would take at the level's pace."""
    thinks: list[float]
    """The CPU seconds of each call to ``think``."""


def play(level: Level, suits: int, seed: str) -> Outcome:
    game = Game(Position.opening(shuffle(seed, suits), RULES.layout), undo_rule="off")
    memory, rng = Memory(level), Random(seed)
    seconds, thinks = 0.0, []
    while game.runs < RULES.target_runs:
        board = board_of(game)
        started = time.process_time()
        advice, memory = think(memory, board)
        thinks.append(time.process_time() - started)
        if advice is None:
            break
        seconds += pause(SECONDS[level], advice, rng)
        game = game.move(*advice.move) if advice.move else game.deal()
    return Outcome(game.runs == RULES.target_runs, game.moves, seconds / 60, thinks)


def wilson_interval(won: int, games: int, z: float = 1.96) -> tuple[float, float]:
    """Return the Wilson score interval, which stays sound for rates near 0 and 1."""
    centre = won + z * z / 2
    spread = z * sqrt(won * (games - won) / games + z * z / 4)
    return max(0, centre - spread) / (games + z * z), (centre + spread) / (games + z * z)


def summarise(outcomes: list[Outcome]) -> list[str]:
    wins = [outcome for outcome in outcomes if outcome.won]
    thinks = [seconds for outcome in outcomes for seconds in outcome.thinks]
    low, high = wilson_interval(len(wins), len(outcomes))
    return [
        f"{len(wins)}/{len(outcomes)} ({len(wins) / len(outcomes):.1%})",
        f"{100 * low:.0f}-{high:.0%}",
        f"{median(win.actions for win in wins):.0f}" if wins else "-",
        f"{median(win.minutes for win in wins):.1f}" if wins else "-",
        f"{max(win.minutes for win in wins):.1f}" if wins else "-",
        f"{1000 * sum(thinks) / sum(outcome.actions for outcome in outcomes):.1f}",
        f"{1000 * max(thinks):.0f}",
    ]


@click.command(help="Print a Markdown table of the bots' win rates. By default it has every row.")
@click.option("--level", "levels", type=click.Choice(list(SECONDS)), multiple=True)
@click.option("--suits", "suit_counts", type=click.Choice([1, 2, 4]), multiple=True)
@click.option("--games", type=click.IntRange(min=1), default=200, show_default=True)
@click.option("--seeds", default="strength", show_default=True, help="What the seeds start with.")
def main(levels: tuple[Level, ...], suit_counts: tuple[int, ...], games: int, seeds: str) -> None:
    click.echo(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
    for level in levels or SECONDS:
        for suits in suit_counts or (1, 2, 4):
            outcomes = [play(level, suits, f"{seeds}-{n}") for n in range(games)]
            click.echo(f"| {level} | {suits} | {' | '.join(summarise(outcomes))} |")


if __name__ == "__main__":
    main()
