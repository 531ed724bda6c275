from contextlib import closing

import pytest

from tests.support.world import World


@pytest.fixture
def world(caplog):
    with closing(World()) as world:
        yield world
    assert not [record for record in caplog.get_records("call") if record.exc_info]
