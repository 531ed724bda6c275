"""SQL that both databases run, so that the ledger and the players are written only once."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

T = TypeVar("T")

Row = Sequence[Any]

NEVER = 2**62
"""Later than any instant."""


class Change(NamedTuple):
    """One statement for any number of rows, which it finds in a table called ``given``.

    So a commit takes as many round trips for a thousand rooms as for one.
    """

    columns: str
    """Of ``given``, as in ``"room text, race bigint"``."""
    sql: str
    rows: Sequence[Row]

    def names_and_types(self) -> list[list[str]]:
        return [column.split() for column in self.columns.split(",")]


def placeholders(count: int, after: int = 0) -> str:
    """Return ``$1, $2`` and so on, for arguments that follow ``after`` others."""
    return ", ".join(f"${after + number}" for number in range(1, count + 1))


class Sql(Protocol):
    async def query(self, sql: str, *arguments: object, urgent: bool = False) -> Sequence[Row]:
        """Read, with arguments written as ``$1``. SQLite gives a boolean as an integer.

        An ``urgent`` read is one that a race needs. It never waits for one that is not.
        """

    async def change(self, *changes: Change) -> None:
        """Commit durably, all or none."""


def slices(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
