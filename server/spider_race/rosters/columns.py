"""Finding the names among a roster's titles, headings and other columns."""

import re
from collections.abc import Iterator, Sequence

from spider_race.rosters.headings import is_other_heading, name_columns
from spider_race.rosters.rows import Row, bad_line, split

_DELIMITERS = "\t;,"
_SAMPLE = 40
"""Lines that the layout is judged by."""
_TITLE_ROWS = 4
"""Rows that may stand above a header. Further down, "Player" is somebody's name."""

_DECLARED = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*', re.IGNORECASE)
_NOT_A_NAME = re.compile(r"[\d\s.,:/()+#-]*|[^\s@]+@[^\s@]+\.\w+|https?://\S+|\d{4}-\d\d-\d\dT\S+")
_TITLE = re.compile(
    r":$|^# |\b(roster|entrants|players|participants|tournament|championship|cup|league)\b",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(\d{1,3}[.)]|[-*•–]) ")
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")

Named = tuple[int, str]


def named_rows(lines: Sequence[str]) -> Iterator[Named]:
    """Yield the line and the name of each entrant."""
    if declared := _DECLARED.fullmatch(lines[0]):
        lines = ["", *lines[1:]]
    delimiter = declared[1] if declared else _guess_delimiter(lines)
    rows = split(lines, delimiter)
    header = _header(rows)
    named = _below(header, rows) if header else _without_header(rows)
    bulleted = all(_BULLET.match(name) for _, name in named)
    for line, name in named:
        yield line, _FORMULA_GUARD.sub("", _BULLET.sub("", name, count=1) if bulleted else name)


def _guess_delimiter(lines: Sequence[str]) -> str | None:
    """Return what parts the columns, or None if each line is one name."""
    sample = [line for line in lines if line.strip(_DELIMITERS + " ")][:_SAMPLE]
    tables = {delimiter: split(sample, delimiter, strict=False) for delimiter in _DELIMITERS}
    headers = {d: header for d, rows in tables.items() if (header := _header(rows))}
    if headers:
        widest = max(headers, key=lambda d: len(headers[d].cells))
        return widest if len(headers[widest].cells) > 1 else None
    for delimiter, rows in tables.items():
        wide = [row for row in rows if len(row.cells) > 1]
        if 2 * len(wide) >= len(rows) > 0:
            return None if delimiter == "," and _are_surnames_first(wide, sample) else delimiter
    return None


def _are_surnames_first(rows: Sequence[Row], lines: Sequence[str]) -> bool:
    """People type "Surname, Given" with a space after the comma; programs write CSV with none."""
    return all(
        len(row.cells) == 2 and all(map(_could_be_name, row.cells)) and ", " in lines[row.line - 1]
        for row in rows
    )


def _header(rows: Sequence[Row]) -> Row | None:
    """Return the row that heads the columns. A title such as "Players" may look like one too."""
    found = [row for row in rows[: _TITLE_ROWS + 1] if _is_header(row, rows)]
    return max(
        found, key=lambda row: (len(row.cells), not _TITLE.search(row.cells[0])), default=None
    )


def _is_header(row: Row, rows: Sequence[Row]) -> bool:
    if columns := name_columns(row.cells):
        # A column of roles says "player" again and again.
        same = (other for other in rows if other.cell(columns[0]) == row.cell(columns[0]))
        return all(other.cells == row.cells for other in same)
    return sum(map(is_other_heading, row.cells)) >= 2


def _below(header: Row, rows: Sequence[Row]) -> list[Named]:
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    for row in body:
        if len(row.cells) > len(header.cells):
            cause = "there are more cells than headings. Put quotation marks around a name"
            raise bad_line(row.line, f"{cause} that has a comma or a semicolon.")
    unknown = [i for i, cell in enumerate(header.cells) if not is_other_heading(cell)]
    columns = name_columns(header.cells) or _likeliest(body, unknown)
    if not columns:
        raise bad_line(header.line, "no column holds names. Give it the heading “Name”.")
    return _names(body, columns)


def _without_header(rows: Sequence[Row]) -> list[Named]:
    if len(rows) == 1 and sum(map(_could_be_name, rows[0].cells)) > 2:
        raise bad_line(rows[0].line, "put each name on a line of its own.")
    if rows and len(rows[0].cells) == 1 and is_other_heading(heading := rows[0].cells[0]):
        raise bad_line(rows[0].line, f"“{heading}” looks like a heading. Change it to “Name”.")
    width = max((len(row.cells) for row in rows), default=0)
    columns = _likeliest(rows, range(width)) or (0,)
    if len(rows) > 2 and _is_title(rows[0], rows[1:], columns[0]):
        rows = rows[1:]
    return _names(rows, columns)


def _is_title(top: Row, rest: Sequence[Row], column: int) -> bool:
    if len(top.cells) > 1:
        # Headings in words that we do not know still stand over numbers or addresses.
        return all(map(_could_be_name, top.cells)) and any(
            all(row.cell(i) and not _could_be_name(row.cell(i)) for row in rest)
            for i in range(len(top.cells))
        )
    set_apart = rest[0].line > top.line + 1 or top.cells[0].endswith(":")
    return column > 0 or (set_apart and bool(_TITLE.search(top.cells[0])))


def _likeliest(rows: Sequence[Row], columns: Sequence[int]) -> tuple[int, ...]:
    """Return the first column that is mostly words, rather than numbers or addresses."""
    sample = rows[:_SAMPLE]
    return tuple(
        column
        for column in columns
        if 2 * sum(_could_be_name(row.cell(column)) for row in sample) > len(sample)
    )[:1]


def _names(rows: Sequence[Row], columns: Sequence[int]) -> list[Named]:
    named = ((row, " ".join(filter(None, map(row.cell, columns)))) for row in rows)
    # A sign-up sheet is often numbered further down than it is filled in.
    return [(row.line, name) for row, name in named if name or not "".join(row.cells).isdigit()]


def _could_be_name(cell: str) -> bool:
    return not _NOT_A_NAME.fullmatch(cell)
