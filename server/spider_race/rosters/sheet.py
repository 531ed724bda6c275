"""What reading a roster gives: the file as a grid, and where the names are in it."""

from typing import Literal

from msgspec import Struct

from spider_race.words import Key

MAX_ROWS = 2000
MAX_COLUMNS = 500
MAX_CHARACTERS = 2_000_000

Skip = Literal["above", "heading", "total", "note", "blank", "other_table"]
"""Why a row is not an entrant."""


class Doubt(Struct):
    """Something for the organiser to settle. ``key`` names its words."""

    key: Key
    args: dict[str, str | int] = {}


def doubt(key: Key, **args: str | int) -> Doubt:
    return Doubt(key, args)


class Unreadable(Exception):
    """There is not even a grid to show."""

    def __init__(self, key: Key, **args: str | int) -> None:
        self.cause = Doubt(key, args)


class Row(Struct):
    line: int
    cells: list[str]
    skip: Skip | None = None

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    def first(self) -> str:
        return next(filter(None, self.cells), "")

    def name(self, columns: list[int]) -> str:
        return " ".join(filter(None, map(self.cell, columns)))


class Choices(Struct):
    """What the organiser has settled about how to open the file."""

    encoding: str | None = None
    tab: int | None = None


class Sheet(Struct):
    rows: list[Row]
    """Every row that is not blank, so that nothing is left out unseen."""
    columns: list[int]
    """The columns that make the name, in the order in which they are joined."""
    doubts: list[Doubt]
    encoding: str | None = None
    encodings: list[str] = []
    """Those in which the file can be read, likeliest first."""
    tab: int = 0
    tabs: list[str] = []
    """The names of a workbook's sheets."""

    def entries(self) -> list[tuple[int, str]]:
        """Return the line and the name of each entrant."""
        return [(row.line, row.name(self.columns)) for row in self.rows if not row.skip]
