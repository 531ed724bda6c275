import pytest

from spider_race.store import open_store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rooms.db"


@pytest.fixture(params=["path", "url"], ids=["sqlite", "postgres"])
def database(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def opened():
    """Opens stores, and closes them after the test."""
    stores = []

    async def open_one(database, advertise=""):
        stores.append(await open_store(str(database), advertise=advertise))
        return stores[-1]

    yield open_one
    for store in stores:
        await store.close()


@pytest.fixture
async def store(opened, database):
    return await opened(database)
