"""Taking a file through each step, to a `Sheet`."""

import re
from collections.abc import Iterable, Iterator

import chardet

from spider_race.rosters import delimited, workbook
from spider_race.rosters.cells import is_name, is_single
from spider_race.rosters.columns import name_columns
from spider_race.rosters.entries import sift
from spider_race.rosters.sheet import Choices, Doubt, Row, Sheet, Unreadable, doubt
from spider_race.rosters.tables import Table, tables_in
from spider_race.rosters.vocabulary import names_people
from spider_race.text import clean

MAX_ROWS = 2000
MAX_CHARACTERS = 2_000_000
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp850", "cp1250", "iso8859-2", "cp852", "cp1254", "cp1257", "cp1258"),
    *("cp1251", "koi8-r", "cp866", "cp1253", "cp1255", "cp1256", "cp874"),
    *("cp932", "euc-jp", "gb18030", "big5hkscs", "cp949"),
)

_DOCUMENTS = {b"\xd0\xcf\x11\xe0": ".xls, .doc", b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
_MISSPELT = re.compile(r"\ufffd|[A-Za-z][\u0370-\u0e7f]|[a-z][À-Þ]\b|Ã[¡-¿]")
"""No name is spelt so: "Caf�", "Cafй", "CafÚ", "CafÃ©"."""


def read_sheet(data: bytes, choices: Choices) -> Sheet:
    for signature, ending in _DOCUMENTS.items():
        if data.startswith(signature):
            raise Unreadable("roster_document", kind=ending)
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data, choices.tab)
    if choices.encoding not in (None, *ENCODINGS):
        raise Unreadable("roster_bad_choice")
    best, *rivals = chardet.detect_all(data, include_encodings=ENCODINGS, compat_names=False)
    if not (encoding := choices.encoding or best["encoding"]):
        raise Unreadable("roster_not_text")
    lines, doubts = delimited.rows_of(data.decode(encoding, "replace"))
    is_close = any(rival["confidence"] > 0.95 * best["confidence"] for rival in rivals)
    sheet = _sheet(_tidy({"": lines}).get("", []), is_guess=is_close and not choices.encoding)
    sheet.doubts[:0] = doubts
    sheet.encoding, sheet.encodings = encoding, [] if encoding == "ascii" else list(ENCODINGS[1:])
    return sheet


def _from_workbook(data: bytes, chosen: int | None) -> Sheet:
    tabs = _tidy(workbook.tabs_of(data))
    if chosen is not None and chosen not in range(len(tabs)):
        raise Unreadable("roster_bad_choice")
    titles, sheets = list(tabs), list(tabs.values())
    best = {at: max(f, key=Table.rank) for at, rows in enumerate(sheets) if (f := _tables(rows))}
    tab = max(best, key=lambda at: best[at].rank(), default=0) if chosen is None else chosen
    others = [at for at in best if chosen is None and best[at].adds_to(best[tab])]
    rows = sheets[tab] if sheets else []
    width = max((len(row.cells) for row in rows), default=0)
    sheet = _sheet([Row(r.line, r.cells + [""] * (width - len(r.cells)), r.skip) for r in rows])
    sheet.tab, sheet.tabs = tab, titles
    sheet.doubts += [doubt("roster_two_tabs", one=titles[tab], other=titles[at]) for at in others]
    return sheet


def _tidy(tabs: dict[str, Iterable[Row]]) -> dict[str, list[Row]]:
    """Clean the cells and drop what is blank. Stop reading as soon as a limit is passed."""
    kept: dict[str, list[Row]] = {}
    size = 0
    for title, rows in tabs.items():
        for row in rows:
            row.cells = [cell and clean(cell[:200]) for cell in row.cells]
            if any(row.cells):
                kept.setdefault(title, []).append(row)
            if len(kept.get(title, ())) > MAX_ROWS:
                raise Unreadable("roster_too_many_rows", line=row.line, limit=MAX_ROWS)
            if (size := size + len(row.cells) + sum(map(len, row.cells))) > MAX_CHARACTERS:
                raise Unreadable("roster_too_much_text", limit=MAX_CHARACTERS)
    return kept


def _tables(rows: list[Row]) -> list[Table]:
    return [name_columns(table) for table in tables_in([row for row in rows if not row.skip])]


def _sheet(rows: list[Row], *, is_guess: bool = False) -> Sheet:
    if not (tables := _tables(rows)):
        raise Unreadable("roster_empty")
    chosen = max(tables, key=Table.rank)
    header, body = chosen.header, chosen.body
    top, listed = header or body[0], {row.line for row in body}
    for row in (row for row in rows if not row.skip and row.line not in listed):
        row.skip = "heading" if row is top else "above" if row.line < top.line else "other_table"
    columns = chosen.columns or (body or [top])[-1].filled()[:1]
    doubts = [chosen.doubt] if chosen.doubt else []
    if not header and len(body) == 1 and sum(map(is_name, top.cells)) > 2:
        doubts = [doubt("roster_one_line", line=top.line)]
    doubts += [*_other_lists(tables, chosen), *sift(chosen, columns)]
    entrants = [row for row in body if not row.skip]
    if odd := next((row for row in entrants if _MISSPELT.search(row.name(columns))), None):
        doubts.append(doubt("roster_garbled", line=odd.line, text=odd.name(columns)))
    elif is_guess and (odd := next((r for r in entrants if not r.name(columns).isascii()), None)):
        doubts.append(doubt("roster_encoding", line=odd.line, text=odd.name(columns)))
    if odd := next((r for r in entrants if chosen.headed and any(r.cells[len(top.cells) :])), None):
        doubts.append(doubt("roster_extra_cells", line=odd.line))
    return Sheet(rows, columns, doubts)


def _other_lists(tables: list[Table], chosen: Table) -> Iterator[Doubt]:
    """Ask about each other table that is a list of people, or may be a part of the chosen one."""
    columns, names, is_above = chosen.columns, chosen.names(), True

    def shape(row: Row) -> tuple[bool, int]:
        return is_single(row.name(columns)), len(row.filled())

    shapes = set(map(shape, chosen.records()))
    for other in tables:
        is_above &= other is not chosen
        header, body = other.header, other.body
        rows = [header, *body] if header and not names_people(header.name(columns)) else body
        new = [row for row in rows if is_name(row.name(columns)) and row.name(columns) not in names]
        # A summary above a list may have a name in the same column, so more must be alike there.
        alike = [row for row in new if shape(row) in shapes or not is_above]
        is_list = (other.headed or not is_above) and other.adds_to(chosen)
        if other is not chosen and (is_list or alike[2:] or not all(r.is_lone() for r in alike)):
            yield doubt("roster_two_lists", line=(header or body[0]).line)
