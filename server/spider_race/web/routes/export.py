"""Tables as CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

from aiohttp import web

# Some spreadsheets also take the full-width signs for the start of a formula.
_FORMULA = r"""(?=[\s"]*[=+\-@＝＋－＠])"""


def separator_for(request: web.Request) -> str:
    """Where decimals have a comma, spreadsheets expect semicolons between the cells."""
    return ";" if request.query.get("separator") == "semicolon" else ","


def as_csv(rows: Iterable[Iterable[str | float | None]], separator: str) -> bytes:
    # A spreadsheet that splits at the other separator starts a cell there, quoted or not.
    other = "," if separator == ";" else ";"
    formula = re.compile(rf"(^|[{other}\t\r\n]){_FORMULA}")

    def cell(value: str | float | None) -> str:
        if isinstance(value, str):
            return formula.sub(r"\1'", value)
        number = "" if value is None else f"{value:.10g}"
        return number.replace(".", ",") if separator == ";" else number

    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(cell, row) for row in rows)
    # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
    return text.getvalue().encode("utf-8-sig")
