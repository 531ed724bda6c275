import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_protocol.errors import Refused
from spider_race.text import clean, clean_name, distinct, likeness, room_code


@pytest.mark.parametrize("name", ["蜘蛛", "عنکبوت\u200cها", "मकड़ी", "👩\u200d💻", "🕷️", "<b>&"])
def test_a_name_in_any_script_is_kept(name):
    assert clean_name(f"  {name}\n") == name


def test_a_name_is_normalised_and_loses_its_control_characters():
    assert clean_name("Ro\u0301sa\u202e \x00 \t7\u2066") == "Rósa 7"


@pytest.mark.parametrize("name", ["", "  ", "\u200d", "\u3164", "\u202e", "x" * 41])
def test_a_name_that_shows_nothing_or_too_much_is_refused(name):
    with pytest.raises(Refused, match="name"):
        clean_name(name)


@pytest.mark.parametrize("twin", ["Red", "RED", "Ｒｅｄ", "R\u200ded", "Red\u034f", "Red \u200d"])
def test_names_that_look_the_same_are_numbered(twin):
    assert distinct(twin, {likeness("Red"), likeness("Red (2)")}) == f"{twin} (3)"


def test_a_numbered_name_still_fits():
    assert len(distinct("x" * 40, {"x" * 40})) == 40


@given(st.text())
def test_cleaning_twice_changes_nothing(text):
    assert clean(clean(text)) == clean(text)


@pytest.mark.parametrize(
    "text",
    ["ACD347", " acd 347 ", "http://192.168.1.5:8080/r/acd347", "x.org/r/ACD347/watch#host=k"],
)
def test_a_room_code_is_read_as_people_give_it(text):
    assert room_code(text) == "ACD347"


@pytest.mark.parametrize("text", ["", "ACD34", "ACD340", "http://x.org/"])
def test_what_cannot_be_a_room_code_is_none(text):
    assert room_code(text) is None
