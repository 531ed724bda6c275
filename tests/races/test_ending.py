"""When a race ends, and who places where."""

from spider_protocol import notices, requests
from spider_race.engine import Game, Position
from tests.support.games import won_game

GAME = won_game()
CARDS, WIN = GAME["cards"], GAME["actions"]


def until(reached):
    """Return the winning actions up to the first position of which ``reached`` is true."""
    game = Game(Position.opening(CARDS, 54))
    for count, (verb, *arguments) in enumerate(WIN, start=1):
        game = getattr(game, verb)(*arguments)
        if reached(game):
            return WIN[:count]
    raise AssertionError("never reached")


ONE_RUN = until(lambda game: game.runs == 1)
ONE_FLIP = until(lambda game: game.position.down < 44)


def test_finishers_place_by_time_and_the_winner_is_tallied(world):
    red, blue = world.room(cards=CARDS).race("Red", "Blue")
    blue.play(WIN)
    red.play(WIN)
    assert red.places == [("Blue", 1, "finished"), ("Red", 2, "finished")]
    assert (red.members["Blue"].wins, red.members["Red"].wins) == (1, 0)


def test_finishers_can_place_by_score(world):
    red, blue = world.room(cards=CARDS, rank_by="score", target_runs=1).race("Red", "Blue")
    blue.play([WIN[0], ["undo"], *ONE_RUN])
    red.play(ONE_RUN)
    assert red.places == [("Red", 1, "finished"), ("Blue", 2, "finished")]


def test_the_others_place_by_the_best_position_that_they_ever_reached(world):
    players = red, blue, green, _, _ = world.room(cards=CARDS).race(
        "Red", "Blue", "Green", "A", "B"
    )
    green.play(ONE_FLIP)
    blue.play(ONE_FLIP)
    red.play([*ONE_RUN, *[["undo"]] * len(ONE_RUN)])
    for player in players:
        player.send(requests.Resign())
    assert [(name, place) for name, place, _ in red.places] == [
        ("Red", 1),
        ("Green", 2),
        ("Blue", 3),
        ("A", 4),
        ("B", 4),
    ]


def test_nobody_wins_a_race_in_which_nobody_got_anywhere(world):
    (red,) = world.room().race("Red")
    red.send(requests.Resign())
    assert (red.places, red.members["Red"].wins) == ([("Red", 1, "resigned")], 0)


def test_the_race_ends_at_the_time_limit(world):
    (red,) = world.room(time_limit=90).race("Red")
    world.wait(89.9)
    assert red.room.phase == "racing"
    world.wait(0.2)
    assert (red.last(notices.RaceEnded).reason, red.last(notices.RaceEnded).ms) == (
        "time_limit",
        90_000,
    )


def test_an_action_after_the_limit_is_refused(world):
    (red,) = world.room(time_limit=1).race("Red")
    world.wait(0.99)
    assert red.send(requests.Deal(1)) == "not_racing"


def test_grace_runs_from_the_first_finish(world):
    red, blue, _ = world.room(cards=CARDS, target_runs=1, grace=30).race("Red", "Blue", "Green")
    red.play(ONE_RUN)
    world.wait(20)
    blue.play(ONE_RUN)
    world.wait(10)
    ended = red.last(notices.RaceEnded)
    assert (ended.reason, ended.ms) == ("grace", ended.results[0].best.ms + 30_000)


def test_a_player_who_is_away_does_not_hold_up_one_who_is_done(world):
    red, blue = world.room().race("Red", "Blue")
    blue.drop()
    red.send(requests.Resign())
    world.wait(59)
    assert (red.room.phase, red.state_of(blue)) == ("racing", "playing")
    world.wait(2)
    assert red.places == [("Red", 1, "resigned"), ("Blue", 1, "away")]


def test_if_everyone_is_away_the_race_waits_and_they_may_play_on(world):
    room = world.room()
    (red,) = room.race("Red")
    watcher = room.join()
    red.drop()
    world.wait(600)
    assert watcher.state_of(red) == "away"
    red = room.rejoin(red)
    assert red.send(requests.Deal(1)) is None
    assert watcher.state_of(red) == "playing"


def test_a_player_with_nothing_legal_left_is_stuck(world):
    # The last deal puts the eight aces and two kings on top.
    rest = [rank + "S" for rank in "23456789TJQ" * 8 + "K" * 6]
    (red,) = world.room(cards=[*rest, *["AS"] * 8, "KS", "KS"], undo="off").race("Red")
    red.play([["deal"]] * 5)
    assert red.places == [("Red", 1, "stuck")]


def test_a_host_who_cuts_their_own_race_short_gains_no_win(world):
    room = world.room(cards=CARDS)
    red, _ = room.race("Red", "Blue")
    red.play(ONE_FLIP)
    room.host().send(requests.End())  # A second socket does not get round it.
    assert (red.places[0][:2], red.members["Red"].wins) == (("Red", 1), 0)
    assert not red.last(notices.RaceEnded).counted


def test_a_host_who_is_not_in_the_race_may_end_it_with_a_winner(world):
    room = world.room(cards=CARDS)
    host, red, _ = room.host(), room.join("Red"), room.join("Blue")
    host.send(requests.Start())
    red.play(ONE_FLIP)
    host.send(requests.End())
    assert red.members["Red"].wins == 1


def test_a_race_allows_only_so_many_actions(world, monkeypatch):
    monkeypatch.setattr("spider_race.races.playing.MAX_ACTIONS", 2)
    (red,) = world.room().race("Red")
    red.play([["deal"], ["undo"]])
    assert red.send(requests.Deal(3)) == "too_many_actions"
    assert red.send(requests.Resign()) is None
