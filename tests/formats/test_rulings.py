"""What an organiser does to mend an evening, on a real server."""

import asyncio

import pytest

from spider_protocol import Refused, fetch_record, notices, requests
from tests.support.server.tournament import until
from tests.support.waiting import PATIENCE


async def refusal(client, request):
    await client.send(request)
    async with asyncio.timeout(PATIENCE):
        return (await client.wait_for(notices.Error)).code


async def test_an_entrant_may_make_no_ruling(server, organise):
    cup = await organise(server, "AB")
    rival = cup.id("B")
    for request in (
        requests.Start(),
        requests.Announce("Hello"),
        requests.Extend(60),
        requests.Enrol(("C",)),
        requests.Reissue(rival),
        requests.Draw(),
        requests.Schedule(None),
        requests.Hold(True),
        requests.Withdraw(rival),
        requests.Disqualify(rival, "None"),
        requests.Void("None"),
        requests.Award(rival, "None"),
        requests.Adjust(rival, -1, "None"),
    ):
        assert await refusal(cup.players["A"], request) == "forbidden", request


async def test_the_hosts_key_shares_the_role(server, organise):
    cup = await organise(server, "AB")
    second = await cup.join(role="spectator", key=cup.room.host_key)
    await second.send(requests.Announce("Ten minutes"))
    entrant = cup.players["A"]
    await until(entrant, lambda: "Ten minutes" in entrant.tournament.log[-1].text)


async def test_a_muted_entrant_cannot_speak_and_the_log_says_so(server, organise):
    cup = await organise(server, "AB")
    assert await cup.rule(requests.Mute(cup.id("A"), True)) == "A was muted."
    assert await refusal(cup.players["A"], requests.Say("Hello")) == "forbidden"


async def test_a_ruling_needs_its_reason(server, organise):
    cup = await organise(server, "AB")
    await cup.play_round("A", "B")
    before = cup.state
    for request in (
        requests.Disqualify(cup.id("A"), " "),
        requests.Adjust(cup.id("A"), 1, ""),
        requests.Void(""),
    ):
        assert await refusal(cup.host, request) == "bad_text"
    assert (await cup.join(role="spectator")).tournament == before


async def test_extending_the_clock_moves_the_end_and_is_in_the_record(server, organise):
    cup = await organise(server, "AB")
    await cup.start()
    ends_at = cup.host.room.ends_at
    assert "2 minutes" in await cup.rule(requests.Extend(120))
    await cup.until(lambda: cup.host.room.ends_at == ends_at + 120_000)
    await cup.rule(requests.End())
    assert (await fetch_record(cup.room.url, 1)).extended == 120


async def test_the_withdrawn_keep_their_points_and_race_no_more(server, organise):
    cup = await organise(server, "ABC")
    await cup.play_round("AB", "C")
    assert "Went home" in await cup.rule(requests.Withdraw(cup.id("A"), "Went home"))
    ended = await cup.play_round("C", "B")
    assert [result.name for result in ended.results] == ["C", "B"]
    assert cup.column("rounds")["A"] == (2, None)


async def test_disqualifying_a_racer_stops_them_and_places_them_last(server, organise):
    cup = await organise(server, "ABC")
    await cup.play_round("AB", "C")
    await cup.start()
    assert "A solver" in await cup.rule(requests.Disqualify(cup.id("A"), "A solver"))
    with pytest.raises(Refused):
        await cup.players["A"].deal()
    assert cup.column("place") == {"B": 1, "C": 2, "A": 3}


async def test_a_voided_round_is_played_again_on_a_new_deal(server, organise):
    cup = await organise(server, "AB", rounds=2)
    await cup.play_round("A", "B")
    earlier = cup.state.standings
    await cup.play_round("B", "A")
    assert cup.state.finished
    assert "Power cut" in await cup.rule(requests.Void("Power cut"))
    assert (cup.state.standings, cup.state.finished) == (earlier, False)

    await cup.host.send(requests.Start())
    await cup.dealt(3)
    await cup.rule(requests.Void("And again"))
    assert cup.state.standings == earlier
    assert [(r.number, r.voided) for r in cup.state.rounds] == [(1, False), (2, True), (2, True)]
    second, third = [await fetch_record(cup.room.url, race) for race in (2, 3)]
    assert second.cards != third.cards


async def test_adjusted_points_can_change_who_makes_the_cut(server, organise):
    cup = await organise(server, "ABC", rounds=1, cut=2)
    await cup.play_round("AB", "C")
    logged = await cup.rule(requests.Adjust(cup.id("B"), -1.5, "Coached"))
    assert "-1.5" in logged
    assert "Coached" in logged
    assert cup.column("status") == {"A": "racing", "C": "racing", "B": "out"}


async def test_a_disqualification_in_the_knockouts_first_race_is_a_walkover(server, organise):
    cup = await organise(server, "ABC", rounds=1, cut=2)
    await cup.play_round("AB", "C")
    await cup.start()
    await cup.rule(requests.Disqualify(cup.id("A"), "A solver"))
    await cup.ended()
    assert cup.state.finished
    assert cup.column("place") == {"B": 1, "C": 2, "A": 3}


async def test_an_award_overturns_a_match_and_voiding_its_round_takes_it_back(server, organise):
    cup = await organise(server, "ABCD", format="knockout")
    await cup.play_round("AB")
    assert "Bad line" in await cup.rule(requests.Award(cup.id("D"), "Bad line"))
    assert cup.column("opponent")["B"] == cup.id("D")
    await cup.rule(requests.Void("All had one"))
    assert set(cup.column("status").values()) == {"racing"}


async def test_an_award_of_the_open_final_finishes_the_tournament(server, organise):
    cup = await organise(server, "ABC", format="knockout")
    await cup.play_round("B")
    await cup.rule(requests.Award(cup.id("B"), "Agreed"))
    assert cup.state.finished
    assert cup.column("place") == {"B": 1, "C": 2, "A": 3}, "A had a bye, and never raced."
    with pytest.raises(Refused, match="over"):
        await cup.start()


async def test_the_shape_of_a_tournament_is_fixed_once_its_knockout_has_begun(server, organise):
    cup = await organise(server, "ABCD", rounds=1, cut=4)
    await cup.play_round("ABC", "D")
    for change in ({"rounds": 2}, {"cut": 2}, {"best_of": 3}, {"format": "race"}):
        assert await refusal(cup.host, requests.Configure(change)) == "bad_setting"
