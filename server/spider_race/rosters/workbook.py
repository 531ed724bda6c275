"""From an .xlsx workbook to rows of cells."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from spider_race.rosters.sheet import MAX_COLUMNS, Row, Unreadable

MAX_UNPACKED = 16 * 1024 * 1024
MAX_ELEMENTS = 300_000
"""In all its XML. A cell is one to three, and openpyxl's time and memory go by their number."""
MAX_TABS = 20


def tabs_of(data: bytes) -> dict[str, Iterable[Row]]:
    """Return the rows of each sheet that is not hidden, by its name. They are read on demand."""
    with _refusing_damage():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile unpacks no more of a part than the size that it declares.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Unreadable("roster_workbook_too_large", limit=MAX_UNPACKED // 1024**2)
            xml = b"".join(map(archive.read, archive.infolist())).replace(b"\0", b"")
        if b"<!ENTITY" in xml:  # It could expand to any size, and no spreadsheet writes one.
            raise Unreadable("roster_not_workbook")
        if xml.count(b"<") - xml.count(b"</") > MAX_ELEMENTS:
            raise Unreadable("roster_too_many_cells", limit=MAX_ELEMENTS)
        from openpyxl import load_workbook  # Slow to load, and most rosters are text.

        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > MAX_TABS:
        raise Unreadable("roster_too_many_tabs", limit=MAX_TABS)
    return {sheet.title: _rows(book, sheet) for sheet in shown}


def _rows(book: Any, sheet: Any) -> Iterator[Row]:
    # openpyxl's public reader tells which rows are hidden only if it loads everything at once.
    from openpyxl.worksheet._reader import WorkSheetParser as Parser

    with _refusing_damage(), sheet._get_source() as source:
        parser = Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        for number, cells in parser.parse():
            kept = (c for c in cells if c["value"] is not None and c["column"] <= MAX_COLUMNS)
            filled = {cell["column"] - 1: str(cell["value"]) for cell in kept}
            texts = [filled.get(column, "") for column in range(max(filled, default=0) + 1)]
            is_hidden = parser.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true")
            yield Row(number, texts, "hidden" if is_hidden else None)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Unreadable:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise.
        raise Unreadable("roster_not_workbook") from None
