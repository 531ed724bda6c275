"""Taking a file through each step, to a `Sheet`."""

from spider_race.rosters import decoding, delimited, workbook
from spider_race.rosters.cells import Kind, kind, name_score
from spider_race.rosters.entries import sift
from spider_race.rosters.headings import Heading, heading_of
from spider_race.rosters.sheet import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    Choices,
    Doubt,
    Row,
    Sheet,
    Unreadable,
    doubt,
)
from spider_race.rosters.tables import Table, shape, tables_in
from spider_race.text import clean

_DOCUMENTS = {b"\xd0\xcf\x11\xe0": ".xls, .doc", b"%PDF-": ".pdf", b"{\\rtf": ".rtf"}
_CELL_LENGTH = 200


def read_sheet(data: bytes, choices: Choices) -> Sheet:
    for signature, ending in _DOCUMENTS.items():
        if data.startswith(signature):
            raise Unreadable("roster_document", kind=ending)
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data, choices.tab)
    if choices.encoding not in (None, *decoding.ENCODINGS):
        raise Unreadable("roster_bad_choice")
    text = decoding.decode(data, choices.encoding)
    rows = _tidy(delimited.rows_of(text.lines))
    sheet = _find_names(rows, tables_in(rows))
    sheet.encoding, sheet.encodings = text.encoding, text.encodings
    # Accents that might be wrong matter only if they are in a name.
    if not all(name.isascii() for _, name in sheet.entries()):
        sheet.doubts[:0] = text.doubts
    return sheet


def _from_workbook(data: bytes, chosen: int | None) -> Sheet:
    tabs = {title: _tidy(rows) for title, rows in workbook.tabs_of(data).items() if rows}
    if not tabs:
        raise Unreadable("roster_empty")
    titles, tables = list(tabs), [tables_in(rows) for rows in tabs.values()]
    if chosen is not None and chosen not in range(len(tabs)):
        raise Unreadable("roster_bad_choice")
    best = {at: max(found, key=Table.score) for at, found in enumerate(tables) if found}
    tab = max(best, key=lambda at: best[at].score(), default=0) if chosen is None else chosen
    others = [at for at in best if chosen is None and _is_rival(best[at], best[tab])]
    sheet = _find_names(tabs[titles[tab]], tables[tab])
    sheet.tab, sheet.tabs = tab, titles
    sheet.doubts += [doubt("roster_two_tabs", one=titles[tab], other=titles[at]) for at in others]
    return sheet


def _tidy(rows: list[Row]) -> list[Row]:
    """Clean the cells, and drop the rows and the last columns that are blank."""
    kept: list[Row] = []
    characters = 0
    for row in rows:
        row.cells = [cell and clean(cell[:_CELL_LENGTH]) for cell in row.cells[:MAX_COLUMNS]]
        characters += sum(map(len, row.cells))
        if len(kept) > MAX_ROWS or characters > MAX_CHARACTERS:
            raise Unreadable("roster_too_long", line=row.line)
        if any(row.cells):
            kept.append(row)
    width = max((row.filled()[-1] + 1 for row in kept), default=0)
    return [Row(row.line, row.cells[:width]) for row in kept]


def _find_names(rows: list[Row], tables: list[Table]) -> Sheet:
    if not rows:
        raise Unreadable("roster_empty")
    table = max(tables, key=lambda table: (table.score(), table.header is not None))
    doubts = _doubts_about(table, tables)
    columns = table.found.columns or rows[-1].filled()[:1]
    first = (table.header or table.body[0]).line
    listed = {row.line for row in table.body}
    for row in rows:
        if row.line not in listed:
            row.skip = (
                "heading" if row.line == first else "above" if row.line < first else "other_table"
            )
    doubts += sift(table, columns)
    if table.header:
        wider = (
            row for row in table.body if not row.skip and any(row.cells[len(table.header.cells) :])
        )
        doubts += [doubt("roster_extra_cells", line=row.line) for row in wider][:1]
    return Sheet(rows, columns, doubts)


def _doubts_about(table: Table, tables: list[Table]) -> list[Doubt]:
    header, body, found = table
    top = header or body[0]
    if not header and len(body) == 1 and sum(name_score(cell) > 0.5 for cell in top.cells) > 2:
        return [doubt("roster_one_line", line=top.line)]
    if body and not found.columns:
        # A bare list of numbers may be how its entrants are known.
        bare = not header and all(len(row.filled()) == 1 for row in body)
        if not bare or any(len(cell) > 6 and kind(cell) is not Kind.WORDS for cell in top.cells):
            return [doubt("roster_no_column", line=top.line)]
    for later in () if found.headed else tables[tables.index(table) + 1 :]:
        # The list itself has lost its names, and this is only its title or its summary.
        if later.header and (
            len(later.body) > len(body) == 1 or Heading.FULL in map(heading_of, later.header.cells)
        ):
            return [doubt("roster_no_column", line=later.header.line)]
    if found.rival is not None:
        one, other = top.cell(found.columns[0]), top.cell(found.rival)
        return [doubt("roster_two_columns", line=top.line, one=one, other=other)]
    return [
        doubt("roster_two_lists", line=(other.header or other.body[0]).line)
        for other in tables
        if _is_rival(other, table)
    ]


def _is_rival(other: Table, chosen: Table) -> bool:
    """Whether another table lists people who are not in the chosen one."""
    more = [name for name in other.names() - chosen.names() if name_score(name) >= 0.8]
    if other is chosen or not more or 2 * len(more) <= len(other.names() - chosen.names()):
        return False
    if other.found.headed:
        return True
    shapes = {shape(row) for row in chosen.body if len(row.filled()) > 1}
    alike = sum(shape(row) in shapes for row in other.body)
    return alike > 1 and other.found.columns == chosen.found.columns
