from contextlib import AsyncExitStack

import pytest

from tests.formats.venue import Venue


@pytest.fixture
async def organise():
    """Open a tournament: ``await organise(server, names, absent=(), **settings)``."""
    async with AsyncExitStack() as clients:

        async def open_venue(server, names, absent=(), **settings):
            venue = await Venue.open(server, clients, **settings)
            if names:
                await venue.enrol(names)
                await venue.arrive(name for name in names if name not in absent)
            return venue

        yield open_venue
