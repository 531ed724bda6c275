"""The hub on a fake clock, with and without its routes."""

from contextlib import closing

import pytest

from tests.support.world import World


@pytest.fixture
def world(caplog):
    with closing(World()) as world:
        yield world
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def site(world):
    """Stands in for `server` in a test that is run `on_the_fake_clock`."""
    return world.site
