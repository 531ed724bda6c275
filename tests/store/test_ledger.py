"""The ledger's tables, on SQLite and on PostgreSQL."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from spider_race.history import player_history, room_history
from spider_race.history.ledger import (
    CLAIMED,
    FOLDED,
    HOSTED,
    NAMED,
    SCORE,
    SCORED,
    SKIPPED,
    TURN,
    VOIDED,
    Part,
)
from spider_race.history.player_history import Bookmark
from spider_race.history.recent import recent_results
from spider_race.history.tables import Tables
from spider_race.store import Append, entering, players
from spider_race.store.base import Store
from spider_race.store.schema import OF_A_ROOM
from spider_race.store.sqlite.file import MIGRATIONS, apply
from tests.store.rooms import Ledger, attempt, named, overview, owned, raced

DAY = date(2026, 11, 29).toordinal()


def noon(day):
    return int(datetime.fromordinal(day).replace(hour=12, tzinfo=UTC).timestamp() * 1000)


def scored(number, day, **points):
    best = max(points.values(), default=0)
    same = {"month": f"{date.fromordinal(day):%Y-%m}", "first_day": day, "last_day": day}
    same |= {"played": 1, "solved": 0, "honours": 0, "hints": 0}
    scores = [SCORE(seat, number, points=p, wins=p == best, **same) for seat, p in points.items()]
    return [SCORED(number), *scores, *raced(number)]


@pytest.fixture
async def room(store):
    return await Ledger.open(store, "ROOM", "red", "blue", "green")


async def new_player(store, name, now=0):
    await players.create(store, name, name.title(), players.NewKey(name, "program", "", now))
    return await players.identify(store, name)


async def lines(store, month=None, now=0):
    table = await Tables(store).of("ROOM", month, now)
    return [(s.id, s.place, s.points, s.played, s.wins) for s in table.standings]


async def results_of(store, key):
    found = await player_history.results(store, await players.identify(store, key), Bookmark(), 99)
    return [(result.room, result.race, result.place) for result in found]


async def test_a_deposed_owners_entries_are_left_out_with_its_chunks(store):
    old, other = await owned(store), await owned(store, "OTHER")
    await store.claim("ROOM")
    entries = [NAMED("red", "Red", None), *raced(1, "red")]
    appends = [
        Append(x.room, x.epoch, 1, [(0, b"x")], False, True, None, entries) for x in (old, other)
    ]
    assert await store.append(appends, 0) == {"ROOM"}
    assert await room_history.races(store, "ROOM", 9, 9) == []
    assert len(await room_history.races(store, "OTHER", 9, 9)) == 1


async def test_the_table_adds_up_by_month_and_ties_go_by_wins(store, room):
    await room.enter(
        scored(1, DAY, red=3, blue=2, green=1), scored(2, DAY, red=1, blue=2, green=2.5)
    )
    await room.enter(scored(3, DAY + 2, green=0.5))
    assert await lines(store, "2026-11") == [
        ("red", 1, 4, 2, 1),
        ("blue", 2, 4, 2, 0),
        ("green", 3, 3.5, 2, 1),
    ]
    assert (await lines(store))[0] == ("green", 1, 4, 3, 2)
    assert await lines(store, "2027-01") == []
    assert (await Tables(store).of("ROOM", None, 0)).months == ("2026-12", "2026-11")


async def test_a_ruling_replaces_an_events_scores(store, room):
    await room.enter(scored(1, DAY, red=2, blue=1))
    await room.enter(scored(1, DAY, green=9), scored(1, DAY, red=1.5, green=1.5))
    assert await lines(store) == [("green", 1, 1.5, 1, 1), ("red", 1, 1.5, 1, 1)]
    await room.enter(scored(1, DAY))
    assert await lines(store) == []
    assert (await Tables(store).of("ROOM", None, 0)).months == ()


async def test_a_table_that_was_kept_follows_each_score_fold_and_name(store, room):
    tables = Tables(store)

    async def after(*entries):
        await room.enter(*entries)
        return [(s.name, s.points) for s in (await tables.of("ROOM", None, 0)).standings]

    assert await after(scored(1, DAY, red=2, blue=1)) == [("Red", 2), ("Blue", 1)]
    assert await after(scored(1, DAY, red=1, blue=2)) == [("Blue", 2), ("Red", 1)]
    assert await after(NAMED("red", "Ruby", None)) == [("Blue", 2), ("Ruby", 1)]
    assert await after(scored(2, DAY, green=4)) == [("Green", 4), ("Blue", 2), ("Ruby", 1)]
    assert await after(FOLDED("blue", "red"), FOLDED("green", "red")) == [("Ruby", 5)]


async def test_a_fold_joins_two_streaks_in_a_room_that_repeats(store, room):
    await room.enter(overview(repeat=True), scored(1, DAY, red=1), scored(3, DAY + 2, red=1))
    await room.enter(scored(4, DAY + 3, blue=1), FOLDED("blue", "red"))
    [line] = (await Tables(store).of("ROOM", None, noon(DAY + 4))).standings
    assert (line.id, line.played, line.streak) == ("red", 3, 2)


def test_a_commit_of_many_rooms_takes_no_more_statements_than_of_one():
    entries = [*raced(1, "red", "blue"), *scored(1, DAY, red=2, blue=1), overview()]
    assert len(entering((str(n), entries) for n in range(50))) == len(entering([("0", entries)]))


@pytest.mark.parametrize("together", [True, False])
async def test_a_streak_is_the_days_in_a_row_up_to_yesterday(store, room, together):
    days = [
        scored(1, DAY, red=1, blue=1, green=1),
        scored(2, DAY + 1, red=1, green=1),
        scored(3, DAY + 2, red=1, blue=1),
        scored(4, DAY + 2, red=1, blue=1),
    ]
    for entries in [days] if together else zip(days):
        await room.enter(*entries)
    table = await Tables(store).of("ROOM", None, noon(DAY + 3))
    assert {line.id: line.streak for line in table.standings} == {"red": 3, "blue": 1, "green": 0}


async def test_days_without_a_deal_are_passed_over_for_those_who_played_the_last(store, room):
    await room.enter(scored(1, DAY, red=1, blue=1))
    await room.enter(scored(2, DAY + 1, red=1), SKIPPED(DAY + 1, DAY + 4))
    await room.enter(scored(3, DAY + 5, red=1, blue=1))
    table = await Tables(store).of("ROOM", None, noon(DAY + 6))
    assert {line.id: line.streak for line in table.standings} == {"red": 3, "blue": 1}


async def test_an_attempt_is_placed_among_those_that_are_over(store, room):
    me = await new_player(store, "me")
    await room.enter(overview(phase="racing", race=1, started_at=noon(DAY)), CLAIMED("red", "me"))
    await room.enter(TURN("red", Part.WAITING, 1), attempt("red", 20), attempt("blue", 30))
    await room.enter(attempt("blue", 10), attempt("green", 5, state="playing"))
    [active] = await player_history.active_rooms(store, me)
    assert (active.attempt.place, active.attempt.racers) == (2, 2)
    assert (await player_history.stats(store, me)).suits[0].best == active.attempt
    await room.enter(overview(phase="results", race=1))
    assert (await player_history.stats(store, me)).suits == ()


async def test_head_to_head_counts_what_both_played_and_was_not_voided(store, room):
    await room.enter(raced(1, "red", "blue"), raced(2, "red", "green"), raced(3, "blue", "red"))
    await room.enter(raced(4, "green", "red", "blue"), raced(5, "blue", "red"), VOIDED(5))
    found = await room_history.head_to_head(store, "ROOM", "red", "blue")
    assert (found.names, found.ahead, found.level) == (("Red", "Blue"), (2, 1), 0)
    assert [(m.race, m.places) for m in found.latest] == [(4, (2, 3)), (3, (2, 1)), (1, (1, 2))]
    assert await room_history.head_to_head(store, "ROOM", "red", "red") is None


async def test_head_to_head_counts_a_crowded_race_once(store, room):
    for race, more in enumerate((0, 254), 1):
        await room.enter(raced(race, "red", "blue", *map(str, range(more))))
    assert (await room_history.head_to_head(store, "ROOM", "red", "blue")).ahead == (2, 0)
    assert (await room_history.head_to_head(store, "ROOM", "blue", "red")).ahead == (0, 2)


async def test_a_claim_brings_a_seats_past_results_and_a_merge_loses_none(store, room):
    laptop, phone = await new_player(store, "laptop"), await new_player(store, "phone")
    other = await Ledger.open(store, "OTHER", "pink")
    await room.enter(raced(1, "blue", "red"))
    await room.enter(CLAIMED("red", "laptop"), raced(3, "red", "blue"))
    await other.enter(CLAIMED("pink", "phone"), raced(2, "pink"))
    assert await results_of(store, "laptop") == [("ROOM", 3, 1), ("ROOM", 1, 2)]

    await players.merge(store, phone, into=laptop)
    for key in ("laptop", "phone"):
        assert await results_of(store, key) == [("ROOM", 3, 1), ("OTHER", 2, 1), ("ROOM", 1, 2)]
        assert (await players.identify(store, key)).name == "Laptop"
    await players.replace_keys(store, phone, players.NewKey("new", "program", "", 0))
    assert await players.identify(store, "laptop") is await players.identify(store, "phone") is None
    assert (await players.identify(store, "new")).ids == {"laptop", "phone"}

    await players.delete(store, await players.identify(store, "new"))
    assert await store.query("SELECT * FROM players") == []
    assert await store.query("SELECT * FROM devices") == []
    assert len(await room_history.races(store, "ROOM", 9, 9)) == 2


async def test_recent_results_are_a_merged_players_or_a_seats_with_those_suits(store, room):
    laptop, phone = await new_player(store, "laptop"), await new_player(store, "phone")
    other = await Ledger.open(store, "OTHER", "pink")
    rush = raced(2, "pink", rush=300, done_ms=None)
    await room.enter(CLAIMED("red", "laptop"), NAMED("green", "Match bot", "match"))
    await room.enter(raced(1, "red", "green", "blue"), raced(3, "red", suits=2))
    await other.enter(CLAIMED("pink", "phone"), rush)
    await players.merge(store, phone, into=laptop)
    found = await recent_results(store, "new seat", "laptop", suits=1)
    assert list(map(tuple, found)) == [(8, 0, 300_000, True, 0), (8, 0, 1, False, 1)]
    (beaten,) = await recent_results(store, "blue", None, suits=1)
    assert tuple(beaten) == (8, 0, 1, False, -1)


async def test_bests_and_rivals(store, room):
    me, _ = await new_player(store, "me"), await new_player(store, "rival")
    other = await Ledger.open(store, "OTHER", "red", "blue", "alias")
    await room.enter(CLAIMED("red", "me"), CLAIMED("blue", "rival"), NAMED("green", "G", "easy"))
    await other.enter(CLAIMED("red", "me"), CLAIMED("blue", "rival"), CLAIMED("alias", "rival"))
    await room.enter(raced(1, "red", "blue", "green", time=500), raced(2, "blue", "red", time=300))
    await room.enter(raced(3, "red", "blue", time=100), VOIDED(3), raced(4, "red", suits=2))
    await other.enter(raced(5, "red", "blue", time=400), raced(6, "alias", "red"))
    stats = await player_history.stats(store, me)
    one, two = stats.suits
    assert (one.played, one.wins, one.best.race, one.best.time) == (4, 2, 2, 301)
    assert (two.suits, two.played, two.best) == (2, 1, None)
    assert [point.time for point in stats.times] == [500, 301, 400]
    assert [(r.name, r.races, r.ahead, r.behind) for r in stats.rivals] == [
        ("Blue", 3, 2, 1),
        ("Alias", 1, 0, 1),
    ]


async def test_a_players_rooms_are_each_listed_once_and_those_that_wait_come_first(store, room):
    me = await new_player(store, "me")
    played, hosted, left = [
        await Ledger.open(store, c, "red") for c in ("PLAYED", "HOSTED", "LEFT")
    ]
    await room.enter(CLAIMED("red", "me"), HOSTED("me", 9, True), TURN("red", Part.TURN, 1))
    await played.enter(CLAIMED("red", "me"), TURN("red", Part.WAITING, 3))
    await hosted.enter(HOSTED("me", 2, True))
    await left.enter(CLAIMED("red", "me"), TURN("red", Part.LEFT, 4))
    rooms = await player_history.rooms(store, me, Bookmark(), 9)
    assert [(r.room, r.seat, r.host) for r in rooms] == [
        ("PLAYED", "red", False),
        ("HOSTED", None, True),
        ("ROOM", "red", True),
    ]
    assert await player_history.rooms(store, me, Bookmark(2, "HOSTED"), 9) == rooms[2:]
    assert [r.room for r in await player_history.active_rooms(store, me)] == ["ROOM", "PLAYED"]


@pytest.mark.parametrize("how", ["deleted", "swept"])
async def test_a_room_takes_its_rows_with_it(store, room, how):
    await room.enter(raced(1, "red", "blue"), scored(1, DAY, red=1))
    await store.release([room.lease], 0)
    assert await (store.delete("ROOM") if how == "deleted" else store.sweep(1, 1))
    if how == "deleted":
        await store.clear("ROOM")
    assert [table for table in OF_A_ROOM if await store.query(f"SELECT 1 FROM {table}")] == []


async def test_only_old_players_whom_no_room_knows_expire(store, room):
    made = {name: await new_player(store, name) for name in ("seated", "merged", "host", "unused")}
    await new_player(store, "recent", now=50)
    await players.merge(store, made["merged"], into=made["seated"])
    await room.enter(CLAIMED("red", "seated"), HOSTED("host", 0, True))
    await players.expire(store, 50)
    kept = {player for (player,) in await store.query("SELECT id FROM players")}
    assert kept == {"seated", "merged", "host", "recent"}


async def test_no_entry_or_deletion_reads_a_whole_table():
    entries = [
        NAMED("red", "Red", None),
        HOSTED("me", 0, True),
        CLAIMED("red", "me"),
        TURN("red", Part.IDLE, 0),
    ]
    entries += [*raced(1, "red"), VOIDED(1), *scored(1, DAY, red=1), SKIPPED(DAY, DAY + 1)]
    entries += [overview(), attempt("red", 1), FOLDED("blue", "red")]
    steps = []

    class Explaining:
        async def query(self, sql, room):
            self.is_left = not getattr(self, "is_left", False)
            return self.is_left

        async def change(self, *changes):
            apply(self, changes)

        def execute(self, sql, arguments):
            steps.extend(row[-1] for row in db.execute(f"EXPLAIN QUERY PLAN {sql}", arguments))

    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("".join(MIGRATIONS))
        apply(Explaining(), entering([("ROOM", entries)]))
        await Store.clear(Explaining(), "ROOM")
    scanned = {step.replace("TABLE ", "").split()[1] for step in steps if step.startswith("SCAN")}
    assert "json_each" in scanned
    assert not scanned & {*OF_A_ROOM, "rooms", "one", "other"} - {"chores"}


def steps_of(*entries, races, seats):
    """Count the steps that SQLite takes to store entries in a room with so much of a past."""
    steps, everyone = [], [str(seat) for seat in range(seats)]
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("".join(MIGRATIONS))
        apply(db, entering([("ROOM", [overview(repeat=True), *map(named, everyone)])]))
        for n in range(races):
            past = [*raced(n, *everyone), *scored(n, DAY, **dict.fromkeys(everyone, 1))]
            apply(db, entering([("ROOM", past)]))
        db.set_progress_handler(lambda: steps.append(1), 1)
        apply(db, entering([("ROOM", entries)]))
    return len(steps)


def test_scoring_or_voiding_a_race_reads_no_other_race_of_its_room():
    entries = VOIDED(1), *scored(1, DAY, red=2)
    assert steps_of(*entries, races=50, seats=1) == steps_of(*entries, races=5, seats=1)


def test_a_fold_reads_no_other_seats_scores():
    fold = FOLDED("0", "1")
    assert steps_of(fold, races=5, seats=50) == steps_of(fold, races=5, seats=5)
