"""Choosing the columns of a table that hold the names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, product

from msgspec.structs import replace

from spider_race.rosters import cells
from spider_race.rosters.cells import is_name, is_single, is_whole_name, mostly, values
from spider_race.rosters.sheet import Row, doubt
from spider_race.rosters.tables import Table
from spider_race.rosters.vocabulary import Heading, heading_of, is_one_of, names_people

_INITIALS = re.compile(r"[^\W\d_]|([^\W\d_]\. ?)+")

_Options = list[list[int]]
"""The columns that most likely make the name, and then any that rival them."""


def name_columns(table: Table) -> Table:
    """Return the table with its columns, and any doubt about them."""
    if not (rows := table.records()):
        return table
    top, header = table.header or rows[0], table.header or Row(0, [])
    every = range(max(len(row.cells) for row in rows))
    likely = _by_cells(rows, (c for c in every if heading_of(header.cell(c)) != "other"))
    headed, anywhere = _by_heading(header, rows, every, likely), _by_cells(rows, every)
    # Unless these are whole names, the names may be under a heading that speaks of something else.
    best, *rivals = headed or likely + ([] if _whole(rows, likely) else anywhere) or [[]]
    # Alone over a table, "Players" is only a title.
    if not headed and table.promises_names() and not (best and header.is_lone()):
        column = next(c for c in header.filled() if names_people(header.cell(c)))
        why = doubt("roster_no_names_under", line=top.line, text=header.cell(column))
        return replace(table, columns=best or [column], doubt=why)
    if not headed and not likely:
        return replace(table, columns=best, doubt=doubt("roster_no_column", line=top.line))
    if joined := _with_initials(header, rows, best):
        best, rivals = joined, [best]
    rival = next((o for o in rivals if any(row.name(o) != row.name(best) for row in rows)), [])
    why = doubt("roster_two_columns", line=top.line, one=top.name(best), other=top.name(rival))
    if all(cells.is_east_asian(cell) for column in best for cell in values(rows, column)):
        best.sort(key=lambda column: heading_of(header.cell(column)) != "family")
    return replace(table, columns=best, headed=bool(headed), doubt=why if rival else None)


def _by_heading(header: Row, rows: list[Row], every: range, likely: _Options) -> _Options:
    """Return the columns whose heading and cells agree."""
    under: dict[Heading | None, list[int]] = defaultdict(list)
    for column in every:
        if (heading := heading_of(header.cell(column))) == "particle" or _may_name(rows, column):
            under[heading].append(column)
    given, family, whole = under["given"], under["family"], under["full"] or under["person"]
    half, particle, second = given + family, under["particle"][:1], under["second_family"][:1]
    if given and family:
        # The halves may be someone else's, as under "Next of kin's surname".
        are_own = all(is_one_of(h, header.cell(under[h][0])) for h in ("given", "family"))
        pairs = zip(given, family, strict=False) if are_own else product(given, family)
        unlike = [[c] for c in under["full"] + under["person"] if not _holds(rows, c, given[0])]
        return [[g, *particle, f, *second] for g, f in pairs] + _whole(rows, unlike)
    if half and whole and not _holds(rows, whole[0], half[0]):
        # Beside one half of a name, "Name" is the other half, but it may look whole.
        joined = [(given or whole)[0], *particle, (family or whole)[0], *second]
        return [joined, *_whole(rows, [whole[:1]])]
    said = [[column] for column in whole or half or under["asking"] or under["alias"]]
    named = [option for option in said if mostly(is_name, values(rows, *option))]
    if whole and _whole(rows, named):
        return named
    # These may be logins or halves of names, with the whole or the rest under another heading.
    is_part = said and (half or not named) and not _whole(rows, said)
    others = under[None] + under["asking"] if is_part else []
    rest = [sorted({*said[0], column}) for column in others if _are_varied(rows, column)]
    return said and _whole(rows, named + likely) + (named or said[:1]) + rest


def _by_cells(rows: list[Row], columns: Iterable[int]) -> _Options:
    words = [c for c in columns if _may_name(rows, c) and _are_varied(rows, c)]
    names = [c for c in words if mostly(is_name, values(rows, c))]
    halves = [c for c in names if mostly(is_single, values(rows, c))]
    whole = [[c] for c in names if c not in halves]
    whole += [[left, right] for left, right in pairwise(halves) if right == left + 1]
    # The name comes before what is said about it, so a word further right is no rival.
    if whole:
        return whole + [[c] for c in halves if c < min(whole)[0]]
    return [[c] for c in (names if names[:1] == words[:1] else names + words)]


def _with_initials(header: Row, rows: list[Row], name: list[int]) -> list[int]:
    """Letters beside half of a name may be initials or a class, unless a heading says which."""
    first, *rest = name
    is_whole = rest or heading_of(header.cell(first)) in ("full", "person")
    if is_whole or not mostly(is_single, values(rows, first)):
        return []
    beside = (c for c in (first - 1, first + 1) if c >= 0 and heading_of(header.cell(c)) != "other")
    letters = (c for c in beside if mostly(_INITIALS.fullmatch, (row.cell(c) for row in rows)))
    return next((sorted([first, column]) for column in letters), [])


def _holds(rows: list[Row], whole: int, half: int) -> bool:
    return 2 * sum(r.cell(half).casefold() in r.cell(whole).casefold() for r in rows) > len(rows)


def _whole(rows: list[Row], options: _Options) -> _Options:
    return [option for option in options if mostly(is_whole_name, (r.name(option) for r in rows))]


def _may_name(rows: list[Row], column: int) -> bool:
    """A heading misleads where "Student" stands over numbers, or "Name" over "anonymous"."""
    held, is_list = values(rows, column), all(row.is_lone() for row in rows)
    tags = {cell for cell in held if len(cell) < 6 and (is_list or not cell[0].isdigit())}
    are_words = mostly(lambda c: c in tags or (cells.is_words(c) and not c.endswith(":")), held)
    return are_words and 3 * len(held) > len(rows) and (len(held) < 3 or len(set(held)) > 1)


def _are_varied(rows: list[Row], column: int) -> bool:
    """Names are in most rows and seldom repeat, unlike classes, answers and remarks."""
    different = {cell for cell in values(rows, column) if cell[1:] or not cell.isascii()}
    is_list = all(row.filled() == [column] for row in rows)
    return is_list or len(different) > (0.7 if len(rows) < 12 else 0.4) * len(rows)
