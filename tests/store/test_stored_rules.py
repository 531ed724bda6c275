"""Settings can be added and renamed without a stored room being misread."""

from typing import Literal, get_args, get_origin

import msgpack
import msgspec
import pytest
from msgspec.structs import fields

from spider_protocol.models import Settings, TournamentFormat
from spider_race import facts
from spider_race.facts import chunks
from spider_race.facts.copies import rules_of, settings_of
from spider_race.facts.rules import Rules
from spider_race.formats import FORMATS

WHEN_LEFT_OUT = {
    "suits": 1,
    "layout": 54,
    "undo": "free",
    "watch": "live",
    "rank_by": "time",
    "target_runs": 8,
    "time_limit": 1200,
    "grace": 180,
    "countdown": 5,
    "hints": True,
    "title": "",
    "format": "race",
    "rounds": 3,
    "cut": 0,
    "best_of": 1,
    "round_suits": (),
    "round_break": 0,
    "entry": "link",
    "clock": "shared",
    "window": 86_400,
    "repeat": False,
    "zone": "UTC",
    "rush": False,
}
"""By stored name. Add to this, and never change what is in it."""

CHOICES = [("format", name) for name in ("race", *FORMATS)] + [
    (field.name, choice)
    for field in fields(Settings)
    if get_origin(field.type) is Literal
    for choice in get_args(field.type)
]


def read(*event):
    return chunks.decode([msgpack.packb([chunks.VERSION, [event]])])[0]


def test_stored_names_and_what_their_absence_means_never_change():
    assert {field.encode_name: field.default for field in fields(Rules)} == WHEN_LEFT_OUT


def test_the_protocol_names_the_formats_that_are_played():
    assert set(get_args(TournamentFormat)) == FORMATS.keys()


@pytest.mark.parametrize(("name", "choice"), CHOICES)
def test_every_choice_comes_back_from_the_log(name, choice):
    settings = Settings(**{name: choice})
    [event] = chunks.decode([chunks.encode([facts.Configured(rules_of(settings), None)])])
    assert settings_of(event.rules) == settings


def test_a_room_that_does_without_a_later_setting_opens():
    class Later(Rules, frozen=True):
        jokers: bool = False

    stored = msgspec.to_builtins(Later(suits=2))
    assert read("configured", stored, None).rules == Rules(suits=2)


@pytest.mark.parametrize(
    "event",
    [
        ["configured", {"jokers": True}, None],
        ["configured", {"undo": "once"}, None],
        ["configured", {"format": "of_a_later_release"}, None],
        ["noted", 0, "log_jokers_dealt", {}],
    ],
)
def test_a_room_that_uses_something_of_a_later_release_is_refused(event):
    with pytest.raises(chunks.UnreadableFacts):
        read(*event)
