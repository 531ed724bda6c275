"""A room that was made on given cards, as "Race this deal" makes one."""

from spider_protocol import notices, requests
from spider_race.engine import shuffle


def test_changing_the_suits_of_chosen_cards_is_refused_with_the_way_out(world):
    red = world.room(cards=shuffle("again", 2), suits=2).host("Red")
    assert red.send(requests.Configure({"suits": 4})) == "bad_setting"
    assert red.last(notices.Error).message == (
        "The chosen deal is for another number of suits. Use a random deal, then change the suits."
    )
    assert red.room.chosen
    assert red.send(requests.Configure({"seed": None})) is None
    assert red.send(requests.Configure({"suits": 4})) is None
