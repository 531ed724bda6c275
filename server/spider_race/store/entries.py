"""The rows that rooms store beside their chunks, and how a commit gathers them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from spider_race.store.sql import Change, Row

_STEPS = count()


class Entry(NamedTuple):
    statement: "Statement"
    row: Row


class Statement:
    """The SQL that stores one kind of entry. Call it with a row's values to make an entry.

    It finds the rows in ``given``, as a `Change` does, with their room as a first column. In it,
    ``{columns}`` stands for their names, and ``{excluded}`` for the same after ``excluded.``.
    """

    def __init__(
        self, columns: str, *sql: str, key: int = 1, barrier: bool = False, redone: bool = False
    ) -> None:
        self.step = next(_STEPS)
        """Statements run in the order in which they were made, and not in that of their entries."""
        self.barrier = barrier
        """All that a room entered before such an entry is stored before it, and the rest after."""
        self.redone = redone
        """Such an entry is dropped if the barrier before it is at once entered again."""
        self.key = key
        """How many of its first columns say what a row is about. Of two alike, the later stands."""
        self._columns = f"room text, {columns}"
        names = [column.split()[0] for column in self._columns.split(",")]
        excluded = ", ".join(f"excluded.{name}" for name in names)
        self._sql = [each.format(columns=", ".join(names), excluded=excluded) for each in sql]
        self.names = names[1:]

    def __call__(self, *first: object, **by_name: object) -> Entry:
        """Pass over any other name, so that all of a fact's fields may be given."""
        return Entry(self, (*first, *(by_name[name] for name in self.names[len(first) :])))

    def changes(self, rows: Sequence[Row]) -> list[Change]:
        return [Change(self._columns, sql, rows) for sql in self._sql]


def entering(rooms: Iterable[tuple[str, Sequence[Entry]]]) -> list[Change]:
    """Return the changes that store these rooms' entries: no more for many rooms than for one."""
    batches: defaultdict[tuple[int, Statement], dict[Row, Row]] = defaultdict(dict)
    for room, entries in rooms:
        barriers, latest = 0, None
        redone: list[tuple[Statement, Row]] = []
        for entry in entries:
            statement, row = entry
            if entry == latest:  # Or a burst of rulings would cost a round of statements each.
                for earlier, about in redone:
                    batches[barriers, earlier].pop(about, None)
                redone = []
            elif statement.barrier:
                barriers, latest, redone = barriers + 1, entry, []
            about = room, *row[: statement.key]
            batches[barriers, statement][about] = room, *row
            if statement.redone:
                redone.append((statement, about))
    return [
        change
        for barriers, statement in sorted(batches, key=lambda batch: (batch[0], batch[1].step))
        if batches[barriers, statement]
        for change in statement.changes([*batches[barriers, statement].values()])
    ]
