import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_protocol.errors import Refused
from spider_race.rosters.reading import read_sheet
from spider_race.rosters.sheet import Choices
from spider_race.text import clean_name
from tests.rosters.reading import read_roster

NAMES = ["Red Café", "North Star", "Player 7"]

SHAPES = {
    "one a line": "Red Café\nNorth Star\nPlayer 7",
    "blank rows and stray spaces": "\n Red\u00a0Café \nNorth  Star\n\n\t\nPlayer 7\n\n",
    "a header": "Name\nRed Café\nNorth Star\nPlayer 7\n",
    "a title and a header": "Players\nSpring, 2030\n\nName\nRed Café\nNorth Star\nPlayer 7\n",
    "a title alone": "Spring Cup entrants\n\nRed Café\nNorth Star\nPlayer 7\n",
    "numbered": "1. Red Café\n2. North Star\n3) Player 7\n",
    "bulleted": "• Red Café\n• North Star\n• Player 7\n",
    "fenced": "```\nRed Café\nNorth Star\nPlayer 7\n```\n",
    "padded by a spreadsheet": "Red Café,,\nNorth Star,,\n,,\nPlayer 7,,\n",
    "quoted": '"Red Café"\n"North Star"\n"Player 7"\n',
    "commas": "seed,club,name\n1,A,Red Café\n2,B,North Star\n3,A,Player 7\n",
    "semicolons": "Club;Player\nA, B;Red Café\nB;North Star\nA;Player 7\n",
    "tabs": "Team name\tPlayer name\nA\tRed Café\nB\tNorth Star\nA\tPlayer 7\n",
    "a padded title": "Spring Cup;;\n;;\n#;Name;Club\n1;Red Café;A\n2;North Star;\n3;Player 7;B\n",
    "a sep line": "sep=|\nclub|name\nA|Red Café\nB|North Star\nA|Player 7\n",
    "no header": "1,r@example.org,Red Café\n2,n@example.org,North Star\n3,,Player 7\n",
    "no header, names first": "Red Café,A\nNorth Star\nPlayer 7,B\n",
    "no header, but a title": "Spring\n1;Red Café\n2;North Star\n3;Player 7\n",
    "no header, and roles": "Red Café,player\nNorth Star,player\nPlayer 7,player\n",
    "addresses after a space": "Red Café, r@example.org\nNorth Star, n@example.org\nPlayer 7\n",
    "two name columns": "Last name,First name\nCafé,Red\nStar,North\n7,Player\n",
    "two name columns in German": "Name;Vorname\nCafé;Red\nStar;North\n7;Player\n",
    "headings that we do not know": "Nr,Kilpailija\n1,Red Café\n2,North Star\n3,Player 7\n",
    "a header on each page": "Name\nRed Café\nNorth Star\nName\nPlayer 7\n",
    "rows numbered ahead": "No.,Name\n1,Red Café\n2,North Star\n3,Player 7\n4,\n5,\n",
    "a form's export": (
        'Timestamp,What is your name?,Notes\n1/2/30 10:00,Red Café,"late,\nsorry"\n'
        "1/2/30 10:05,North Star,\n1/2/30 10:09,Player 7,\n"
    ),
}

ENCODINGS = {
    "UTF-8": lambda text: text.encode(),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_way_of_saving_gives_the_same_list(shape):
    for encoding, encode in ENCODINGS.items():
        # A lone CR is a Macintosh's line end, and so a sign of its code page.
        for newline in ("\n", "\r\n", *(["\r"] if "UTF" in encoding else [])):
            data = encode(SHAPES[shape].replace("\n", newline))
            sheet = read_sheet(data, Choices())
            assert [name for _, name in sheet.entries()] == NAMES, (encoding, newline)
            allowed = set() if "UTF" in encoding else {"roster_encoding"}
            assert {doubt.key for doubt in sheet.doubts} <= allowed, (encoding, newline)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Star, North\nCafé, Red\n", ["Star, North", "Café, Red"]),
        ("Name\nStar, North\nRed\n", ["Star, North", "Red"]),
        ('name,club\n"Star, North",A\n"Red ""Ace""",B\n', ["Star, North", 'Red "Ace"']),
        ("1. star, north\n2. café, red\n", ["star, north", "café, red"]),
        ("1 star, north\n2 café, red\n", ["star, north", "café, red"]),
        ("Name,Login\nred,rcafe\nnorth,nstar\n", ["red", "north"]),
        ("Name\nTeam A\nTeam B\nTeam C\n", ["Team A", "Team B", "Team C"]),
        ("Red, Jr.\nNorth\nSouth\n", ["Red, Jr.", "North", "South"]),
        ('"Ace" Red\nNorth\n', ['"Ace" Red', "North"]),
        ("Player 1\nPlayer 2\n", ["Player 1", "Player 2"]),
        ("Red\n\nNorth\nSouth\n", ["Red", "North", "South"]),
        ("7\n8\n", ["7", "8"]),
        ("赤\nСевер\n", ["赤", "Север"]),
        ("name,link\n'=1+1,https://example.org\n", ["=1+1"]),
    ],
)
def test_a_name_is_kept_whole(text, names):
    assert read_roster(text.encode()) == names


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "has no names"),
        (b"name,club\n", "has no names"),
        (b"Red\n\nNorth\nRED\n", "Line 4: “RED” is also on line 1"),
        (b"name,club\nRed,A\n,B\n", "Line 3: the name is missing"),
        (b"Red\n" + b"x" * 41, "Line 2: .* longer than 40 characters"),
        (b'name,club\nRed,A\n"North,B\nSouth,C\n', "Line 3: a quotation mark is not closed"),
        (b'Red\n"North\nSouth\n', "Line 2: a quotation mark is not closed"),
        (b"name,club\nStar, North,A\n", "Line 2: there are more cells than headings"),
        (b"seed,email\n1,r@example.org\n", "Line 1: no column holds names"),
        (b"Name,Sirname\nred,cafe\nnorth,star\n", "Line 1: .*“Name Sirname”"),
        (b"Club\nNorth\nSouth\n", "Line 1: “Club” may not be an entrant"),
        (b"Team A\nTeam B\nRed Star\n", "“Team .” may not be an entrant"),
        (b"Name\nTeam A\nTeam B\nRed Star\nBlue Moon\n", "“Team .” may not be an entrant"),
        (b"Red\n\x1b[32mNorth\x1b[0m\n", "not plain text"),
        (b"Red, North, South", "Line 1: put each name on a line of its own"),
        ("\n".join(f"P{n}" for n in range(257)).encode(), "Line 257: .* room for 256"),
        ("Red\nCaf\ufffd\n".encode(), "Line 2: “Caf\ufffd” looks garbled"),
        (b"name,club\n,A\n,B\n", "Line 1: there are no names under “name”"),
        (b"Spring Cup,\nVillage Hall,\nName,Club", "has no names"),
        (b"Red\n" * 2001, "Line 2001: a roster may have 2000 rows"),
        (
            b"Red\n" + b"x," * 10_001,
            "Line 2: a roster may have 20000 lines, and as many characters",
        ),
        (b"\r" * 20_001, "Line 20001: a roster may have 20000 lines"),
        (b"PK\x03\x04\x14\x00", "not a workbook, or is damaged"),
        (b"%PDF-1.7", r"a document \(\.pdf\)"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not plain text|garbled"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_line_and_the_cause(data, message):
    with pytest.raises(Refused, match=message) as refusal:
        read_roster(data)
    assert refusal.value.code == "bad_roster"


PIECES = st.sampled_from([*",;\t\"\n\r ='", "name", "sep=", "club", "seed", "Red", "1", "é", "- "])


@given(st.binary() | st.lists(PIECES, max_size=40).map(lambda pieces: "".join(pieces).encode()))
def test_any_file_gives_names_that_a_room_accepts_or_a_refusal(data):
    try:
        names = read_roster(data)
    except Refused:
        return
    assert names == [clean_name(name) for name in names]


@pytest.mark.parametrize("heading", ["", "Initial, Surname\n", "Initials,Surname\n"])
def test_initials_beside_surnames_are_offered_with_them_and_asked_about(heading):
    sheet = read_sheet(f"{heading}R,Cafe\nN,Star\nR,Moon\n".encode(), Choices())
    assert [name for _, name in sheet.entries()] == ["R Cafe", "N Star", "R Moon"]
    assert [doubt.key for doubt in sheet.doubts] == ["roster_two_columns"]


@pytest.mark.parametrize("heading", ["Name,Coming", "Surname,Class"])
def test_letters_that_a_heading_explains_are_no_initials(heading):
    sheet = read_sheet(f"{heading}\nCafe,Y\nStar,N\nMoon,Y\n".encode(), Choices())
    assert sheet.sure_names() == ["Cafe", "Star", "Moon"]
