"""What an organiser does to mend an evening, on a real server."""

import asyncio

import pytest

from spider_protocol import Refused, fetch_record, notices, requests
from tests.formats.venue import until
from tests.support.waiting import PATIENCE


async def refusal(client, request):
    await client.send(request)
    async with asyncio.timeout(PATIENCE):
        return (await client.wait_for(notices.Error)).code


async def test_an_entrant_may_make_no_ruling(server, organise):
    venue = await organise(server, "AB")
    rival = venue.id("B")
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
        assert await refusal(venue.players["A"], request) == "forbidden", request


async def test_the_hosts_key_shares_the_role(server, organise):
    venue = await organise(server, "AB")
    second = await venue.join(role="spectator", key=venue.room.host_key)
    await second.send(requests.Announce("Ten minutes"))
    entrant = venue.players["A"]
    await until(entrant, lambda: "Ten minutes" in entrant.tournament.log[-1].text)


async def test_a_muted_entrant_cannot_speak_and_the_log_says_so(server, organise):
    venue = await organise(server, "AB")
    assert await venue.rule(requests.Mute(venue.id("A"), True)) == "A was muted."
    assert await refusal(venue.players["A"], requests.Say("Hello")) == "forbidden"


async def test_a_ruling_needs_its_reason(server, organise):
    venue = await organise(server, "AB")
    await venue.play_round("A", "B")
    before = venue.state
    for request in (
        requests.Disqualify(venue.id("A"), " "),
        requests.Adjust(venue.id("A"), 1, ""),
        requests.Void(""),
    ):
        assert await refusal(venue.host, request) == "bad_text"
    assert (await venue.join(role="spectator")).tournament == before


async def test_extending_the_clock_moves_the_end_and_is_in_the_record(server, organise):
    venue = await organise(server, "AB")
    await venue.start()
    ends_at = venue.host.room.ends_at
    assert "2 minutes" in await venue.rule(requests.Extend(120))
    await venue.until(lambda: venue.host.room.ends_at == ends_at + 120_000)
    await venue.rule(requests.End())
    assert (await fetch_record(venue.room.url, 1)).extended == 120


async def test_the_withdrawn_keep_their_points_and_race_no_more(server, organise):
    venue = await organise(server, "ABC")
    await venue.play_round("AB", "C")
    assert "Went home" in await venue.rule(requests.Withdraw(venue.id("A"), "Went home"))
    ended = await venue.play_round("C", "B")
    assert [result.name for result in ended.results] == ["C", "B"]
    assert venue.column("rounds")["A"] == (2, None)


async def test_disqualifying_a_racer_stops_them_and_places_them_last(server, organise):
    venue = await organise(server, "ABC")
    await venue.play_round("AB", "C")
    await venue.start()
    assert "A solver" in await venue.rule(requests.Disqualify(venue.id("A"), "A solver"))
    with pytest.raises(Refused):
        await venue.players["A"].deal()
    assert venue.column("place") == {"B": 1, "C": 2, "A": 3}


async def test_a_voided_round_is_played_again_on_a_new_deal(server, organise):
    venue = await organise(server, "AB", rounds=2)
    await venue.play_round("A", "B")
    earlier = venue.state.standings
    await venue.play_round("B", "A")
    assert venue.state.finished
    assert "Power cut" in await venue.rule(requests.Void("Power cut"))
    assert (venue.state.standings, venue.state.finished) == (earlier, False)

    await venue.host.send(requests.Start())
    await venue.dealt(3)
    await venue.rule(requests.Void("And again"))
    assert venue.state.standings == earlier
    assert [(r.number, r.voided) for r in venue.state.rounds] == [(1, False), (2, True), (2, True)]
    second, third = [await fetch_record(venue.room.url, race) for race in (2, 3)]
    assert second.cards != third.cards


async def test_adjusted_points_can_change_who_makes_the_cut(server, organise):
    venue = await organise(server, "ABC", rounds=1, cut=2)
    await venue.play_round("AB", "C")
    logged = await venue.rule(requests.Adjust(venue.id("B"), -1.5, "Coached"))
    assert "-1.5" in logged
    assert "Coached" in logged
    assert venue.column("status") == {"A": "racing", "C": "racing", "B": "out"}


async def test_a_disqualification_in_the_knockouts_first_race_is_a_walkover(server, organise):
    venue = await organise(server, "ABC", rounds=1, cut=2)
    await venue.play_round("AB", "C")
    await venue.start()
    await venue.rule(requests.Disqualify(venue.id("A"), "A solver"))
    await venue.ended()
    assert venue.state.finished
    assert venue.column("place") == {"B": 1, "C": 2, "A": 3}


async def test_an_award_overturns_a_match_and_voiding_its_round_takes_it_back(server, organise):
    venue = await organise(server, "ABCD", format="knockout")
    await venue.play_round("AB")
    assert "Bad line" in await venue.rule(requests.Award(venue.id("D"), "Bad line"))
    assert venue.column("opponent")["B"] == venue.id("D")
    await venue.rule(requests.Void("All had one"))
    assert set(venue.column("status").values()) == {"racing"}


async def test_an_award_of_the_open_final_finishes_the_tournament(server, organise):
    venue = await organise(server, "ABC", format="knockout")
    await venue.play_round("B")
    await venue.rule(requests.Award(venue.id("B"), "Agreed"))
    assert venue.state.finished
    assert venue.column("place") == {"B": 1, "C": 2, "A": 3}, "A had a bye, and never raced."
    with pytest.raises(Refused, match="over"):
        await venue.start()


async def test_the_shape_of_a_tournament_is_fixed_once_its_knockout_has_begun(server, organise):
    venue = await organise(server, "ABCD", rounds=1, cut=4)
    await venue.play_round("ABC", "D")
    for change in ({"rounds": 2}, {"cut": 2}, {"best_of": 3}, {"format": "race"}):
        assert await refusal(venue.host, requests.Configure(change)) == "bad_setting"
