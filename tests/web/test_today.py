"""Today's deal, through its routes, on the fake clock."""

import json
from datetime import datetime
from unittest.mock import Mock

import pytest

from spider_protocol import notices, requests
from spider_protocol.errors import Refused
from spider_race.bots import CannotThink
from spider_race.facts import PastRacer
from spider_race.rooms import starting
from spider_race.rooms.access.secrets import hashed
from spider_race.runtime import Policy
from spider_race.store import players
from spider_race.web import Access
from spider_race.web.routes import today
from tests.support.games import won_game
from tests.support.world import Venue

DAY = 86_400
GAME = won_game(1)
OPERATOR = "the-key-of-the-operator"


class Today:
    """What visitors do about today's deal."""

    def __init__(self, world):
        self.world = world
        world.epoch = int(datetime.fromisoformat("2027-01-05T09:00Z").timestamp()) * 1000
        self.restart()

    def restart(self, after=0, per_address=1000, **policy):
        self.world.access = Access(per_address=per_address, operator_key=OPERATOR)
        self.world.policy = Policy(message_rate=0, **policy)
        self.world.restart(after)

    def ask(self, method, path, key=None, **body):
        answer = self.world.ask(method, path, key, **body)
        return answer.status, json.loads(answer.body or "null")

    def get(self, path, key=None):
        status, body = self.ask("GET", path, key)
        assert status == 200, body
        return body

    def player(self, name=None):
        return self.ask("POST", "/api/players", name=name)[1]["player_key"]

    def heat(self, key, suits=1, **body):
        status, told = self.ask("POST", f"/api/today/{suits}", key, **body)
        assert status == 200, told
        return Venue(self.world, (told["room"], "", ""))

    def begin(self, key, **join):
        racer = self.heat(key).join(role="player", player_key=key, **join)
        assert racer.send(requests.Begin()) is None
        self.world.wait(5)
        return racer

    def solve(self, key, seconds=100, **join):
        """Think for so long, and then make every move, too slowly to be marked."""
        racer = self.begin(key, **join)
        self.world.wait(seconds)
        for action in GAME["actions"]:
            self.world.wait(0.3 if seconds else 0)
            racer.play([action])
        racer.drop()
        return racer

    def places(self, query=""):
        lines = self.get(f"/api/today/1/results{query}")["results"]
        return [(line["name"], line["place"]) for line in lines]

    def mine(self, key, query=""):
        return self.get(f"/api/today/1/results{query}", key)["mine"]

    def next_day(self, days=1):
        self.restart(after=days * DAY)
        self.world.wait(2)

    def merge(self, key, into):
        store = self.world.store
        one, other = (self.world.run(players.identify(store, hashed(k).hex())) for k in (key, into))
        self.world.run(players.merge(store, one, into=other))


@pytest.fixture
def secret_site(world):
    return Today(world)


@pytest.fixture
def site(secret_site, monkeypatch):
    """Every deal is one whose solution is known."""
    monkeypatch.setattr(starting, "shuffle", lambda seed, suits: tuple(GAME["cards"]))
    return secret_site


def board(racer):
    return racer.last(notices.AttemptStarted).board


def ghosts(racer):
    return [ghost.name for ghost in racer.last(notices.AttemptStarted).ghosts]


def refusal(venue, **join):
    with pytest.raises(Refused) as refused:
        venue.join(**join)
    return refused.value.key


def test_nothing_is_stored_until_someone_asks_to_play(site):
    key, changes = site.player("Ada"), site.world.store._db.total_changes
    outline = site.get("/api/today", key)
    assert (outline["day"], outline["number"]) == ("2027-01-05", 1)
    assert [(deal["suits"], deal["played"]) for deal in outline["deals"]] == [
        (1, 0),
        (2, 0),
        (4, 0),
    ]
    assert site.places() == site.get("/api/today/calendar")["days"] == []
    assert site.ask("POST", "/api/today/1")[0] == 403
    assert site.world.store._db.total_changes == changes


def test_a_day_has_one_deal_whatever_restarts_and_changes_of_zone(secret_site):
    site = secret_site
    first = board(site.begin(site.player("Ada")))
    for zone in ("Pacific/Kiritimati", "Etc/GMT+12"):
        site.restart(after=3600, zone=zone)
        assert site.get("/api/today")["day"] == "2027-01-05"
        assert board(site.begin(site.player("Bo"))) == first
    site.restart(after=14 * 3600, zone="Etc/GMT+12")  # There it is still the 5th.
    assert (site.get("/api/today")["day"], site.get("/api/today")["number"]) == ("2027-01-06", 2)
    assert board(site.begin(site.player("Cy"))) != first


def test_the_deals_of_one_day_tell_nothing_of_each_other(secret_site):
    key = secret_site.player("Ada")
    secret_site.heat(key)
    secret_site.next_day()
    seeds = {secret_site.get(f"/api/today/{n}/deal?day=2027-01-05")["seed"] for n in (1, 2, 4)}
    assert len(seeds) == 3


def test_a_player_has_one_room_and_one_attempt_even_after_leaving(site):
    key = site.player("Ada")
    room = site.heat(key)
    room.join(role="player", player_key=key).send(requests.Leave())
    site.begin(key).send(requests.Leave())
    site.restart()
    second_device = site.ask("POST", "/api/players/me/key", key)[1]["player_key"]
    assert site.heat(second_device).code == room.code
    assert room.join(role="player", player_key=second_device).send(requests.Begin()) == "not_now"
    assert site.mine(key)["result"]["state"] == "resigned"


def test_leaving_during_the_countdown_uses_nothing_up(site):
    room = site.heat(key := site.player("Ada"))
    racer = room.join(role="player", player_key=key)
    racer.send(requests.Begin())
    assert (racer.room.settings.countdown, racer.last(notices.AttemptStarted)) == (5, None)
    racer.send(requests.Leave())
    site.world.wait(5)
    assert room.join(role="player", player_key=key).welcome.board


def test_a_merge_leaves_the_attempt_that_began_first(site):
    phone, laptop, tablet = (site.player(name) for name in ("Phone", "Laptop", "Tablet"))
    unbegun = site.heat(tablet)
    site.solve(phone, 300)
    site.solve(laptop, 100)
    site.merge(phone, into=laptop)
    site.merge(tablet, into=laptop)
    assert site.places() == [("Phone", 1)]
    assert site.heat(tablet).code == site.heat(phone).code != unbegun.code
    assert refusal(unbegun, role="player", player_key=tablet) == "one_attempt"


def test_a_heat_has_no_other_seat_and_no_host_chat_or_hints(site):
    key = site.player("Ada")
    racer, room = site.begin(key), site.heat(key)
    assert (racer.room.heat, racer.room.chosen) == ("2027-01-05", False)
    assert (racer.welcome.host, racer.welcome.owner) == (False, False)
    assert refusal(room, name="Bo", player_key=site.player("Bo")) == "heat_of_another"
    for request in (
        requests.Say("Hi"),
        requests.AskHint(),
        requests.End(),
        requests.AddBot("easy"),
    ):
        assert racer.send(request) == "forbidden"
    assert room.join().send(requests.Watch((racer.id,))) == "forbidden"
    assert site.ask("DELETE", f"/api/rooms/{room.code}", key)[0] == 403


def test_places_are_among_all_who_are_done_but_not_programs_or_the_too_fast(site):
    keys = {name: site.player(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flash", "Robot")}
    site.solve(keys["Ada"], 200)
    site.solve(keys["Bo"], 100)
    site.solve(keys["Flash"], 0)
    site.solve(keys["Robot"], 50, program=True)
    for name in ("Cy", "Di"):
        site.begin(keys[name]).send(requests.Resign())
    site.begin(keys["Ed"])
    assert sorted(site.places()) == [("Ada", 2), ("Bo", 1), ("Cy", 3), ("Di", 3)]
    page = site.get("/api/today/1/results")
    assert (page["played"], page["placed"]) == (7, 4)
    assert page["spread"] == {"minutes": [0, 0, 1, 1], "runs": [2, 0, 0, 0, 0, 0, 0, 0]}
    assert [site.mine(keys[n])["result"]["place"] for n in ("Ada", "Di", "Flash")] == [2, 3, None]
    assert [site.mine(keys[n])["unplaced"] for n in ("Flash", "Robot")] == ["too_fast", "program"]
    assert site.mine(keys["Ed"])["result"] is None


def test_a_bot_of_any_label_has_no_place_and_is_nobodys_ghost(site):
    for label in ({"bot": "hard"}, {"program": True}):
        site.solve(key := site.player("Robot"), **label)
        assert site.mine(key)["unplaced"] == "program"
    site.solve(site.player("Flash"), 0)
    assert site.places() == ghosts(site.begin(site.player("Ada"))) == []


def test_one_who_walks_away_is_placed_by_their_best_position_when_the_hour_is_up(site):
    racer = site.begin(key := site.player("Ada"))
    racer.play(GAME["actions"][:30])
    racer.drop()
    site.restart(after=7200)
    assert (site.get("/api/today/1/results")["played"], site.places()) == (1, [])
    site.world.wait(3600)
    assert site.places() == [("Ada", 1)]
    assert site.mine(key)["result"]["state"] == "timed_out"


def test_mine_reads_like_a_line_of_the_results(site):
    site.solve(key := site.player("Ada"))
    assert [site.mine(key)[field] for field in ("name", "place", "runs")] == ["Ada", 1, 8]


def test_pages_carry_shared_places_over(site, monkeypatch):
    monkeypatch.setattr(today, "PAGE", 2)
    site.solve(site.player("Ada"))
    for _ in range(4):
        site.begin(site.player("Bo")).send(requests.Resign())
    lines, path = [], "/api/today/1/results"
    while path:
        page = site.get(path)
        lines, path = lines + page["results"], page["next"]
    assert [line["place"] for line in lines] == [1, 2, 2, 2, 2]
    assert len({line["id"] for line in lines}) == 5


def test_a_crowds_tally_is_kept_for_a_moment_and_still_has_room_for_the_caller(site, monkeypatch):
    monkeypatch.setattr(today, "CROWD", 1)
    monkeypatch.setattr(today, "KEPT_FOR_EACH", 60_000)
    site.begin(site.player("Ada")).send(requests.Resign())
    site.places()
    site.begin(key := site.player("Bo")).send(requests.Resign())
    assert site.get("/api/today/1/results", key)["mine"]["result"]["place"] == 1
    assert site.get("/api/today")["deals"][0]["played"] == 1
    site.world.wait(60)
    assert site.get("/api/today")["deals"][0]["played"] == 2


def test_a_kept_tally_gives_no_place_that_the_list_beside_it_denies(site, monkeypatch):
    monkeypatch.setattr(today, "CROWD", 1)
    monkeypatch.setattr(today, "KEPT_FOR_EACH", 3_600_000)
    site.begin(key := site.player("Ada")).send(requests.Resign())
    site.places()
    site.solve(site.player("Bo"))
    page = site.get("/api/today/1/results", key)
    assert (page["mine"]["result"]["place"], page["placed"]) == (2, 2)
    assert site.get("/api/today/1/results")["placed"] == 2


def test_bots_that_could_not_think_play_again_for_the_next_to_come(site):
    async def ghost(level, opening, chance):
        return PastRacer(f"{level} bot", ((1000, 0, 43),), 499, level)

    site.world.hub.bots.ghost = Mock(side_effect=CannotThink)
    assert ghosts(site.begin(site.player("Ada"))) == []
    site.world.hub.bots.ghost = ghost
    assert len(ghosts(site.begin(site.player("Bo")))) == 3


def test_the_first_of_the_day_races_bots_and_the_next_races_the_first(site):
    async def ghost(level, opening, chance):
        return PastRacer(f"{level} bot", ((1000, 0, 43),), 499, level)

    site.world.hub.bots.ghost = ghost
    first = site.solve(site.player("Ada"))
    assert [g.bot for g in first.last(notices.AttemptStarted).ghosts] == ["easy", "medium", "hard"]
    assert ghosts(site.begin(site.player("Bo"))) == ["Ada"]


def test_ghosts_are_the_seven_nearest_to_a_usual_time_that_nobody_else_is_told(site):
    key = site.player("Ada")
    for _ in range(3):
        site.solve(key, 90)
        assert site.mine(key)["usual_ms"] is None
        site.next_day()
    for n in range(1, 10):
        site.solve(site.player(f"{n}0 s"), 10 * n)
    racer = site.solve(key, 90)
    assert ghosts(racer) == [f"{n}0 s" for n in range(9, 2, -1)]
    assert site.mine(key)["usual_ms"] == site.mine(key)["result"]["best"]["ms"]
    assert site.heat(key).join().welcome.ghosts == ()
    room = site.heat(key).code
    site.next_day()
    assert not site.get(f"/api/rooms/{room}/races/1")["players"][0].get("usual_ms")


def test_midnight_ends_an_attempt_and_only_then_gives_the_cards_away(site):
    early, late = site.player("Early"), site.player("Late")
    site.solve(early)
    room = site.heat(early).code
    closes_at = site.get("/api/today")["closes_at"]
    site.restart(after=(closes_at - site.world.now()) / 1000 - 60)
    racer = site.begin(late)
    racer.play(GAME["actions"][:10])
    secrets = f"/api/rooms/{room}/races/1", "/api/today/1/deal?day=2027-01-05"
    assert [site.ask("GET", path)[0] for path in secrets] == [404, 404]
    assert room not in str(site.get("/api/today/1/results"))

    site.world.wait(60)
    assert racer.last(notices.RaceEnded).winners == ()
    site.world.wait(600)  # Nor do they come to stand in for a host.
    assert racer.send(requests.Start()) == "forbidden"
    assert (racer.room.phase, racer.room.race) == ("results", 1)
    record, deal = map(site.get, secrets)
    assert (record["seed"], record["chosen"]) == (deal["seed"], False)
    assert site.ask("POST", "/api/rooms", **deal)[0] == 201
    assert [ghost["name"] for ghost in deal["ghosts"]] == ["Early", "Late"]
    assert [left for _, left in deal["ghosts"][0]["stocks"]] == [50, 40, 30, 20, 10, 0]
    yesterday = site.get("/api/today/1/results?day=2027-01-05")
    assert (yesterday["over"], yesterday["results"][0]["room"]) == (True, room)
    assert site.places("?day=2027-01-05") == [("Early", 1), ("Late", 2)]
    assert site.places() == []


def test_no_record_comes_out_while_another_heat_is_open(site):
    ada, bo, cy = map(site.player, ("Ada", "Bo", "Cy"))
    for key in (ada, bo):
        site.begin(key).send(requests.Resign())
    first, second, never_joined = map(site.heat, (ada, bo, cy))
    closes_at = site.get("/api/today")["closes_at"]
    site.restart(after=(closes_at - site.world.now()) / 1000 - 100, max_rooms=1)
    first.join(role="player", player_key=ada)
    site.world.wait(101)
    assert site.ask("GET", f"/api/rooms/{first.code}/races/1")[0] == 404

    site.world.epoch -= 3_600_000  # The system's time had been wrong.
    site.restart(after=10)
    assert site.get("/api/today")["day"] == "2027-01-06"
    second.join(role="player", player_key=bo)
    assert site.ask("GET", f"/api/rooms/{first.code}/races/1")[0] == 200
    assert never_joined.join(role="player", player_key=cy).send(requests.Begin()) == "not_now"


def test_an_unnamed_players_name_appears_nowhere(site):
    key = site.player("Ada Lovelace")
    room = site.heat(key, unnamed=True).code
    first = site.solve(key, name="Ada Lovelace")
    second = site.begin(site.player("Bo"))
    site.next_day()
    pages = [f"/api/rooms/{room}/races/1", f"/api/rooms/{room}/races"]
    pages += [f"/api/today/1/{page}?day=2027-01-05" for page in ("results", "deal")]
    for told in (first.seen, second.seen, *map(site.get, pages)):
        assert "Anonymous" in str(told)
        assert "Lovelace" not in str(told)
    assert list(site.begin(key).members) == ["Anonymous"]


def test_nobody_who_gives_a_name_is_taken_for_unnamed(site):
    asked, joined, own = site.player("Ada"), site.player("Bo"), site.player("Anonymous")
    site.heat(asked, name="Anonymous")
    for racer in site.begin(asked), site.begin(joined, name="Anonymous"), site.begin(own):
        assert list(racer.members) == ["Anonymous (2)"]


def test_a_name_can_be_changed_until_the_attempt_and_hidden_after_it(site):
    key = site.player("Ada")
    site.heat(key, unnamed=True)
    site.heat(key, name="Countess")
    site.begin(key).send(requests.Resign())
    site.heat(key, name="The ace is under the 7")
    assert site.places() == [("Countess", 1)]
    site.heat(key, unnamed=True)
    assert site.places() == [("Anonymous", 1)]
    assert list(site.begin(site.player(), name="Bo").members) == ["Bo"]


def test_a_name_hidden_in_any_deal_of_a_day_stays_hidden_the_next(site):
    key = site.player("Ada")
    site.begin(key).send(requests.Resign())
    site.heat(key, 2)
    site.heat(key, 1, unnamed=True)
    site.next_day()
    site.begin(key).send(requests.Resign())
    assert site.places() == [("Anonymous", 1)]


def test_hiding_a_name_just_after_midnight_is_refused_and_not_taken_for_the_new_day(site):
    key = site.player("Ada")
    site.begin(key).send(requests.Resign())
    assert site.ask("POST", "/api/today/1?day=2027-01-05", key)[0] == 200
    site.next_day()
    _, refusal = site.ask("POST", "/api/today/1?day=2027-01-05", key, unnamed=True)
    assert "not_today" in str(refusal)
    assert site.get("/api/today", key)["deals"][0]["mine"] is None


def test_a_restart_takes_back_no_number_or_lost_streak_that_was_shown(site):
    site.begin(key := site.player("Ada")).send(requests.Leave())
    for _ in range(3):
        site.world.epoch += DAY * 1000
        site.world.wait(61)
    for _ in range(2):
        told = site.get("/api/today", key)
        assert (told["number"], told["streak"]) == (4, 0)
        site.restart()
    site.next_day()
    assert [day["number"] for day in site.get("/api/today/calendar")["days"]] == [1]
    assert site.ask("GET", "/api/today/1/deal?day=2027-01-08")[0] == 404


def test_the_calendar_begins_with_the_first_month_that_has_a_heat(site):
    key = site.player("Ada")
    assert site.ask("POST", "/api/today/1?day=2027-01-04", key)[0] == 400
    site.next_day(40)
    site.begin(site.player("Bo"))
    site.next_day(30)
    assert site.get("/api/today/calendar")["first_month"] == "2027-02"


def test_a_join_names_the_seat_as_in_any_room_unless_a_name_was_asked_for(site):
    assert list(site.begin(site.player("Ada"), name="Countess").members) == ["Countess"]
    site.heat(key := site.player("Bo"), name="Count")
    assert list(site.begin(key, name="Bo").members) == ["Count"]


def test_a_day_without_a_server_breaks_no_streak_but_one_that_nobody_played_does(site):
    site.begin(key := site.player("Ada")).send(requests.Leave())
    site.next_day(2)
    site.begin(key).send(requests.Leave())
    assert [site.get("/api/today", key)[field] for field in ("number", "streak")] == [2, 2]
    for _ in range(2):
        site.world.epoch += DAY * 1000
        site.world.wait(61)
    assert [site.get("/api/today", key)[field] for field in ("number", "streak")] == [4, 0]


def test_a_streak_and_the_calendar_count_the_days_that_were_begun(site):
    key = site.player("Ada")
    site.solve(key)
    site.next_day()
    site.begin(key)
    site.next_day()
    assert site.get("/api/today", key)["streak"] == 2
    site.heat(key)
    site.next_day()
    assert site.get("/api/today", key)["streak"] == 0
    site.begin(key)
    assert (site.mine(key)["streak"], site.mine(key, "?day=2027-01-06")["streak"]) == (1, 2)
    days = site.get("/api/today/calendar", key)["days"]
    marks = [(day["number"], day["played"], day["solved"]) for day in days]
    assert marks == [(1, [1], [1]), (2, [1], []), (3, [], []), (4, [1], [])]
    assert site.get("/api/today/calendar?month=2026-12", key)["days"] == []


def test_my_games_has_the_days_place_and_a_best_but_not_the_room(site):
    key = site.player("Ada")
    site.solve(site.player("Bo"), 50)
    site.solve(key, 100)
    assert site.get("/api/players/me", key)["active"] == []
    site.next_day()
    games = site.get("/api/players/me", key)
    assert games["rooms"] == []
    assert [(r["place"], r["racers"], r["won"]) for r in games["results"]] == [(2, 2, False)]
    assert site.get("/api/players/me/stats", key)["suits"][0]["best"] == games["results"][0]


def test_the_operator_finds_an_attempt_that_is_not_over(site):
    site.begin(site.player("Ada"))
    [found] = site.get("/api/operator/today?name=ada", OPERATOR)["heats"]
    assert (found["state"], found["best_ms"], found["unplaced"]) == ("", 0, None)


def test_the_operator_redacts_a_name_and_takes_a_result_off_the_list(site):
    rude = site.player("Very Rude")
    site.solve(rude, 50)
    site.solve(site.player("Bo"), 100)
    assert site.ask("GET", "/api/operator/today?name=rude", rude)[0] == 403
    [found] = site.get("/api/operator/today?name=rude", OPERATOR)["heats"]
    path = f"/api/operator/rooms/{found['room']}"
    site.ask("POST", f"{path}/redact", OPERATOR, type="name", who="Very Rude")
    site.heat(rude, name="Very Rude")
    assert site.places() == [("Player 1", 1), ("Bo", 2)]
    assert sorted(ghosts(site.begin(site.player("Cy")))) == ["Bo", "Player 1"]
    site.heat(rude, unnamed=True)
    assert site.places()[0] == ("Anonymous", 1)
    assert site.ask("POST", f"{path}/unlist", OPERATOR)[0] == 204
    site.next_day()
    assert site.places("?day=2027-01-05") == [("Bo", 1), ("Cy", 2)]
    assert site.mine(rude, "?day=2027-01-05")["unplaced"] == "removed"


def test_a_deleted_player_keeps_a_place_without_a_name_or_a_replay(site):
    site.solve(key := site.player("Ada"))
    site.ask("DELETE", "/api/players/me", key)
    site.next_day()
    [line] = site.get("/api/today/1/results?day=2027-01-05")["results"]
    assert (line["name"], line["place"], line["room"]) == ("Anonymous", 1, None)


def test_heats_leave_space_for_friends_and_leave_memory_soon_after_their_players(site):
    site.restart(max_rooms=5)
    racers, key = [site.begin(site.player("Ada")) for _ in range(4)], site.player("Bo")
    assert site.ask("POST", "/api/today/1", key)[0] == 503
    racers[0].send(requests.Leave())
    site.world.wait(12)
    assert site.begin(key).room.heat
    assert site.world.room().join("Cy")


def test_an_addresss_heats_are_limited_apart_from_its_other_rooms(site):
    site.restart(per_address=2)
    key = site.player("Ada")
    assert [site.ask("POST", f"/api/today/{n}", key)[0] for n in (1, 2, 4)] == [200, 200, 429]
    assert site.ask("POST", "/api/rooms")[0] == 201


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("3/results", 404),
        ("1/results?day=2027-01-04", 404),
        ("1/results?day=2027-01-06", 404),
        ("1/results?day=2027-02-30", 400),
        ("1/results?after=1-1", 400),
        ("1/deal", 404),
        ("calendar?month=0000-01", 400),
        ("calendar?month=9999-12", 200),
    ],
)
def test_odd_questions_get_plain_answers(site, path, status):
    assert site.ask("GET", f"/api/today/{path}")[0] == status


def test_without_today_the_routes_are_not_there(site):
    site.restart(today=False)
    assert not site.get("/api/server")["today"]
    assert site.ask("GET", "/api/today")[0] == 404
    assert site.ask("POST", "/api/today/1", site.player("Ada"))[0] == 404
