import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook, load_workbook

from spider_protocol.errors import Refused
from spider_race.rosters.reading import read_sheet
from spider_race.rosters.sheet import Choices
from spider_race.rosters.workbook import MAX_UNPACKED
from tests.rosters.reading import read_roster

FORM = [
    ["Timestamp", "Kuka?"],
    [datetime(2030, 3, 2), "Red Café"],
    [datetime(2030, 3, 3), "North Star"],
]


def workbook(hidden=(), **tabs):
    book = Workbook()
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_sheet_with_the_names_is_the_one_that_is_read():
    data = workbook(
        Notes=[["Bring a phone."]], Old=[["Name"], ["Old Oak"]], Form=FORM, hidden=["Old"]
    )
    assert read_roster(data) == ["Red Café", "North Star"]


def test_two_sheets_of_people_are_left_to_the_organiser():
    data = workbook(A=[["Name"], ["Red Café"], ["North Star"]], B=[["Name"], ["Blue Moon"]])
    with pytest.raises(Refused, match="“A” and “B” both list people"):
        read_roster(data)
    assert read_roster(data, tab=1) == ["Blue Moon"]


def with_sheets(count, rows, prologue=""):
    """Return a workbook in which every sheet holds this XML."""
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{prologue}<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>'
    empty = zipfile.ZipFile(io.BytesIO(workbook(**{f"S{n}": [] for n in range(1, count)})))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in empty.namelist():
            archive.writestr(name, sheet if "worksheets/" in name else empty.read(name))
    return file.getvalue()


def test_rows_that_a_filter_hides_are_listed_but_not_entered():
    book = load_workbook(io.BytesIO(workbook(Form=[*FORM, [None, "Blue Moon"]])))
    book["Form"].row_dimensions[3].hidden = True
    book.save(file := io.BytesIO())
    assert read_roster(file.getvalue()) == ["Red Café", "Blue Moon"]
    hidden = read_sheet(file.getvalue(), Choices()).rows[2]
    assert (hidden.cells[1], hidden.skip) == ("North Star", "hidden")


@pytest.mark.parametrize(
    ("sheets", "rows", "cell", "message"),
    [
        (20, 20_000, "<c>", "more than 300000 cells"),
        (2, 20_000, "<c>", "Line 2001: a roster may have 2000 rows"),
        (20, 2000, '<c r="SF1">', "more than 2000000 characters"),
        (21, 1, "<c>", "more than 20 sheets"),
    ],
)
def test_a_workbook_is_refused_by_the_limit_that_it_passes(sheets, rows, cell, message):
    with pytest.raises(Refused, match=message):
        read_roster(with_sheets(sheets, f"<row>{cell}<v>1</v></c></row>" * rows))


def test_entities_do_not_get_round_the_limits():
    prologue = '<!DOCTYPE worksheet [<!ENTITY row "<row><c><v>1</v></c></row>">]>'
    with pytest.raises(Refused, match="damaged"):
        read_roster(with_sheets(1, "&row;", prologue))


def test_a_small_file_that_unpacks_to_a_large_one_is_refused():
    file = io.BytesIO(workbook(Form=FORM))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * MAX_UNPACKED)
    with pytest.raises(Refused, match="unpacks to more than 16 MB"):
        read_roster(file.getvalue())


def test_a_workbook_that_is_cut_short_is_refused():
    with pytest.raises(Refused, match="damaged"):
        read_roster(workbook(Form=FORM)[:-100])
