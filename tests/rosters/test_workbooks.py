import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from spider_protocol.errors import Refused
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


def test_a_small_file_that_unpacks_to_a_large_one_is_refused():
    file = io.BytesIO(workbook(Form=FORM))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * MAX_UNPACKED)
    with pytest.raises(Refused, match="unpacks to more than 16 MB"):
        read_roster(file.getvalue())


def test_a_workbook_that_is_cut_short_is_refused():
    with pytest.raises(Refused, match="damaged"):
        read_roster(workbook(Form=FORM)[:-100])
