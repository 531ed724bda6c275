"""Standings as CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Sequence

from spider_protocol.tournament import Standing

# Some spreadsheets also take the full-width signs for the start of a formula.
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def standings_csv(standings: Sequence[Standing], *, series: bool) -> bytes:
    rounds = max((len(standing.rounds) for standing in standings), default=0)
    header = ["place", "name", "points", "id"]
    if series:
        header += [f"round_{number}" for number in range(1, rounds + 1)]
        header += ["adjustment", "finishes", "runs", "seconds", "tiebreak", "status"]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for s in standings:
        row = [s.place, _as_text(s.name), _number(s.points), s.id]
        if series:
            row += [_number(points) for points in s.rounds] + [""] * (rounds - len(s.rounds))
            row += [_number(s.adjustment), s.finishes, s.runs, _number(s.ms / 1000)]
            row += [s.tiebreak, s.status]
        writer.writerow(row)
    # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    return f"'{name}" if name.startswith(_FORMULA_STARTS) else name


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"
