"""A sound record is accepted, and any change that the rules can see is named."""

import json
import re
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_protocol.limits import MAX_ACTIONS
from spider_race.engine import shuffle
from spider_race.races.verify import Fault, check, parse
from tests.races.records import DEAD_END, DEALS, WON, entrant, race, record_of

WIN = WON["actions"]
DETOUR = [["deal"], ["undo"]]


def fault_in(record):
    try:
        check(parse(json.dumps(record).encode()))
    except Fault as fault:
        return str(fault)
    return None


def changed(record, path, value):
    *parents, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    reduce(getitem, parents, record)[last] = value
    return record


def seeded(seed, cards_from):
    cards = shuffle(cards_from, 4)
    player = entrant("Red", 1, "playing", DEALS, cards=cards)
    return record_of(player, cards=cards, seed=seed, suits=4)


def dead_end(state, actions=DEALS, **rules):
    return record_of(entrant("Red", 1, state, actions, cards=DEAD_END), cards=DEAD_END, **rules)


SOUND = {
    "the contract's fields alone": race(),
    "unknown fields": changed(race(), "players.0.country", "none") | {"venue": [1]},
    "settings of a later server": changed(race(), "settings", {"watch": "late", "jokers": 2}),
    "whole numbers saved with a point": json.loads(json.dumps(race()), parse_int=float),
    "players in any order": race() | {"players": race()["players"][::-1]},
    "a seed": seeded("spider", "spider"),
    "a seed as it was typed": seeded(" cafe\u0301 ", "café"),
    "layout 50": record_of(entrant("Red", 1, "away", [["deal"]] * 6, layout=50), layout=50),
    "a dead end": dead_end("stuck", undo="off"),
    "a dead end that undo can leave": dead_end("playing"),
    "a shared place": record_of(
        entrant("Red", 1, "removed", WIN[:9]),
        entrant("Blue", 2, "resigned", DEALS),
        entrant("Green", 2, "away"),
        entrant("Grey", 4, "no_show"),
    ),
    "a slower finish with the better score": record_of(
        entrant("Red", 2, "finished", DETOUR + WIN),
        entrant("Blue", 1, "finished", WIN, pace=200),
        rank_by="score",
    ),
    "a best position that was undone": record_of(
        entrant("Red", 1, "playing", WIN[:40] + [["undo"]] * 40),
        entrant("Blue", 2, "playing", WIN[:20]),
    ),
    "time added to the limit": changed(race(), "settings.time_limit", 10) | {"extended": 10},
    "time added to the grace": changed(race(), "settings.grace", 5) | {"extended": 5},
    "no grace": changed(race(), "settings.grace", 0),
}


@pytest.mark.parametrize("record", SOUND.values(), ids=SOUND)
def test_a_sound_record_is_accepted(record):
    assert fault_in(record) is None


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("format", 4, "of format 4"),
        ("format", True, "its format is true"),
        ("format", "1", 'its format is "1"'),
        ("salt", "salt", "commitment does not match"),
        ("salt", "\ud800", "not valid Unicode"),
        ("commitment", "0" * 64, "commitment does not match"),
        ("cards", WON["cards"][::-1], "commitment does not match"),
        ("cards", WON["cards"][1:], "103 cards"),
        ("cards.0", "KS", 'hold 9 of "KS", not 8'),
        ("seed", "spider", "not the seed's shuffle: card 1 is 8S, not AS"),
        ("seed", "", "not the seed's shuffle"),
        ("settings.suits", 2, "not a 2-suit deck"),
        ("settings.suits", 3, "malformed: Invalid enum value 3 at `settings.suits`"),
        ("settings.layout", 50, 'Action 2 of "Red" is not allowed'),
        ("settings.undo", "off", 'Action 41 of "Green" is not allowed: undo is off'),
        ("settings.target_runs", 7, 'of "Red" comes after they had finished'),
        ("settings.time_limit", 19, 'Action 96 of "Blue" is at 19200 ms, after the time limit'),
        ("settings.grace", 9, "after the end of the grace period at 18800 ms"),
        ("ended.ms", 19_599, 'Action 98 of "Blue" is at 19600 ms, after the end of the race'),
        ("ended.ms", -1, "negative time"),
        ("players", [], "no players"),
        ("players.1.id", "red", '2 players with the id "red"'),
        ("players.0.actions.1", [200, "move", 3, 1, 3], "already in that column"),
        ("players.0.actions.1", [200, "move", -7, 1, 6], "no such column"),
        ("players.0.actions.1", [200, "move", 3, True, 6], "not a time followed by"),
        ("players.0.actions.1", [200, "Deal"], 'by an action: [200, "Deal"].'),
        ("players.0.actions.1", [], "not a time followed by"),
        ("players.0.actions.0", [100, "undo"], "nothing to undo"),
        ("players.0.actions.0.0", -1, "goes back in time"),
        ("players.0.actions.1.0", 99, 'Action 2 of "Red" goes back in time, from 100 ms to 99'),
        ("players.0.actions.97.0", 9799, "a best position of"),
        ("players.0.actions", [[1, "deal"]] * (MAX_ACTIONS + 1), "actions a race allows"),
        ("players.0.score", 1203, '"Red" a score of 1203, but the actions give 1202'),
        ("players.0.score", 1202.5, "got `float` at `players[0].score`"),
        ("players.0.moves", 97, "a move count of 97"),
        ("players.2.runs", 3, "a run count of 3"),
        ("players.2.best.down", 0, "a best position of"),
        ("players.0.done_ms", 9000, "done at 9000 ms"),
        ("players.2.done_ms", 60_001, "done at 60001 ms"),
        ("players.0.state", "resigned", "the actions finish the race"),
        ("players.2.state", "finished", "of 8 runs"),
        ("players.2.state", "stuck", "a move, a deal or an undo was left"),
        ("players.2.state", "no_show", "lists actions"),
        ("players.2.state", "asleep", "which no race ends in"),
        ("players.1.place", 1, '"Blue" place 1, but the rules give place 2'),
        ("players.3.place", 3, "the rules give place 4"),
    ],
)
def test_a_change_is_caught_and_named(path, value, fault):
    assert fault in fault_in(changed(race(), path, value))


def test_safe_undo_cannot_take_back_a_deal():
    record = record_of(entrant("Red", 1, "playing", DETOUR), undo="safe")
    assert "cannot go back past a turned card or a deal" in fault_in(record)


def test_a_tournament_that_names_no_undo_rule_had_safe_undo():
    record = record_of(entrant("Red", 1, "playing", DETOUR), format="series")
    assert "cannot go back" in fault_in(record)


def test_a_player_at_a_dead_end_is_stuck():
    assert "leave them stuck" in fault_in(dead_end("playing", undo="off"))
    assert "after they were stuck" in fault_in(dead_end("stuck", [*DEALS, ["undo"]], undo="off"))


def paths(value, prefix=""):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 5)):
            yield f"{prefix}{key}"
            yield from paths(value[key], f"{prefix}{key}.")


TEXT = st.text(st.characters(), max_size=500) | st.sampled_from(["\x1b[2J\n", "\ud800", "\u202e"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


@settings(deadline=None, max_examples=300)
@given(st.sampled_from(list(paths(race()))), ANY_JSON)
def test_any_value_anywhere_gives_a_verdict_in_one_plain_line(path, value):
    fault = fault_in(changed(race(), path, value))
    assert fault is None or re.fullmatch(r"[^\x00-\x1f\x7f-\x9f\u202e\ud800-\udfff]+\.", fault)
