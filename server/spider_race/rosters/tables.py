"""Cutting a file's rows into tables, each under the row that names its columns."""

from collections.abc import Sequence

from msgspec import Struct

from spider_race.rosters import cells, vocabulary
from spider_race.rosters.cells import is_data, is_name, is_whole_name, mostly, values
from spider_race.rosters.sheet import Doubt, Row
from spider_race.rosters.vocabulary import heading_of, is_one_of, is_total, names_people

_NEAR = 12
"""Rows on either side of a heading that it is judged by."""


class Table(Struct):
    header: Row | None
    body: list[Row]
    columns: list[int] = []
    """Those that make the name, once they have been looked for."""
    headed: bool = False
    """Whether a heading says so."""
    doubt: Doubt | None = None

    def promises_names(self) -> bool:
        return bool(self.header and any(map(names_people, self.header.cells)))

    def records(self) -> list[Row]:
        """Return the rows to judge the columns by. A title or a note has only one cell."""
        rows = [row for row in self.body if not is_total(row.first())]
        wide = [row for row in rows if not row.is_lone()]
        return wide if len(wide) > 1 or 2 * len(wide) >= len(rows) else rows

    def names(self) -> set[str]:
        return {row.name(self.columns) for row in self.records()} - {""}

    def rank(self) -> tuple[bool, bool, int]:
        return self.headed, self.promises_names(), sum(1 + is_name(n) for n in self.names())

    def adds_to(self, chosen: "Table") -> bool:
        """Whether it lists people who are not in the chosen table."""
        more = self.names() - chosen.names()
        is_sure = self.headed and (len(more) > 1 or not self.body[0].is_lone())
        return any(is_sure or is_name(name) for name in more)


def tables_in(rows: Sequence[Row]) -> list[Table]:
    """Headings that are repeated continue their table."""
    tables = [Table(None, [])]
    for at, row in enumerate(rows):
        table, below = tables[-1], rows[at + 1 : at + 1 + _NEAR]
        if table.header and row.cells == table.header.cells:
            row.skip = "heading"
        elif _is_header(row, table, [other for other in below if other.cells != row.cells]):
            tables.append(Table(row, []))
        else:
            table.body.append(row)
    return [table for table in tables if table.header or table.body]


def _is_header(row: Row, current: Table, below: list[Row]) -> bool:
    text, above = row.first(), [r for r in current.body[-_NEAR:] if len(r.cells) == len(row.cells)]
    if any(map(cells.ADDRESS.fullmatch, row.cells)):
        return False
    certain = [c for c in row.cells if any(is_one_of(topic, c) for topic in vocabulary.CERTAIN)]
    # Somebody may be called "Last", but not "First" as well.
    if any(map(names_people, certain)) or len(set(certain)) > 1:
        return True
    near = [other for other in above + below if other.cells[1:]]
    # A role such as "Student" comes again in its column, which a heading does not.
    fresh = {c: row.cell(c) for c in row.filled() if row.cell(c) not in values(near, c)}
    naming = [heading_of(cell) for cell in fresh.values() if names_people(cell)]
    heads_reserves = row.is_lone() and vocabulary.mentions("reserve", text)
    # Directly over a heading, "Entrants:" was only a title.
    over = None if current.body else current.header
    is_titled = over and over.is_lone() and is_one_of("title", over.first())
    if "full" in naming or len(naming) > 1 or heads_reserves or (naming and is_titled):
        return True
    if not below or not _may_begin(row, current):
        return False
    if row.is_lone() or (naming and not current.promises_names()):
        return bool(naming) or (text.endswith(("?", "？")) and not is_name(text[:-1]))
    known = {c for c, cell in fresh.items() if is_one_of("other", cell) or cell.endswith("?")}
    signs = known | cells.words_over_data(row, Table(None, below).records())
    # "Ann, Unrated" has a word over numbers too, so a cell that is like its column counts against.
    alike = [
        like
        for like in (is_data, is_whole_name, lambda cell: is_name(cell) and cells.is_single(cell))
        for cell, column in ((fresh[c], values(near, c)) for c in fresh.keys() - known)
        if like(cell) and mostly(like, column) and 2 * len(set(column)) > len(column)
    ]
    is_record = len(fresh) < len(row.filled()) or is_data in alike or is_whole_name in alike
    return not is_record and len(signs) > bool(alike)


def _may_begin(row: Row, current: Table) -> bool:
    """Whether a table may begin here: at the top, under titles or after a gap."""
    is_after_gap = bool(current.body) and row.line > current.body[-1].line + 1
    if current.promises_names():
        return is_after_gap and not is_total(row.first())
    return is_after_gap or all(
        len(other.filled()) < len(row.filled()) or (other.is_lone() and not is_name(other.first()))
        for other in current.body[-_NEAR:]
    )
