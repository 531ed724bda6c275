"""What reading a roster gives: the file as a grid, and where the names are in it."""

from typing import Literal

from msgspec import Struct

from spider_protocol.errors import Code
from spider_protocol.limits import MAX_NAME, MAX_PLAYERS
from spider_race.text import likeness
from spider_race.words import Key, Refusal

MAX_COLUMNS = 500

Skip = Literal["above", "heading", "total", "note", "blank", "other_table", "hidden"]
"""Why a row is not an entrant."""


class Doubt(Struct):
    """Something for the organiser to settle. ``key`` names its words."""

    key: Key
    args: dict[str, str | int] = {}


def doubt(key: Key, **args: str | int) -> Doubt:
    return Doubt(key, args)


class Unreadable(Refusal):
    def __init__(self, key: Key, **args: str | int) -> None:
        super().__init__(Code.BAD_ROSTER, key, **args)


class Row(Struct):
    line: int
    cells: list[str]
    skip: Skip | None = None

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    def is_lone(self) -> bool:
        return len(self.filled()) == 1

    def first(self) -> str:
        return next(filter(None, self.cells), "")

    def name(self, columns: list[int]) -> str:
        return " ".join(filter(None, map(self.cell, columns)))


class Choices(Struct):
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
    """Those from which the organiser may choose."""
    tab: int = 0
    tabs: list[str] = []
    """The names of a workbook's sheets."""

    def entries(self) -> list[tuple[int, str]]:
        return [(row.line, row.name(self.columns)) for row in self.rows if not row.skip]

    def sure_names(self) -> list[str]:
        """For a program that has no preview: return the names, or refuse with the first doubt."""
        for cause in self.doubts:
            raise Unreadable(cause.key, **cause.args)
        line_of: dict[str, int] = {}
        for line, name in self.entries():
            if not name:
                raise Unreadable("roster_name_missing", line=line)
            if len(name) > MAX_NAME:
                raise Unreadable("roster_name_long", line=line, text=name[:20], limit=MAX_NAME)
            if (first := line_of.setdefault(likeness(name), line)) != line:
                raise Unreadable("roster_name_twice", line=line, name=name, first=first)
            if len(line_of) > MAX_PLAYERS:
                raise Unreadable("roster_too_many", line=line, limit=MAX_PLAYERS)
        if not line_of:
            raise Unreadable("roster_empty")
        return [name for _, name in self.entries()]
