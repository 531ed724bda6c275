import pytest

from spider_protocol.errors import Refused
from spider_race.rosters.reading import read_sheet
from spider_race.rosters.sheet import Choices
from tests.rosters.reading import read_roster

LISTS = [
    ("cp1252", "Søren", "Ann"),
    ("cp1252", "Þóra Guðmundsdóttir", "Ann"),
    ("mac-roman", "Renée Müller", "João Peña"),
    ("cp850", "Jürgen Größe", "René Müller"),
    ("cp1254", "Ayşe Yıldız", "Çağrı Doğan"),
    ("cp1251", "Север Звезда", "Синяя Луна"),
    ("koi8-r", "Север Звезда", "Синяя Луна"),
    ("cp1253", "Νίκος Αστέρι", "Μαρία Σελήνη"),
    ("cp1256", "نجم الشمال", "قمر أزرق"),
    ("cp932", "赤井 空", "北野 ひかり"),
    ("gb18030", "王小红", "李北星"),
    ("cp949", "김하늘", "이바다"),
]


@pytest.mark.parametrize("case", LISTS, ids=lambda case: case[0])
def test_two_names_are_enough_to_tell_the_encoding(case):
    encoding, *names = case
    assert read_roster("\r\n".join(names).encode(encoding)) == names


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Inês Costa"), ("cp1250", "Łukasz Żółć"), ("cp850", "Zoë")]
)
def test_a_code_page_that_another_nearly_ties_is_asked_about(encoding, name):
    data = f"Name\nRed Star\n{name}".encode(encoding)
    with pytest.raises(Refused, match="Line 3: the encoding is only a guess"):
        read_roster(data)
    assert read_roster(data, encoding=encoding) == ["Red Star", name]


def test_an_unsure_code_page_does_not_matter_where_no_name_has_an_accent():
    data = "Name,Club\nRed Star,Niccolò\nBlue Moon,Niccolò".encode("cp1252")
    assert read_roster(data) == ["Red Star", "Blue Moon"]


@pytest.mark.parametrize("name", ["Caf\ufffd", "Cafй", "CafÚ", "CafÃ©"])
def test_a_name_that_looks_garbled_is_asked_about(name):
    with pytest.raises(Refused, match=f"Line 2: “{name}” looks garbled"):
        read_roster(f"Red\n{name}".encode())


def test_the_organiser_may_choose_the_encoding():
    data = "氏名\n赤井 空\n".encode("euc-jp")
    assert "euc-jp" in read_sheet(data, Choices()).encodings
    assert read_roster(data, encoding="euc-jp") == ["赤井 空"]


def test_only_listed_encodings_may_be_chosen():
    with pytest.raises(Refused, match="no such encoding"):
        read_roster(b"Red", encoding="unicode_escape")
