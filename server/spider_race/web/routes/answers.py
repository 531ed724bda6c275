"""The shapes of an answer: JSON, a refusal, and CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

import msgspec
from aiohttp import web

from spider_protocol.errors import Code, Refused
from spider_race import metrics
from spider_race.words import error_of

_STATUS: dict[str, int] = {
    Code.FORBIDDEN: 403,
    Code.NO_SUCH_ROOM: 404,
    Code.NOT_FOUND: 404,
    Code.TOO_LARGE: 413,
    Code.RATE_LIMITED: 429,
    Code.UNAVAILABLE: 503,
}

# Some spreadsheets also take the full-width signs for the start of a formula.
_FORMULA = r"""(?=[\s"]*[=+\-@＝＋－＠])"""


def json_answer(body: object, status: int = 200) -> web.Response:
    """Bytes are JSON already."""
    encoded = body if isinstance(body, bytes) else msgspec.json.encode(body)
    return web.Response(body=encoded, status=status, content_type="application/json")


def refusal_answer(refused: Refused, status: int | None = None) -> web.Response:
    metrics.REFUSALS.labels(refused.code).inc()
    error = error_of(refused)
    body = {"code": error.code, "message": error.message, "key": error.key, "args": error.args}
    return json_answer(body, status or _STATUS.get(refused.code, 400))


def csv_answer(sheet: bytes, name: str) -> web.Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return web.Response(body=sheet, content_type="text/csv", charset="utf-8", headers=headers)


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
