from spider_protocol import notices, requests


def test_a_finalist_who_has_left_forfeits_a_final_that_is_voided(world):
    red, blue = world.room(format="knockout").race("Red", "Blue")
    red.send(requests.Resign())
    blue.send(requests.Leave())
    red.send(requests.Void("wrong suits"))
    world.wait(1)
    tournament = red.last(notices.TournamentChanged).tournament
    assert (tournament.finished, tournament.standings[0].name) == (True, "Red")
    assert red.send(requests.Start()) == "not_now"


def test_a_voided_final_can_be_awarded_instead_of_played_again(world):
    red, blue = world.room(format="knockout").race("Red", "Blue")
    red.send(requests.Void("wrong suits"))
    assert red.send(requests.Award(blue.id, "agreed")) is None
    world.wait(1)
    tournament = red.last(notices.TournamentChanged).tournament
    assert (tournament.finished, tournament.standings[0].name) == (True, "Blue")
