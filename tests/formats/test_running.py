"""Entry, rounds and exports."""

import csv
import io

import pytest

from spider_protocol import Refused, notices, requests
from tests.support.world.cup import ACTIONS, Cup

HOUR = 3_600_000


def sheet_of(cup, query="", **dialect):
    text = cup.room.get(f"standings.csv{query}").body.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), **dialect))


def test_with_entry_by_roster_only_a_personal_link_takes_a_seat(world):
    cup = Cup(world, "AB", format="series", entry="roster")
    with pytest.raises(Refused, match="personal link"):
        cup.room.join("Stranger")
    assert cup.room.join(token=cup.links["A"].token).id == cup.id("A")


def test_the_draw_seeds_those_who_came_by_link_after_the_roster(world):
    cup = Cup(world, "", format="series")
    for number in range(20):
        cup.room.join(f"Player {number:02}")
    cup.enrol("AB")
    assert not cup.state.drawn
    assert "drawn" in cup.rule(requests.Draw())
    first, second, *others = cup.column("seed")
    assert (first, second) == ("A", "B")
    assert others != sorted(others)
    cup.start()
    assert list(cup.column("seed")) == [first, second, *others]


def test_a_late_entrant_races_from_the_next_round(world):
    cup = Cup(world, "AB", format="series", rounds=2)
    cup.play("A", resigning="B")
    cup.enrol("C")
    cup.arrive("C")
    cup.play("C", "A", resigning="B")
    assert cup.column("rounds") == {"A": (1, 1), "C": (None, 2), "B": (0, 0)}
    assert cup.state.finished


def test_nobody_enters_a_knockout_that_has_begun(world):
    cup = Cup(world, "ABC")
    cup.start()
    assert cup.enrol("D")
    assert "no more entrants" in cup.host.last(notices.Error).message


def test_a_reissued_link_replaces_the_old_one(world):
    cup = Cup(world, "AB", format="series")
    assert cup.rule(requests.Reissue(cup.id("A"))) == "A was given a new link."
    assert cup.players["A"].closed
    assert "link" in cup.players["A"].last(notices.Error).message
    with pytest.raises(Refused, match="no longer holds a seat"):
        cup.arrive("A")
    [link] = cup.host.last(notices.Links).links
    assert cup.room.join(token=link.token).id == cup.id("A")


def test_a_round_starts_at_the_set_time_without_the_organiser(world):
    cup = Cup(world, "AB", format="series")
    cup.rule(requests.Schedule(at := world.now() + 1500))
    cup.host.drop()
    world.wait(1)
    assert all(player.mirror.playing for player in cup.players.values())
    assert cup.room.join().room.starts_at >= at


def test_a_set_time_can_be_called_off_but_not_put_in_the_past(world):
    cup = Cup(world, "AB", format="series")
    cup.rule(requests.Schedule(at := world.now() + HOUR))
    assert cup.state.next_at == at
    cup.rule(requests.Schedule(None))
    assert cup.state.next_at is None
    assert cup.host.send(requests.Schedule(world.now() - HOUR))
    assert "in the future" in cup.host.last(notices.Error).message


def test_rounds_follow_by_themselves_after_a_break_unless_held(world):
    cup = Cup(world, "AB", format="series", round_break=1, round_suits=[1, 2, 4])
    cup.start()
    for race in (1, 2):
        assert (cup.host.room.race, cup.host.room.phase) == (race, "racing")
        if race == 2:
            cup.rule(requests.Hold(True))
        for player in cup.players.values():
            assert player.send(requests.Resign()) is None
        world.wait(2)
    assert world.now() > cup.state.next_at + 200
    assert cup.room.join().room.phase == "results"

    cup.rule(requests.Hold(False))
    assert (cup.host.room.race, cup.host.room.phase) == (3, "racing")
    assert cup.host.room.settings.suits == 4
    assert [round_.suits for round_ in cup.state.rounds] == [1, 2]


def test_a_no_show_holds_nobody_up_and_earns_nothing(world):
    cup = Cup(world, "ABCD", here="CD", format="series")
    cup.play("D", resigning="C")
    assert cup.column("points") == {"D": 3, "C": 2, "A": 0, "B": 0}
    assert [state for *_, state in cup.host.places[2:]] == ["no_show", "no_show"]


def test_a_knockout_race_ends_once_every_match_is_decided(world):
    cup = Cup(world, "ABCDEF")
    cup.start()
    assert [name for name, player in cup.players.items() if player.mirror.playing] == list("CDEF")
    cup.players["F"].play(ACTIONS)
    cup.players["D"].send(requests.Resign())
    assert cup.host.last(notices.RaceEnded).reason == "decided"
    opponents = cup.column("opponent")
    assert (opponents["A"], opponents["B"]) == (cup.id("E"), cup.id("F"))


def test_standings_export_as_json_and_as_csv_with_names_kept_as_text(world):
    names = ["=1+1", 'Café, "Red"', "@North"]
    cup = Cup(world, names, format="series", rounds=1)
    cup.play(*names[:2], resigning=names[2:])

    exported = cup.room.get("standings.json").json()
    assert exported["finished"]
    assert [(s["name"], s["place"], s["points"]) for s in exported["standings"]] == [
        (names[0], 1, 2),
        (names[1], 2, 1),
        (names[2], 3, 0),
    ]
    rows = sheet_of(cup)
    assert [row["name"] for row in rows] == ["'=1+1", names[1], "'@North"]
    assert sheet_of(cup, "?separator=semicolon", delimiter=";") == [
        row | {"seconds": row["seconds"].replace(".", ",")} for row in rows
    ]


def test_a_series_sheet_says_why_the_points_are_not_the_order(world):
    cup = Cup(world, "ABC", format="series", rounds=1)
    cup.play("A", "B", resigning="C")
    cup.disqualify("A")
    cup.rule(requests.Adjust(cup.id("C"), 1, "Fair play"))
    rows = sheet_of(cup)
    assert [(row["name"], row["points"], row["tiebreak"], row["status"]) for row in rows] == [
        ("B", "1", "finishes", "done"),
        ("C", "1", "finishes", "done"),
        ("A", "2", "", "disqualified"),
    ]
