"""Telling which rows are headings."""

from collections import Counter
from collections.abc import Sequence

from spider_race.rosters.cells import Kind, kind, name_score
from spider_race.rosters.headings import Heading, heading_of, is_one_of, mentions
from spider_race.rosters.sheet import Row

_AHEAD = 12
"""Rows below a heading that it is judged by."""
_TITLES = 8
"""Lines that may stand above the heading of a single column."""


def header_rows(rows: Sequence[Row]) -> list[int]:
    """Return the index of each row that begins a table. A repeat of the last one begins none."""
    if all(len(row.filled()) == 1 for row in rows):
        return _head_of_list(rows)
    starts: list[int] = []
    for at, row in enumerate(rows):
        current = rows[starts[-1]] if starts else None
        if current and row.cells == current.cells:
            continue
        above = rows[at - 1] if at else None
        below = [other for other in rows[at + 1 : at + 1 + _AHEAD] if other.cells != row.cells]
        known = _known(row, below)
        if _says_name(known):
            is_header = _is_over_names(row, below)
        else:
            follows_names = above is current and above and _says_name(_known(above, []))
            is_header = (
                _is_fresh_start(row, above, below) and not follows_names and _heads(row, below)
            )
        if is_header:
            starts.append(at)
    return starts


def is_data(rows: Sequence[Row], column: int) -> bool:
    """Whether this column holds numbers, dates or addresses."""
    kinds = Counter(kind(row.cell(column)) for row in rows)
    return kinds[Kind.NUMBER] + kinds[Kind.ADDRESS] > 2 * kinds[Kind.WORDS]


def _head_of_list(rows: Sequence[Row]) -> list[int]:
    """In a single column, only titles stand above a heading. Further down, it is a name."""
    cells = [row.first() for row in rows[:_TITLES]]
    for at, cell in enumerate(cells):
        is_title = mentions("title", cell) and any(map(_could_head_list, cells[at + 1 :]))
        if is_title or not _could_head_list(cell):
            continue
        titled = all(mentions("title", text) or name_score(text) < 0.7 for text in cells[:at])
        set_apart = at == 1 and rows[1].line > rows[0].line + 1
        if titled or set_apart or is_one_of("nobody", cell):
            return [at]
    return []


def _could_head_list(cell: str) -> bool:
    heading = heading_of(cell)
    if heading is Heading.ASKING:
        # "Nimi Patel" begins with the Finnish for "name".
        plain = mentions("full", cell, 5) or mentions("nobody", cell) or mentions("person", cell)
        return not any(map(str.isdigit, cell)) and (plain or not cell.istitle())
    return heading not in (None, Heading.OTHER) and not is_one_of("somebody", cell)


def _known(row: Row, below: Sequence[Row]) -> dict[int, Heading]:
    """Return the headings that we know, by column. A role such as "player" repeats, and is none."""
    return {
        column: heading
        for column in row.filled()
        if (heading := heading_of(row.cell(column))) and not _repeats(row, below, column)
    }


def _repeats(row: Row, below: Sequence[Row], column: int) -> bool:
    """Whether the cell comes again in a row like this one, which another table's heading is not."""
    same = (other for other in below if other.cell(column) == row.cell(column))
    return any(sum(heading_of(cell) is not None for cell in other.cells) < 2 for other in same)


def _says_name(known: dict[int, Heading]) -> bool:
    return Heading.FULL in known.values() or {Heading.GIVEN, Heading.FAMILY} <= set(known.values())


def _is_over_names(row: Row, below: Sequence[Row]) -> bool:
    """Alone on its line, "Names" may be only the title over the headings."""
    if len(row.filled()) == 1:
        return not (below and _says_name(_known(below[0], below[1:])))
    return Kind.ADDRESS not in map(kind, row.cells)


def _is_fresh_start(row: Row, above: Row | None, below: Sequence[Row]) -> bool:
    """Whether the row above, if any, is something other than a record of the same table."""
    if not above or row.line > above.line + 1:
        return True
    words = [column for column in above.filled() if kind(above.cell(column)) is Kind.WORDS]
    is_record = len(above.filled()) > 1 and words and not is_data(below, words[0])
    return above.first().endswith(":") or (
        len(above.filled()) < len(row.filled()) and not is_record
    )


def _heads(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is one of headings, though none of them is simply "Name"."""
    filled, known = row.filled(), _known(row, below)
    if len(filled) < 2 or Kind.ADDRESS in map(kind, row.cells):
        return False
    records = _first_records(below)
    over_data = Counter(kind(row.cell(c)) for c in filled if is_data(records, c))
    naming = any(_could_head_list(row.cell(column)) for column in known)
    if over_data[Kind.NUMBER]:
        # A register has the date or the number of each week over its columns.
        return naming or over_data[Kind.WORDS] > 1
    if over_data[Kind.WORDS]:
        # "Ann Lee, Unrated" has a word over numbers too.
        is_person = name_score(row.first()) == 1 and row.first().istitle() and not known
        return not is_person or over_data[Kind.WORDS] > 1 or is_data(records, filled[0])
    if any(_repeats(row, records, column) for column in filled):
        return False
    plain = sum(is_one_of("other", row.cell(column)) for column in known)
    enough = 2 if name_score(row.first()) == 1 else 1
    return naming or plain >= enough or _stands_out(row, records)


def _first_records(rows: Sequence[Row]) -> list[Row]:
    """Return the rows of more than one cell, up to where a narrower or wider table follows."""
    records: list[Row] = []
    for row in rows:
        if records and row.line > records[-1].line + 1 and len(row.cells) != len(records[0].cells):
            break
        if len(row.filled()) > 1:
            records.append(row)
    return records


def _stands_out(row: Row, records: Sequence[Row]) -> bool:
    """Spot headings in a table of words alone: a question, a blank corner, or another style."""
    if any(cell.endswith(("?", "？")) for cell in row.cells):
        return True
    if not row.cell(0) and records and all(record.cell(0) for record in records):
        return True
    if "".join(row.cells).islower() and len(records) > 1:
        return not any(cell.islower() for record in records for cell in record.cells)
    columns = {c: [r.cell(c) for r in records if r.cell(c)] for c in row.filled()}
    over_names = any(
        len(cells) > 1 and min(map(name_score, cells)) == 1 > name_score(row.cell(column))
        for column, cells in columns.items()
    )
    over_answers = any(
        len(set(cells)) < len(cells) or (cells and all(cell[0].isdigit() for cell in cells))
        for column, cells in columns.items()
        if not row.cell(column)[0].isdigit()
    )
    return over_names and over_answers
