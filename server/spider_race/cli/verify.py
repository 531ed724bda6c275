"""``spider-race verify``."""

import sys

import click

from spider_protocol.record import Record, RecordedPlayer
from spider_race.cli import reporting
from spider_race.cli.record_source import load
from spider_race.races.verify import Fault, check, parse
from spider_race.races.verify.fault import printable


@click.command()
@click.argument("source", metavar="FILE_OR_REPLAY_URL")
@reporting(Fault)
def verify(source: str) -> None:
    """Check a race record: its deal, every action, the scores and the places.

    Give a record file, the link to a race's replay, or - for standard input. The exit status is 0
    if the record is sound, and 1, with the first fault, if it is not.
    """
    record = parse(load(source))
    check(record)
    # A name that the terminal's encoding lacks must not turn a sound record into a failure.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(_report(record).encode(encoding, "backslashreplace").decode(encoding))


def _report(record: Record) -> str:
    actions = sum(player.moves for player in record.players)
    origin = (
        "the shuffle of the recorded seed"
        if record.seed is not None
        else "cards given without a seed"
    )
    if record.settings.rush:
        origin += ", and the rush's later deals that follow from it"
    return "\n".join(
        [
            "The record is sound.",
            f"Commitment  {record.commitment} (compare it with the one shown at the start)",
            f"Deal        {origin}{', chosen by the host' if record.chosen else ''}",
            f"Actions     {actions}, all within the rules",
            "",
            "Place  State      Runs  Moves  Score  Name",
            *map(_row, sorted(record.players, key=lambda player: player.place)),
        ]
    )


def _row(p: RecordedPlayer) -> str:
    runs, name = p.best.runs, printable(p.name)
    return f"{p.place:>5}  {p.state:<9}  {runs:>4}  {p.moves:>5}  {p.score:>5}  {name}"
