"""Files in the shapes that forms, gradebooks, meeting tools and people give them."""

import json
import tomllib
from pathlib import Path

import pytest

from spider_protocol.errors import Refused
from spider_race.rosters.reading import read_sheet
from spider_race.rosters.sheet import Choices
from tests.rosters.reading import read_roster

EXPORTS = Path(__file__).parent / "exports"
EXPECTED = json.loads((EXPORTS / "expected.json").read_text("utf-8"))
NAMES = ["Red Café", "North Star", "Blue Moon"]
SURE, ASKED = tomllib.loads(EXPORTS.with_name("shapes.toml").read_text("utf-8")).values()
SHAPES = SURE | ASKED


def filled_in(shape):
    halves = dict(zip("aAbBcC", " ".join(NAMES).split(), strict=True))
    return shape.format(*NAMES, **halves).encode()


@pytest.mark.parametrize("file", EXPECTED)
def test_an_export_gives_its_names(file):
    assert read_roster((EXPORTS / file).read_bytes()) == EXPECTED[file]


@pytest.mark.parametrize("shape", SURE)
def test_the_names_are_found_where_heading_and_cells_agree(shape):
    assert read_roster(filled_in(SURE[shape])) == NAMES


@pytest.mark.parametrize("shape", ASKED)
def test_the_likeliest_names_come_with_a_question(shape):
    sheet = read_sheet(filled_in(ASKED[shape]), Choices())
    assert [name for _, name in sheet.entries()] == NAMES
    assert sheet.doubts


@pytest.mark.parametrize("shape", SHAPES)
def test_the_preview_has_every_line_that_holds_a_word(shape):
    data = filled_in(SHAPES[shape])
    lines = enumerate(data.decode().split("\n"), start=1)
    shown = {row.line for row in read_sheet(data, Choices()).rows}
    assert shown == {number for number, line in lines if any(map(str.isalnum, line))}


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann", "Bob", "Nick", "Cat", "Dee", "Eve"],
        ["Nick", "Ann", "Bob"],
        ["red", "North", "r2d2"],
        ["Nimi de Star", "Red Café", "North Star", "007"],
        ["Ann", "Player", "Bob", "Max"],
        ["Cher", "Red Café", "North Star", "Blue Moon", "Sting"],
        ["Red Café", "North Star", "Total Eclipse"],
        ["Red Café", "50 Cent", "North Star", "xX_spider_Xx", "r2d2"],
        ["Star, North", "Moon, Jr., Blue", "Café, Red"],
    ],
    ids="|".join,
)
def test_a_plain_list_loses_nobody(lines):
    assert read_roster("\n".join(lines).encode()) == lines


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann,5\nBob,5\nNick,5\nCat,6\nMax,7", ["Ann", "Bob", "Nick", "Cat", "Max"]),
        ("Nick,North\nAnn,North\nBob,South", ["Nick", "Ann", "Bob"]),
        ("Name,Club,Rating\nAn Oak,X,9\nOld Elm,Y,7\nCher,X,3", ["An Oak", "Old Elm", "Cher"]),
        ("姓名,备注,分数\n陈林,,5\n严小敏,迟到,7\n唐桂香,迟到,4", ["陈林", "严小敏", "唐桂香"]),
        ("Seed,Name,Club\n1,P1,North\n2,P2,South", ["P1", "P2"]),
        ('"Star, North",Yes\n"Moon, Blue",Yes', ["Star, North", "Moon, Blue"]),
        ("First Last\nAn Oak\nOld Elm", ["An Oak", "Old Elm"]),
        ("Name,First Name,Last Name\nOAK AN,An,Oak\nELM OLD,Old,Elm", ["An Oak", "Old Elm"]),
        ("First Name,Surname,Preferred First Name\nAn,Oak,Jo\nOld,Elm,Al", ["An Oak", "Old Elm"]),
        ("Ann,1\nBob,2\nCat,3", ["Ann", "Bob", "Cat"]),
        ("Name,House\nAnn,Red\nBob,Blue\nCat,Green", ["Ann", "Bob", "Cat"]),
        ("姓,名,組\n赤井,空,1\n北野,星,1\n青山,月,2", ["赤井 空", "北野 星", "青山 月"]),
        ("번호,성명,반\n1,김하늘,1\n2,이바다,1\n3,박나무,2", ["김하늘", "이바다", "박나무"]),
        (
            "Voornaam;Tussenvoegsel;Achternaam\nRed;van;Café\nNorth;;Star",
            ["Red van Café", "North Star"],
        ),
    ],
)
def test_short_names_are_people_too(text, names):
    assert read_roster(text.encode()) == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Nr,Kuka,Kenen\n1,{0},Old Oak\n2,{1},Old Elm\n3,{2},Old Ash", "both “Kuka” and “Kenen”"),
        ("No.,Name,No.,Name\n1,{0},3,{2}\n2,{1},4,Old Oak", "both “Name” and “Name”"),
        (
            "Name,Paid\n{0},5\n{1},5\n{2},5\n\nName,Phone,Club\nOld Oak,123,X",
            "Line 6: another list",
        ),
        ("Spider Night\n1. {0}\n2. {1}", "Line 1: “Spider Night” may not be an entrant"),
        ("{0},Unrated\n{1},1400\n{2},1300", "Line 1: “Red Café” may not be an entrant"),
        ("Id,Name,Member\n1,,Yes\n2,,Yes\n3,,Yes", "Line 1: there are no names under “Name”"),
        ("Name,Club,Fee\n{0},X,9\n{1},Y,7\nCher,,3", "Line 4: “Cher” may not be an entrant"),
        ("Name,Club\n{0},X\n{1},Y\n\nVillage Hall,", "“Village Hall” may not be an entrant"),
        ("{0}\n\n{1}\n{2}", "Line 1: “Red Café” may not be an entrant"),
        ("Surname,Age,Known as\n{A},9,{a}\n{B},8,{b}", "both “Surname” and"),
        ("Board,White,Black\n1,{0},{1}\n2,{2},Old Oak", "both “White” and “Black”"),
        ("Name,Child's name\nOld Oak,{0}\nOld Elm,{1}", "both “Name” and “Child's name”"),
        ("Name,Family\n{0},Oak\n{1},Elm", "both “Name Family” and “Name”"),
        ("Name,Coach,Kin first name,Kin surname\n{0},X,Old,Oak\n{1},X,New,Elm", "and “Name”"),
        ("First Name,Last Name,Player\nOld,Oak,{0}\nNew,Elm,{1}", "and “Player”"),
        ("First Name,Maiden Surname,Surname\n{a},Oak,{A}\n{b},Elm,{B}", "“First Name Surname”"),
        ("{A},101,{a}\n{B},102,{b}\n{C},103,{c}", "both “Café” and “Red”"),
        ("Name Club\n{0} North\n{1} South", "parted by spaces"),
        ("NAME SEED\n{0} 1\n{1} 2", "parted by spaces"),
        ("{0}    Rovers\n{1}  United", "parted by spaces"),
        ("r@example.org\nn@example.org\nb@example.org", "no column holds names"),
        (
            "Timestamp,Email\n3/2/2030 19:01,r@example.org\n3/2/2030 19:02,n@example.org",
            "no column",
        ),
    ],
)
def test_what_could_go_either_way_is_refused_but_still_previewed(text, message):
    with pytest.raises(Refused, match=message):
        read_roster(filled_in(text))
    assert read_sheet(filled_in(text), Choices()).doubts
