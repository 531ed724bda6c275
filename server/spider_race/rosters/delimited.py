"""From text to rows of cells."""

import csv
import re

from spider_race.rosters.cells import is_words, mostly
from spider_race.rosters.sheet import MAX_COLUMNS, Doubt, Row, Unreadable, doubt
from spider_race.rosters.vocabulary import CERTAIN, heading_of, names_people

MAX_LINES = MAX_LINE_LENGTH = 20_000

_DELIMITERS = "\t;|,"
_NEWLINE = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_BINARY = re.compile(r"[\x00-\x08\x1b]")
_GAP = re.compile(r"\s{2,}|(?:^|\s)(\(?\d\S*|\S+@\S+)(?=\s|$)")
"""Several spaces, or a figure or an address, which is a cell of its own."""
_SPACED = re.compile(r"(?=\S+ +\S+ +\S)((.* )?\(?\d[\d.:/-]+\d\)?( |$)|.*[^\W\d]  +\S)")
_DASHED = re.compile(r"[\W\d]*[^\W\d].* [-–—] (?!\S+@)")
_DASH = re.compile(r" [-–—] ")
_DECLARED = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_DECORATION = re.compile(r'```.*|[-=_|:+ ]{3,}|""')
"""The fence or the rules around a list that was copied from a chat, or a quoted blank row."""


def rows_of(text: str) -> tuple[list[Row], list[Doubt]]:
    lines = _NEWLINE.split(text.removeprefix("\ufeff"))
    for number, line in enumerate(lines, start=1):
        if number > MAX_LINES or len(line) > MAX_LINE_LENGTH:
            raise Unreadable("roster_too_long", line=number, limit=MAX_LINES)
        if _BINARY.search(line):
            raise Unreadable("roster_not_text")
    lines = ["" if _DECORATION.fullmatch(line) else line for line in lines]
    if declared := _DECLARED.fullmatch(lines[0]):
        return _split(["", *lines[1:]], declared[1]), []
    sample = [line for line in lines if line.strip(_DELIMITERS + " ")][:60]
    if delimiter := _delimiter(sample):
        return _split(lines, delimiter), []
    rows = [_whole(number, line) for number, line in enumerate(lines, start=1)]
    is_dashed = sum(bool(_DASHED.match(line)) for line in sample) > 1
    if not (is_dashed or any(map(_is_spaced_heading, sample[:3])) or mostly(_SPACED.match, sample)):
        return rows, []
    # A space also parts the words of a name, so this is never sure.
    for row in rows:
        text = row.cells[0]
        cells = text.split() if _is_spaced_heading(text) and "  " not in text else _GAP.split(text)
        row.cells = list(filter(None, _DASH.split(text) if is_dashed else cells))[:MAX_COLUMNS]
    return rows, [doubt("roster_spaces", line=lines.index(sample[0]) + 1)]


def _is_spaced_heading(line: str) -> bool:
    """Tell "Name Rating" from "Full Name" and from "Name of player"."""
    *words, last = line.split() or [""]
    is_naming = any(heading_of(word) in CERTAIN and names_people(word) for word in words)
    is_one_case = line.istitle() or line.isupper() or line.islower()
    return is_naming and is_one_case and last.isalnum() and not names_people(last)


def _delimiter(sample: list[str]) -> str | None:
    """Return what parts the columns, or None if each line is one cell."""
    tables = {d: _split(sample, d, strict=False) for d in _DELIMITERS}
    wide = {d: [row for row in rows if row.cells[1:]] for d, rows in tables.items()}
    if headed := {d: n for d, rows in wide.items() if (n := max(map(_headed, rows), default=0))}:
        return max(headed, key=headed.__getitem__)
    for delimiter, rows in wide.items():
        # Titles and notes may outnumber the rows of a short table.
        if 2 * len(rows) >= len(sample) > 0 or sum(len(row.cells) > 2 for row in rows) > 2:
            return None if delimiter == "," and _are_surnames_first(rows, sample) else delimiter
    return None


def _headed(row: Row) -> int:
    """Return the width of a row that is surely one of headings, and otherwise 0."""
    is_sure = any(heading_of(cell) in CERTAIN and names_people(cell) for cell in row.cells)
    return len(row.filled()) if is_sure and not row.is_lone() else 0


def _are_surnames_first(rows: list[Row], lines: list[str]) -> bool:
    """People type "Surname, Given" with a space after the comma; programs write CSV with none."""
    rows = [row for row in rows if not row.is_lone()]
    typed = [r for r in rows if ", " in _QUOTED.sub("cell", lines[r.line - 1]).strip(", ")]
    pairs = [row for row in typed if len(row.filled()) == 2]
    texts = (r.cell(c).removeprefix(f"{n} ") for n, r in enumerate(rows, 1) for c in r.filled())
    are_words = all(map(is_words, texts))
    return are_words and 2 * len(pairs) >= len(rows) and 2 * len(typed) > len(rows)


def _split(lines: list[str], delimiter: str, *, strict: bool = True) -> list[Row]:
    ended = (line.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows, number = [], 1
    try:
        for cells in reader:
            rows.append(Row(number, cells[:MAX_COLUMNS]))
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
