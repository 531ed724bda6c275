"""Tables as CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable

# Some spreadsheets also take the full-width signs for the start of a formula.
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def as_csv(rows: Iterable[Iterable[str | float | None]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    return "" if value is None else f"{value:.10g}"
