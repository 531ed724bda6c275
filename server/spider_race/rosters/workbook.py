"""From an .xlsx workbook to rows of cells."""

import io
import warnings
import zipfile
from itertools import islice

from spider_race.rosters.delimited import MAX_LINES
from spider_race.rosters.sheet import MAX_COLUMNS, Row, Unreadable

MAX_UNPACKED = 16 * 1024 * 1024
MAX_TABS = 20


def tabs_of(data: bytes) -> dict[str, list[Row]]:
    """Return the rows of each sheet that is not hidden, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile unpacks no more of a part than the size that it declares.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Unreadable("roster_workbook_too_large", limit=MAX_UNPACKED // 1024**2)
        with warnings.catch_warnings(action="ignore"):
            return _read(data)
    except Unreadable:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part makes its parsers raise.
        raise Unreadable("roster_not_workbook") from None


def _read(data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # Slow to load, and most rosters are text.

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > MAX_TABS:
        raise Unreadable("roster_too_many_tabs", limit=MAX_TABS)
    tabs = {}
    for sheet in shown:
        # Some programs declare a size that is wrong, so the limits are given and not asked for.
        values = sheet.iter_rows(max_row=MAX_LINES + 1, max_col=MAX_COLUMNS, values_only=True)
        tabs[sheet.title] = [
            Row(number, ["" if value is None else str(value) for value in cells])
            for number, cells in enumerate(islice(values, MAX_LINES + 1), start=1)
            if cells.count(None) < len(cells)
        ]
    return tabs
