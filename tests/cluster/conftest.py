import asyncio
from contextlib import AsyncExitStack

import pytest

from spider_protocol import join
from tests.support.postgres import PASSWORD
from tests.support.server import NO_LIMITS


@pytest.fixture
def start_nodes(start_server, url):
    """Start so many nodes at once, on one new database."""
    started = []

    async def start(count, *flags):
        starting = (start_server(*NO_LIMITS, *flags, database=url) for _ in range(count))
        started.extend(await asyncio.gather(*starting))
        return started[-count:]

    yield start
    assert not any(PASSWORD in node.log for node in started)


@pytest.fixture
async def nodes(start_nodes):
    return await start_nodes(2)


@pytest.fixture
async def enter():
    """Join a room by way of a given node, with a client that reconnects to that node."""
    async with AsyncExitStack() as stack:

        async def enter_by(node, room, name=None, **options):
            role = "player" if name or "token" in options else "spectator"
            joining = join(f"{node.url}/r/{room.code}", name, role=role, **options)
            return await stack.enter_async_context(joining)

        yield enter_by
