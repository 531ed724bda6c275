"""Telling a table's people from its titles, totals and notes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from spider_race.rosters.cells import Kind, is_single, kind, name_score
from spider_race.rosters.headers import is_data
from spider_race.rosters.headings import begins_with, heading_of, is_one_of, mentions
from spider_race.rosters.sheet import Doubt, Row, Skip, doubt
from spider_race.rosters.tables import Table, shape
from spider_race.words import Key

_BULLET = re.compile(
    r"(?:#?(?P<number>\d{1,3}) ?[.):、-]+(?!\d)|#?(?P<bare>\d{1,3})(?= )"
    r"|[-*–](?= |$)|[•·◦▪]|\[[ x]\]) ?"
)
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")
_TRAILING_ADDRESS = re.compile(r"(?<=\w) [-–:]? ?[<(]?[^\s@<(]+@[^\s@]+\.\w+[>)]?$")
_LABEL = re.compile(r"[:：]$|^#+ |^//|^[-=*]{2,} .* [-=*]{2,}$")
_SECTION = re.compile(r"(group|class|table|team|year|grade) \w{1,3}", re.IGNORECASE)
_ENOUGH = 3
"""How many signs make a row at either end of a table a summary. A person may show one or two."""
_UNLIKELY, _SENTENCE, _DOUBTFUL = 0.35, 0.5, 0.7
"""Name scores. "Fee: 5 each", "Games in the hall" and "Player 7" fall below each in turn."""


def sift(table: Table, columns: list[int]) -> list[Doubt]:
    """Mark the rows that are not people, tidy the names, and return what could go either way."""
    sieve = _Sieve(table, columns)
    sieve.skip_repeated_headings()
    sieve.strip_bullets()
    sieve.skip_notes_and_totals()
    sieve.trim_top()
    sieve.trim_foot()
    return sieve.doubts


class _Sieve:
    def __init__(self, table: Table, columns: list[int]) -> None:
        self._header, self._body, self._columns = table.header, table.body, columns
        self._is_wide = sum(len(row.filled()) > len(columns) for row in table.body) > 1
        self.doubts: list[Doubt] = []

    def skip_repeated_headings(self) -> None:
        for above, row in pairwise(self._body):
            if self._header and row.cells == self._header.cells:
                row.skip = "heading"
                if self._is_wide and len(above.filled()) == 1:
                    above.skip = "note"

    def strip_bullets(self) -> None:
        rows, column = self._kept(), self._columns[0]
        marks = [(row, mark) for row in rows if (mark := _BULLET.match(row.cell(column)))]
        numbers = [int(n) for _, mark in marks if (n := mark["number"] or mark["bare"])]
        # "50 Cent" is a name, unless 49 and 51 stand beside him.
        counting = len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
        if 2 * len(marks) < max(len(rows), 1) or (
            any(m["bare"] for _, m in marks) and not counting
        ):
            return
        for row, mark in marks:
            row.cells[column] = row.cell(column)[mark.end() :]
        # Above number 2 stands number 1. Above number 1 may stand a title.
        for row in rows[: rows.index(marks[0][0])] if numbers[:1] <= [1] else ():
            if name_score(row.first()) < _DOUBTFUL or mentions("title", row.first()):
                row.skip = "above"
            else:
                self._doubt("roster_unsure_line", row)

    def skip_notes_and_totals(self) -> None:
        rows = self._kept()
        shapes = {shape(row) for row in rows if self._name(row)}
        for row in rows:
            for column in set(self._columns) & set(row.filled()):
                cell = _FORMULA_GUARD.sub("", row.cell(column))
                row.cells[column] = _TRAILING_ADDRESS.sub("", cell)
            name = self._name(row)
            if _is_total(name if kind(name) is Kind.WORDS else row.first()):
                row.skip = "total"
            elif not name:
                row.skip = _why_nameless(row, shapes)
            elif _is_note(row, self._is_wide):
                row.skip = "note"

    def trim_top(self) -> None:
        """Take off the titles above a list, and the rows that a gradebook has above its people."""
        while len(rows := self._kept()) > 2:
            top, *rest = rows
            if not self._header and self._is_title(top, rest):
                top.skip = "above"
            elif self._header and self._is_subheading(top, rest):
                top.skip = "heading"
            elif self._lacking(top, rest) + self._strangeness(top, rest) >= _ENOUGH:
                top.skip = "note"
            else:
                self._question(top, rest)
                return

    def trim_foot(self) -> None:
        while len(rows := self._kept()) > 2:
            *rest, last = rows
            name, adds_up = self._name(last), _adds_up(last, rest)
            signs = self._lacking(last, rest) + self._strangeness(last, rest) + 2 * adds_up
            is_somebody = begins_with("somebody", name)
            if self._is_footer(last, rest):
                last.skip = "note"
            elif (is_one_of("total", name) and self._is_over_a_total(last)) or signs + (
                begins_with("total", name) and not is_somebody
            ) >= _ENOUGH:
                last.skip = "total"
            else:
                if adds_up and rest[2:] and is_single(name) and not is_somebody:
                    self._doubt("roster_unsure_line", last)
                return

    def _is_over_a_total(self, row: Row) -> bool:
        below = (other for other in self._body if other.line == row.line + 1)
        return self._is_wide and any(other.skip == "total" for other in below)

    def _question(self, top: Row, rest: Sequence[Row]) -> None:
        """Doubt a first row that is neither clearly somebody nor clearly not."""
        name = self._name(top)
        if self._lacking(top, rest) > 1:
            self._doubt("roster_unsure_line", top)
        if self._header:
            return
        # Headings for the halves of a name often end alike, as "Fornavn" and "Etternavn" do.
        endings = {top.cell(column)[-4:].lower() for column in self._columns}
        is_sentence = name_score(name) < _SENTENCE and self._strangeness(top, rest) > 1
        if is_one_of("other", name) and not is_one_of("somebody", name):
            self._doubt("roster_unsure_heading", top)
        elif is_sentence or len(endings) < len(self._columns) or _over_data(top, rest):
            self._doubt("roster_unsure_line", top)

    def _is_title(self, top: Row, rest: Sequence[Row]) -> bool:
        text = top.first()
        if len(top.filled()) > 1:
            return False
        if text.endswith(("?", "？")) or (kind(text) is not Kind.WORDS and self._are_names(rest)):
            return True
        gaps = [b.line > a.line + 1 for a, b in pairwise([top, *rest])]
        # Up to three lines of titles, in a list that does not have a gap after every line.
        set_apart = any(gaps[:3]) and not all(gaps[gaps.index(True) + 1 :])
        odd = name_score(text) < _DOUBTFUL and self._are_names(rest[len(rest) // 2 :])
        over_date = kind(rest[0].first()) is Kind.NUMBER and len(rest[0].filled()) == 1
        if mentions("title", text):
            return set_apart or odd or self._is_wide
        return odd and (set_apart or over_date or (self._is_wide and not text.islower()))

    def _is_subheading(self, top: Row, rest: Sequence[Row]) -> bool:
        """A survey's second row of headings has words over its data, or nothing at all."""
        name = self._name(top)
        if _over_data(top, rest):
            return name_score(name) < _UNLIKELY or heading_of(name) is not None
        data = [column for column in rest[0].filled() if is_data(rest, column)]
        return sum(column < self._columns[0] for column in data) > 1 and not any(
            map(top.cell, data)
        )

    def _is_footer(self, last: Row, rest: Sequence[Row]) -> bool:
        text = self._name(last)
        is_date = kind(text) is not Kind.WORDS and len(text) > 6
        marked = is_date or ": " in text or begins_with("footer", text)
        set_apart = last.line > rest[-1].line + 1
        if set_apart and self._is_wide and len(last.filled()) == 1:
            return name_score(text) < _DOUBTFUL
        return (marked or set_apart) and name_score(text) < _UNLIKELY and self._are_names(rest)

    def _lacking(self, row: Row, rest: Sequence[Row]) -> int:
        """Count up to two facts that people have, and this row of a name and figures lacks."""
        figures = [column for column in row.filled() if column > max(self._columns)]
        if not self._name(row) or {kind(row.cell(column)) for column in figures} != {Kind.NUMBER}:
            return 0
        # Compare with the fuller half of the rows, since some of the rest may be summaries too.
        people = sorted(rest, key=lambda other: -len(other.filled()))[: len(rest) // 2 + 1]
        blank = (column for column in range(figures[0]) if not row.cell(column))
        return min(2, sum(all(_is_short(other.cell(c)) for other in people) for c in blank))

    def _strangeness(self, row: Row, rest: Sequence[Row]) -> int:
        """Return how unlike the others' its name is written: 1 for one word, 2 for a phrase."""
        name, others = self._name(row), [self._name(other) for other in rest]
        if "," not in name and 2 * sum("," in other for other in others) > len(others):
            return 2 - is_single(name)
        whole = sum(name_score(other) == 1 for other in others)
        if name_score(name) == 1 or name.islower() or 2 * whole < len(others):
            return 0
        return 2 if any(word.islower() for word in name.split()) else 1

    def _are_names(self, rows: Sequence[Row]) -> bool:
        return 2 * sum(name_score(self._name(row)) > _DOUBTFUL for row in rows) >= len(rows)

    def _kept(self) -> list[Row]:
        return [row for row in self._body if not row.skip]

    def _name(self, row: Row) -> str:
        return row.name(self._columns)

    def _doubt(self, key: Key, row: Row) -> None:
        self.doubts.append(doubt(key, line=row.line, text=self._name(row)))


def _over_data(top: Row, rest: Sequence[Row]) -> bool:
    """Whether it has a word over numbers or addresses, other than a remark such as "excused"."""
    words = (c for c in top.filled() if kind(top.cell(c)) is Kind.WORDS)
    return any(is_data(rest, column) and not top.cell(column).islower() for column in words)


def _is_short(cell: str) -> bool:
    """Whether this is a fact such as a class, and not a remark that some rows simply lack."""
    return bool(cell) and (kind(cell) is not Kind.WORDS or len(cell.split()) < 3)


def _is_total(label: str) -> bool:
    words = re.sub(r"\(.*\)|[:：=].*|\d+", "", label)
    if is_one_of("total", words):
        return ":" in label or not is_one_of("somebody", words)
    return bool(re.match(r"(?i)(sub|grand )?totale?s? ", label)) and name_score(label) < 1


def _is_note(row: Row, in_table: bool) -> bool:
    text = row.first()
    if len(row.filled()) > 1:
        return text.endswith(":") and name_score(text) > 0 and len(row.filled()) == 2
    is_section = mentions("title", text) or _SECTION.fullmatch(text)
    return bool(_LABEL.search(text) or (in_table and (is_section or name_score(text) < _UNLIKELY)))


def _why_nameless(row: Row, shapes: set[tuple[tuple[int, Kind], ...]]) -> Skip | None:
    """Return None for somebody's row in which the name is missing."""
    cells = shape(row)
    if len(cells) < 2 and all(held is Kind.NUMBER for _, held in cells):
        # A sign-up sheet is often numbered, or timed, further down than it is filled in.
        return "blank"
    fits = [other for other in shapes if set(cells) <= set(other)]
    return None if any(2 * len(cells) >= len(other) - 1 for other in fits) else "note"


def _adds_up(last: Row, rest: Sequence[Row]) -> bool:
    """Whether one of its figures is the sum of those above."""
    for column in last.filled():
        amounts = [amount for row in rest if (amount := _amount(row.cell(column)))]
        counting = amounts == [1, 2]
        if (
            len(amounts) > 1
            and not counting
            and abs(sum(amounts) - _amount(last.cell(column))) < 0.01
        ):
            return True
    return False


def _amount(cell: str) -> float:
    digits = re.search(r"\d+([.,]\d+)?", cell) if kind(cell) is Kind.NUMBER else None
    return float(digits[0].replace(",", ".")) if digits else 0
