"""How often events are committed."""

import pytest

from spider_protocol import requests
from spider_protocol.codec import encode


@pytest.mark.parametrize(("earlier", "gathering"), [(1, 0.005), (2, 0.01), (4, 0.02), (8, 0.02)])
def test_a_busier_commit_is_followed_by_a_longer_gathering(world, earlier, gathering):
    last, *others = world.room().race(*"ABCDEFGHI")
    world.store.commit_time = 0
    world.wait(1.1)
    for player in others[:earlier]:
        world.loop.call_soon(player.line.receive, encode(requests.Deal(1)))
    world.wait(0.001)
    assert [player.seq for player in others[:earlier]] == [1] * earlier

    world.loop.call_soon(last.line.receive, encode(requests.Deal(1)))
    world.wait(gathering - 0.002)
    assert last.seq == 0
    world.wait(0.002)
    assert last.seq == 1
