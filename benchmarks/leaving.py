"""What the hard bot gains by leaving a table when it does.

    nice python -m benchmarks.leaving

Tune on other seeds than the default ones.
"""

from random import Random
from statistics import mean

import click

from benchmarks.played import DEALS, Step, games, joined, timed
from spider_protocol.limits import MAX_DEALS
from spider_protocol.models import Suits
from spider_race.bots.pacing import SECONDS

RUSHES, LIMIT = 2000, 600
HEADINGS = (
    "Suits",
    "Runs in a rush",
    "If it left only dead ends",
    "Races with no run",
    "If it never restarted",
)


def runs_in_a_rush(deals: list[list[Step]]) -> float:
    orders = (Random(n).sample(range(DEALS), MAX_DEALS) for n in range(RUSHES))
    rushes = (joined(deals[deal] for deal in order) for order in orders)
    chance = Random(0)
    return mean(timed(rush, SECONDS["hard"], chance, LIMIT)[0].standing[0] for rush in rushes)


def share_without_a_run(races: list[list[Step]]) -> float:
    return mean(not any(step.runs for step in steps) for steps in races)


@click.command(help="Print a Markdown table of the hard bot's results, with and without its rules.")
@click.option("--seeds", default="strength", show_default=True, help="What the seeds start with.")
def main(seeds: str) -> None:
    click.echo(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
    suits: Suits
    for suits in (1, 2, 4):
        races, first_tries, in_rush = map(list, zip(*games("hard", suits, seeds), strict=True))
        runs = (f"{runs_in_a_rush(deals):.1f}" for deals in (in_rush, first_tries))
        barren = (f"{share_without_a_run(deals):.0%}" for deals in (races, first_tries))
        click.echo(f"| {suits} | {' | '.join([*runs, *barren])} |")


if __name__ == "__main__":
    main()
