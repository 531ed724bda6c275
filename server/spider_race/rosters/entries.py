"""Telling a table's people from its titles, totals and notes.

A row is left out without a word only if its text and its place both say that it is nobody. One
that is merely unlike the others is asked about.
"""

import re
from itertools import pairwise, takewhile
from typing import Literal

from spider_race.rosters import cells
from spider_race.rosters.cells import is_figure, is_name, is_single, mostly, words_over_data
from spider_race.rosters.sheet import Doubt, Row, doubt
from spider_race.rosters.tables import Table
from spider_race.rosters.vocabulary import is_one_of, is_total, mentions

_BULLET = re.compile(
    r"(?:#?(?P<number>\d{1,3}) ?[.):、-]+(?!\d)|#?(?P<bare>\d{1,3})(?= (?!\S+ 20\d\d$))"
    r"|[-*–](?= |$)|[•·◦▪]|\[[ x]\]) ?"
)
_AROUND_A_NAME = re.compile(r"^'(?=[=+@-])|(?<=\w) [-–:]? ?[<(]?[^\s@<(]+@[^\s@]+\.\w+[>)]?$")
"""A spreadsheet's guard against a formula, or an e-mail address."""
_LABEL = re.compile(r"[:：]$|^#+ |^//|^[-=*]{2,} .* [-=*]{2,}$")
_SECTION = re.compile(r"(?i)(group|class|table|team|year|grade) (\d+\w?|\w)")
_PHRASE = re.compile(r"[:：!]|( \S+){3}")

_Verdict = Literal["entrant", "likely", "unlikely", "nobody"]


def sift(table: Table, columns: list[int]) -> list[Doubt]:
    """Mark the rows that are not people, tidy the names, and return what could go either way."""
    unlisted = _tidy_names(table.body, columns)
    for row in table.body:
        label = row.name(columns) if cells.is_words(row.name(columns)) else row.first()
        is_note = mentions("filler", label) or _LABEL.search(label)
        row.skip = "total" if is_total(label) else "note" if is_note else None
    rows = [row for row in table.body if not row.skip and row.name(columns)]
    peers = _Peers(rows, columns, unlisted)
    verdicts = {row.line: peers.judge(row, at_end=False) for row in rows}
    # From each end inwards, as far as the first entrant.
    for order, may_head in ((rows[::-1], False), (rows, not table.header)):
        for row in order[:20]:
            if (verdict := peers.judge(row, at_end=True, may_head=may_head)) == "entrant":
                break
            verdicts[row.line] = verdict
    for row in table.body:
        if verdicts.get(row.line) in ("unlikely", "nobody"):
            row.skip = "note"
        elif not (row.skip or row.name(columns) or peers.lacks_only_a_name(row)):
            row.skip = "note" if any(map(cells.is_words, row.cells)) else "blank"
    unsure = (row for row in rows if verdicts[row.line] in ("likely", "unlikely"))
    return [doubt("roster_unsure_line", line=row.line, text=row.name(columns)) for row in unsure]


class _Peers:
    """What the rows of one list have in common."""

    def __init__(self, rows: list[Row], columns: list[int], unlisted: set[int]) -> None:
        self._columns, above = columns, takewhile(lambda row: row.line in unlisted, rows)
        self._apart = {row.line for row in (*above, *_set_apart(rows), *_set_apart(rows[::-1]))}
        # Summaries may be many, but people have the fuller rows.
        self._fuller = sorted(rows, key=lambda r: len(r.filled()))[(len(rows) - 1) // 2 :][-20:]
        filled = [set(row.filled()) - set(columns) for row in self._fuller]
        self._usual = set.intersection(*filled or [set()])
        names = [row.name(columns) for row in rows]
        self._are_names = mostly(is_name, (n for n in names[1:] or names if not _is_worded(n)))
        # "Team A" directly over "Team B" is hardly a title.
        pairs = (p for p in pairwise(rows) if all(_SECTION.fullmatch(r.name(columns)) for r in p))
        self._teams = {row.line for pair in pairs for row in pair}
        self._are_whole = mostly(cells.is_whole_name, names)
        singles = [name for name in names if is_single(name) and not cells.is_east_asian(name)]
        plain = [name for name in names if "," not in name]
        self._odd_ones = [few[0] for few in (singles, plain) if len(few) == 1 and len(names) > 2]
        strays = {r.line for r in rows if _is_stray(r, r.name(columns), r.line in unlisted)}
        # If most are so, the entrants are "Team A" and "Team B".
        self._strays = strays if 2 * len(strays) <= len(rows) else set()

    def lacks_only_a_name(self, row: Row) -> bool:
        """Whether a row with no name is somebody's. A sign-up sheet is numbered or timed ahead."""
        is_slot = row.is_lone() and (is_figure(row.first()) or _is_worded(row.first()))
        is_alike = 2 * sum(bool(cells.values([row], c)) for c in self._usual) > len(self._usual)
        return is_alike and not is_slot and not words_over_data(row, self._fuller)

    def judge(self, row: Row, *, at_end: bool, may_head: bool = False) -> _Verdict:
        """``may_head`` says that no heading stands above it, so it may be one, or a title."""
        name, is_lone = row.name(self._columns), row.is_lone()
        if not (is_lone or at_end):
            return "entrant"
        is_unlike, is_worded = self._are_names and not is_name(name), _is_worded(name)
        is_apart, is_bare = is_lone and row.line in self._apart, is_lone and bool(self._usual)
        is_misfit = bool(words_over_data(row, [r for r in self._fuller if r is not row]))
        rest = [row.cell(column) for column in row.filled() if column not in self._columns]
        is_summary = all(map(is_figure, rest)) and not self._usual <= set(row.filled())
        is_phrase = is_unlike and (bool(_PHRASE.search(name)) or (is_apart and is_bare))
        is_out_of_place = is_apart or is_bare or (is_unlike and (is_misfit or is_summary))
        if ((is_worded or is_phrase) and is_out_of_place) or (is_worded and is_unlike and is_lone):
            return "unlikely" if row.line in self._teams else "nobody"
        is_odd = (is_unlike and " " in name) or name in self._odd_ones or is_one_of("other", name)
        # A total in a word that we do not know is one word, with nothing but figures beside it.
        is_sum = name in self._odd_ones and bool(rest) and all(map(is_figure, rest))
        is_sparse = not is_lone and 2 * len(row.filled()) <= len(self._usual) + len(self._columns)
        is_title = is_odd or is_worded or is_misfit or (is_apart and not is_single(name))
        signs = is_odd + is_worded + is_misfit + is_apart + is_summary + (is_phrase and is_lone)
        # "Juniors", over a part of the list.
        if row.line in self._strays or (is_bare and self._are_whole and is_single(name)):
            return "unlikely"
        if signs > 1 or is_sum or is_sparse or (may_head and (is_title or is_bare)):
            return "unlikely" if is_odd else "likely"
        return "entrant"


def _tidy_names(rows: list[Row], columns: list[int]) -> set[int]:
    """Take off what stands around each name. Return the lines that lack their list's bullet."""
    for row in rows:
        for column in set(columns) & set(row.filled()):
            row.cells[column] = _AROUND_A_NAME.sub("", row.cell(column))
    marks = [(row, mark) for row in rows if (mark := _BULLET.match(row.cell(columns[0])))]
    numbers = [int(n) for _, mark in marks if (n := mark["number"] or mark["bare"])]
    # "50 Cent" is a name, unless 49 and 51 stand beside him.
    counting = len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
    if 2 * len(marks) < max(len(rows), 1) or (any(m["bare"] for _, m in marks) and not counting):
        return set()
    for row, mark in marks:
        row.cells[columns[0]] = row.cell(columns[0])[mark.end() :]
    # Above number 2 stands number 1.
    return {r.line for r in rows} - {r.line for r, _ in marks} if numbers[:1] <= [1] else set()


def _is_worded(text: str) -> bool:
    """Whether it has the words of a title, a total or a footer, or is a date."""
    opening = "".join(text.split()[:1])
    is_label = is_total(opening) or (is_one_of("footer", opening) and not is_name(text))
    is_date = is_figure(text) and len(text) > 6
    return is_label or is_date or mentions("title", text) or bool(_SECTION.fullmatch(text))


def _is_stray(row: Row, name: str, lacks_bullet: bool) -> bool:
    """Whether it reads as a sum beside its label, a remark, or the title of a part of the list."""
    if not row.is_lone():
        return name.isdigit()
    is_remark = bool(_PHRASE.search(name)) and not is_name(name)
    return is_remark or bool(_SECTION.fullmatch(name)) or (lacks_bullet and is_single(name))


def _set_apart(rows: list[Row]) -> list[Row]:
    """Return up to three first rows if a gap follows them, in a list that is not all gaps."""
    gaps = [abs(a.line - b.line) > 1 for a, b in pairwise(rows)]
    ends = [at + 1 for at, gap in enumerate(gaps[:3]) if gap and not all(gaps[at + 1 : at + 3])]
    return rows[: max(ends, default=0)]
