"""Choosing the columns of a table that hold the names."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from spider_race.rosters.cells import Kind, is_east_asian, is_single, kind, name_score
from spider_race.rosters.headings import Heading, heading_of, is_one_of, words_of
from spider_race.rosters.sheet import Row

_PARTS = (Heading.GIVEN, Heading.PARTICLE, Heading.FAMILY, Heading.SECOND_FAMILY)
_LEAST = 0.15
"""A column that scores less holds no names."""
_ANSWERS = 0.34
"""A column with no greater share of different values holds answers, such as "Yes"."""
_CLOSE = 0.8
"""A column that scores this share of the best one's might as well be the names."""


class Found(NamedTuple):
    columns: list[int]
    headed: bool = False
    """Whether a heading says so."""
    rival: int | None = None
    """Another column that is as likely."""


def name_columns(header: Row | None, body: Sequence[Row]) -> Found:
    headings = [heading_of(cell) for cell in header.cells] if header else []
    width = max((len(row.cells) for row in body), default=0)
    scores = [_score(body, column) for column in range(width)]
    found = _by_heading(header, body, scores) if header else None
    if not found:
        for column, heading in enumerate(headings[:width]):
            if heading is Heading.OTHER:
                # One word of a long question proves little: "Comment vous appelez-vous ?"
                is_asked = header and header.cell(column).endswith("?") and scores[column] > _CLOSE
                scores[column] *= 0.3 if is_asked and not _are_halves(body, column) else 0
        found = _by_content(header, body, scores)
    if all(is_east_asian(cell) for column in found.columns for cell in _values(body, column)):
        family = [c for c in found.columns if headings[c : c + 1] == [Heading.FAMILY]]
        return found._replace(columns=family + [c for c in found.columns if c not in family])
    return found


def _by_heading(header: Row, body: Sequence[Row], scores: Sequence[float]) -> Found | None:
    headed: dict[Heading, list[int]] = {heading: [] for heading in Heading}
    for column, cell in enumerate(header.cells[: len(scores)]):
        if (heading := heading_of(cell)) and _may_hold_names(body, column, heading):
            headed[heading].append(column)
    full, alias, asking = headed[Heading.FULL], headed[Heading.ALIAS], headed[Heading.ASKING]
    given, particle, family, second = (headed[part][:1] for part in _PARTS)
    plain = (full or [c for c in asking if [c + 1] == family])[:1]
    if bool(given) != bool(family) and plain and _is_other_half(body, plain[0], given + family):
        # Beside one half of a name, "Name" is the other half.
        given, family = given or plain, family or plain
    if given and family:
        return Found(given + particle + family + second, True)

    for columns in (full, alias, asking, given + family):
        # An anonymous form has a column "Name" that says "anonymous" all the way down.
        best = max((scores[column] for column in columns + asking), default=0)
        likely = [column for column in columns if scores[column] >= best / 2]
        if not likely:
            continue
        column, *others = likely
        if columns != alias and (beside := _unknown_half(header, body, column)) is not None:
            return Found([beside, column] if columns == family else [column, beside], True)
        if (
            columns == asking
            and others[:1] == [column + 1]
            and _are_halves(body, column, column + 1)
        ):
            return Found([column, column + 1], True)
        rivals = (
            other
            for other in others
            if (columns == asking or header.cell(other) == header.cell(column))
            and scores[other] >= _CLOSE * best
            and _differ(body, column, other)
        )
        return Found([column], True, next(rivals, None))
    return None


def _unknown_half(header: Row, body: Sequence[Row], column: int) -> int | None:
    """Return the neighbour that has the rest of the name, under a heading that we do not know."""
    # English has its own word for a given name. "Nome" and "Navn" may mean either.
    if is_one_of("nobody", header.cell(column)):
        return None
    if fmean(map(is_single, _values(body, column))) <= 0.6:
        return None
    for beside in (column + 1, column - 1) if column else (1,):
        heading = header.cell(beside)
        if not heading_of(heading) and not heading.endswith("?") and _are_halves(body, beside):
            return beside
    return None


def _by_content(header: Row | None, body: Sequence[Row], scores: Sequence[float]) -> Found:
    options: dict[tuple[int, ...], float] = {
        (column,): score for column, score in enumerate(scores) if score >= _LEAST
    }
    for left in range(len(scores) - 1):
        if {(left,), (left + 1,)} <= set(options) and _are_halves(body, left, left + 1):
            options[left, left + 1] = max(options.pop((left,)), options.pop((left + 1,))) * 1.25
    options = {
        columns: score * (1 + _share_in_addresses(body, columns))
        for columns, score in sorted(options.items())
    }
    best = max(options.values(), default=0)
    close = [columns for columns, score in options.items() if score >= _CLOSE * best]
    if not close:
        return Found([])
    # In a list without headings, the name comes before what is said about it.
    return Found(list(close[0]), rival=close[1][0] if header and len(close) > 1 else None)


def _values(body: Sequence[Row], column: int) -> list[str]:
    return [cell for row in body if (cell := row.cell(column))]


def _variety(values: Sequence[str]) -> float:
    return len(set(values)) / len(values) if values else 0


def _score(body: Sequence[Row], column: int) -> float:
    """Names look like names, are in every row and do not repeat."""
    values = _values(body, column)
    variety = _variety(values)
    return sum(map(name_score, values)) / len(body) * variety if variety > _ANSWERS else 0


def _may_hold_names(body: Sequence[Row], column: int, heading: Heading) -> bool:
    """A heading misleads where "Username" stands over addresses, or "Student" over numbers."""
    cells = _values(body, column)
    # Under "Name" and with nothing else to go by, "7" is a name. "P7" always may be.
    any_number = heading is Heading.FULL and all(len(row.filled()) < 3 for row in body)
    names = sum(
        kind(cell) is Kind.WORDS or (kind(cell) is Kind.NUMBER and (any_number or _is_tag(cell)))
        for cell in cells
    )
    return 2 * names >= len(cells) > 0 and (
        heading is not Heading.ALIAS or _variety(cells) > _ANSWERS
    )


def _is_tag(cell: str) -> bool:
    return cell[0].isalpha() and len(cell) < 5


def _is_other_half(body: Sequence[Row], column: int, half: Sequence[int]) -> bool:
    repeating = sum(row.name(list(half)) in row.cell(column) for row in body)
    return 2 * repeating <= len(body)


def _are_halves(body: Sequence[Row], *columns: int) -> bool:
    """Whether these columns hold single names, and are too varied for classes or answers."""
    return all(
        len(values) >= 0.7 * len(body)
        and fmean(is_single(cell) and name_score(cell) > 0.45 for cell in values) > 0.6
        and _variety(values) > (0.7 if len(values) < 12 else 0.5)
        for values in (_values(body, column) for column in columns)
    )


def _differ(body: Sequence[Row], one: int, other: int) -> bool:
    return any(row.cell(one) != row.cell(other) for row in body)


def _share_in_addresses(body: Sequence[Row], columns: Sequence[int]) -> float:
    """Return the share of rows whose e-mail address has a word of these cells before its "@"."""

    def matches(row: Row) -> bool:
        boxes = "".join(c.partition("@")[0] for c in row.cells if kind(c) is Kind.ADDRESS).lower()
        return any(len(word) > 2 and word in boxes for word in words_of(row.name(list(columns))))

    return fmean(map(matches, body))
