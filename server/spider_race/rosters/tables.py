"""Finding the list of people among a file's titles, summaries and other tables."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from spider_race.rosters.cells import Kind, kind, name_score
from spider_race.rosters.columns import Found, name_columns
from spider_race.rosters.headers import header_rows
from spider_race.rosters.sheet import Row


class Table(NamedTuple):
    header: Row | None
    body: list[Row]
    found: Found

    def names(self) -> set[str]:
        return {row.name(self.found.columns) for row in self.body} - {""}

    def score(self) -> float:
        """A list of people has many names, under a heading that says so, in rows of one shape."""
        full = [row for row in self.body if row.name(self.found.columns)]
        if not full:
            return 0
        [(commonest, alike)] = Counter(map(shape, full)).most_common(1)
        breadth = min(len(commonest), 4) * alike / len(full)
        return sum(map(name_score, self.names())) * (1 + breadth) * (4 if self.found.headed else 1)


def shape(row: Row) -> tuple[tuple[int, Kind], ...]:
    return tuple(
        (c, kind(cell)) for c, cell in enumerate(row.cells) if kind(cell) is not Kind.EMPTY
    )


def tables_in(rows: Sequence[Row]) -> list[Table]:
    """Cut the rows at each row of headings. Headings that are repeated continue their table."""
    tables = []
    for start, end in pairwise([-1, *header_rows(rows), len(rows)]):
        header, body = rows[start] if start >= 0 else None, list(rows[start + 1 : end])
        records = [row for row in body if not header or row.cells != header.cells]
        # Titles and notes have one cell, and would count for the first column.
        wide = [row for row in records if len(row.filled()) > 1]
        judged = wide if len(wide) > 1 else records
        if header or body:
            tables.append(
                Table(header, body, name_columns(header, judged) if judged else Found([]))
            )
    return tables
