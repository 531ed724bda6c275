"""How many of the review's turning points move when the solver is given ten times the effort.

    python -m benchmarks.marks results.jsonl

The easy and the medium bot take turns to play the seeds ``marks-0``, ``marks-1`` and so on: tune on
any others. Each lost game is added to the file once it is reviewed, and a second run goes on there.
"""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import Any

import click

from benchmarks import ROOT
from benchmarks.report import table
from benchmarks.stats import figure
from spider_protocol.models import Level
from spider_race.bots import Memory, think
from spider_race.engine import Game, Position, board_of, shuffle

LAYOUT, RUNS = 54, 8
LEVELS: tuple[Level, ...] = ("easy", "medium")
REVIEWER = ("node_modules/.bin/tsx", "--import", "./tools/node.mjs", "tests/move-marks.ts")
HEADINGS = (
    "Suits",
    "Lost games",
    "Could be won at the end",
    "Marked",
    "Marks that moved",
    "Unsure",
    "Unsure, with a later win",
    "Median CPU, s",
    "Most CPU, s",
)


def lost_games(suits: int) -> Iterator[dict[str, Any]]:
    """Yield as much of each game's record as a review reads."""
    for number in count():
        seed = f"marks-{number}"
        cards = shuffle(seed, suits)
        game, memory = Game(Position.opening(cards, LAYOUT)), Memory(LEVELS[number % len(LEVELS)])
        actions: list[list[int | str]] = []
        while game.runs < RUNS:
            advice, memory = think(memory, board_of(game))
            if advice is None:
                yield {
                    "seed": seed,
                    "cards": cards,
                    "settings": {"suits": suits, "layout": LAYOUT, "target_runs": RUNS},
                    "players": [{"actions": actions}],
                }
                break
            actions.append([0, "move", *advice.move] if advice.move else [0, "deal"])
            game = game.move(*advice.move) if advice.move else game.deal()


def reviews_in(results: Path, suits: int) -> list[dict[str, Any]]:
    reviews = map(json.loads, results.read_text().splitlines())
    return [review for review in reviews if review["suits"] == suits]


def summarise(reviews: list[dict[str, Any]]) -> list[str]:
    verdicts = Counter(review["verdict"] for review in reviews)
    seconds = [review["seconds"] for review in reviews]

    def moved(verdict: str) -> str:
        tried = [r["moved"] for r in reviews if r["verdict"] == verdict and r["moved"] is not None]
        return f"{sum(tried)} of {len(tried)}" if tried else "-"

    return [
        str(len(reviews)),
        str(verdicts["open"]),
        str(verdicts["marked"]),
        moved("marked"),
        str(verdicts["unsure"]),
        moved("unsure"),
        figure(median(seconds)),
        figure(max(seconds)),
    ]


@click.command(help="Review lost games until RESULTS has enough, and print a Markdown table of it.")
@click.argument("results", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--suits", "suit_counts", type=click.Choice([2, 4]), multiple=True, default=(2, 4))
@click.option("--games", type=click.IntRange(min=0), default=100, show_default=True)
@click.option("--unsure", is_flag=True, help="Also search harder where no move was marked. Slow.")
def main(results: Path, suit_counts: tuple[int, ...], games: int, unsure: bool) -> None:
    with results.open("a") as file:
        for suits in suit_counts:
            wanted = islice(lost_games(suits), min(len(reviews_in(results, suits)), games), games)
            subprocess.run(
                [*REVIEWER, "--unsure"] if unsure else REVIEWER,
                cwd=ROOT / "client_web",
                input="".join(json.dumps(game) + "\n" for game in wanted),
                stdout=file,
                text=True,
                check=True,
            )
    rows = (
        [str(suits), *summarise(reviews)]
        for suits in suit_counts
        if (reviews := reviews_in(results, suits))
    )
    click.echo(table(HEADINGS, rows))


if __name__ == "__main__":
    main()
