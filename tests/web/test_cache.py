"""What is slow to build is built once, and only the latest few are kept."""

import asyncio
from itertools import count

import pytest

from spider_race.cache import Cache


@pytest.fixture
def build():
    """Return 1 the first time, then 2, and so on."""
    numbers = count(1)
    return lambda: asyncio.sleep(0, next(numbers))


async def test_a_crowd_shares_one_build(build):
    cache = Cache(1)
    assert await asyncio.gather(*(cache.get("a", build) for _ in range(3))) == [1, 1, 1]


async def test_the_oldest_makes_way(build):
    cache = Cache(2)
    assert [await cache.get(key, build) for key in "abcba"] == [1, 2, 3, 2, 4]


async def test_what_is_stale_is_built_again_and_pushes_nothing_out(build):
    fresh = {1, 4}
    cache = Cache(1, fresh.__contains__)
    assert [await cache.get(key, build) for key in "abba"] == [1, 2, 3, 1]
    fresh.remove(1)
    assert await cache.get("a", build) == 4


async def test_a_build_that_fails_is_tried_again(build):
    async def fail():
        raise LookupError

    cache = Cache(1)
    with pytest.raises(LookupError):
        await cache.get("a", fail)
    assert await cache.get("a", build) == 1
