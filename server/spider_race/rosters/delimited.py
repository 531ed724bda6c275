"""From lines of text to rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Sequence

from spider_race.rosters.cells import Kind, kind
from spider_race.rosters.headings import Heading, heading_of
from spider_race.rosters.sheet import Row, Unreadable

MAX_LINES = 20_000
MAX_LINE_LENGTH = 20_000

_DELIMITERS = "\t;|,"
_SAMPLE = 60
"""Lines that the delimiter is judged by."""
_DECLARED = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_DECORATION = re.compile(r"```.*|[-=_|:+ ]{3,}")
"""The fence or the rules around a list that was copied from a chat."""


def rows_of(lines: Sequence[str]) -> list[Row]:
    for number, line in enumerate(lines, start=1):
        if number > MAX_LINES or len(line) > MAX_LINE_LENGTH:
            raise Unreadable("roster_too_long", line=number)
    lines = ["" if _DECORATION.fullmatch(line) else line for line in lines]
    if declared := _DECLARED.fullmatch(lines[0]):
        return _split(["", *lines[1:]], declared[1])
    if delimiter := _delimiter(lines):
        return _split(lines, delimiter)
    return [_whole(number, line) for number, line in enumerate(lines, start=1)]


def _delimiter(lines: Sequence[str]) -> str | None:
    """Return what parts the columns, or None if each line is one cell."""
    sample = [line for line in lines if line.strip(_DELIMITERS + " ")][:_SAMPLE]
    tables = {d: _split(sample, d, strict=False) for d in _DELIMITERS}
    wide = {
        delimiter: [row for row in rows if len(row.cells) > 1]
        for delimiter, rows in tables.items()
        if any(len(row.filled()) > 1 for row in rows)
    }
    headed = {d: max(map(_headed_width, rows), default=0) for d, rows in wide.items()}
    if any(headed.values()):
        return max(headed, key=headed.__getitem__)
    for delimiter, rows in wide.items():
        # Titles and notes may outnumber the rows of a short table, but those agree on their width.
        [(width, agreeing)] = Counter(len(row.cells) for row in rows).most_common(1) or [(0, 0)]
        if 2 * len(rows) >= len(tables[delimiter]) > 0 or (width > 2 and agreeing > 2):
            whole = delimiter == "," and _are_surnames_first(rows, sample)
            return None if whole else delimiter
    # One column of a spreadsheet, with empty ones before it or a remark beside it.
    padded = (d for d in _DELIMITERS if sample and all(d in line for line in sample))
    return next(padded, None)


def _headed_width(row: Row) -> int:
    """Return the width of a row that is surely one of headings, and otherwise 0."""
    known = [heading for cell in row.cells if (heading := heading_of(cell.strip()))]
    is_sure = Heading.FULL in known or (len(known) > 1 and row.line <= 5)
    return len(row.filled()) if is_sure and len(row.filled()) > 1 else 0


def _are_surnames_first(rows: Sequence[Row], lines: Sequence[str]) -> bool:
    """People type "Surname, Given" with a space after the comma; programs write CSV with none."""
    rows = [row for row in rows if len(row.filled()) > 1]
    texts = [_QUOTED.sub("cell", lines[row.line - 1]).strip(", ") for row in rows]
    if heading_of(lines[0].strip(', "')) is Heading.FULL:
        return all(", " in text for text in texts)
    typed = sum(", " in text for text in texts)
    pairs = sum(len(row.filled()) == 2 for row in rows)
    words = all(kind(cell.strip()) is Kind.WORDS for row in rows for cell in row.cells if cell)
    return words and 2 * typed > len(rows) and 2 * pairs >= len(rows)


def _split(lines: Sequence[str], delimiter: str, *, strict: bool = True) -> list[Row]:
    reader = csv.reader(
        (line.rstrip(" ") + "\n" for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
    )
    rows = []
    number = 1
    try:
        for cells in reader:
            rows.append(Row(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        if strict:
            raise Unreadable("roster_open_quote", line=number) from None
    return rows


def _whole(number: int, line: str) -> Row:
    # A spreadsheet pads each line with delimiters if any cell further right was ever used.
    text = line.strip().strip(",;\t ")
    if text.startswith('"') and text.count('"') % 2:
        raise Unreadable("roster_open_quote", line=number)
    quoted = _QUOTED.fullmatch(text)
    return Row(number, [quoted[1].replace('""', '"') if quoted else text])
