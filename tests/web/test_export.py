"""Sheets, as spreadsheets of different countries split them."""

import csv
import io

from hypothesis import example, given
from hypothesis import strategies as st

from spider_race.web.routes.answers import as_csv

SEPARATORS = st.sampled_from(",;")


def cells(sheet, separator):
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig")), delimiter=separator))


@given(st.lists(st.text("a=+-@＝,;\" '"), min_size=1, max_size=3), SEPARATORS, SEPARATORS)
@example(["a;=1+1;"], ",", ";")
def test_no_name_makes_a_formula_however_the_sheet_is_split(names, written, read):
    [row] = cells(as_csv([[1, *names, 2]], written), read)
    assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_numbers_and_ordinary_names_are_as_the_spreadsheet_expects():
    row = ["Red, A.", "Blue; B-C", -1.5, None]
    assert cells(as_csv([row], ","), ",") == [["Red, A.", "Blue; B-C", "-1.5", ""]]
    assert cells(as_csv([row], ";"), ";") == [["Red, A.", "Blue; B-C", "-1,5", ""]]
