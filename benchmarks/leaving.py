"""How the hard bot does by its rules for leaving a table, and by others.

    nice python -m benchmarks.leaving

Tune on other seeds than the default ones.
"""

from random import Random
from statistics import mean

import click

from benchmarks.played import Step, games, joined, timed
from spider_protocol.limits import MAX_DEALS
from spider_protocol.models import Suits
from spider_race.bots.matching import OPENING_DOWN
from spider_race.bots.pacing import SECONDS

RUSHES, LIMIT, POOR = 2000, 600, 10
HEADINGS = (
    "Suits",
    "Runs in a rush",
    "If it also left poor openings",
    "Races with no run",
    "If it never restarted",
)


def runs_in_a_rush(deals: list[list[Step]]) -> float:
    orders = (Random(n).sample(deals, MAX_DEALS) for n in range(RUSHES))
    rushes = map(joined, orders)
    chance = Random(0)
    return mean(timed(rush, SECONDS["hard"], chance, LIMIT)[0].standing[0] for rush in rushes)


def unless_it_opens_poorly(steps: list[Step]) -> list[Step]:
    """Leave a deal in which few cards were turned before the stock was needed."""
    first_deal = next(n for n, step in enumerate(steps) if step.advice and not step.advice.move)
    return steps[:first_deal] if OPENING_DOWN - steps[first_deal].down < POOR else steps


def share_without_a_run(races: list[list[Step]]) -> float:
    return mean(not any(step.runs for step in steps) for steps in races)


@click.command(help="Print a Markdown table of the hard bot's results, by its rules and by others.")
@click.option("--seeds", default="strength", show_default=True, help="What the seeds start with.")
def main(seeds: str) -> None:
    click.echo(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
    suits: Suits
    for suits in (1, 2, 4):
        played = games("hard", suits, seeds) + games("match", suits, seeds)
        races, first_tries = map(list, zip(*played, strict=True))
        picky = list(map(unless_it_opens_poorly, first_tries))
        runs = (f"{runs_in_a_rush(deals):.1f}" for deals in (first_tries, picky))
        barren = (f"{share_without_a_run(deals):.0%}" for deals in (races, first_tries))
        click.echo(f"| {suits} | {' | '.join([*runs, *barren])} |")


if __name__ == "__main__":
    main()
