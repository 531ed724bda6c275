"""Links in one process, with a stand-in for the hub or for the node at the far end."""

import asyncio
import socket
from contextlib import asynccontextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from spider_protocol.requests import Join
from spider_race.cluster import Node, address, link, node
from spider_race.cluster.link import Link, Stranger
from spider_race.cluster.messages import Admitted, Flush
from spider_race.cluster.relay import OutOfReach, Relay
from spider_race.runtime import Clock, HeldElsewhere, Unavailable
from spider_race.runtime.turns import Turns
from tests.support.waiting import eventually

JOIN = Join(2, "ROOM", "player", "Red")


class Client:
    """Serves as a peer and as a line."""

    closed_with = None
    hung_up = False
    received = None

    def close(self, code):
        self.closed_with = code

    def receive(self, frame, waited):
        self.received = frame, waited

    def hang_up(self):
        self.hung_up = True


class Owner:
    def __init__(self):
        self.lines = []

    async def join(self, peer, join):
        self.lines.append(Client())
        return self.lines[-1]


class NotTheOwner:
    def __init__(self, owners_address):
        self.address, self.turns = owners_address, Turns(Clock())

    async def join(self, peer, join):
        raise HeldElsewhere(self.address)


@asynccontextmanager
async def serving(hub, secret="shared"):
    listener, where = address.listen("127.0.0.1", "")
    this = Node(hub, where, secret)
    async with this.serving(listener):
        yield this, where


@pytest.fixture
async def ends():
    links = [Link(*await asyncio.open_connection(sock=end)) for end in socket.socketpair()]
    yield links
    for end in links:
        end.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(node, "PATIENCE", 0.5)


async def test_a_node_with_the_secret_is_let_in_and_its_clients_leave_with_it():
    async with serving(owner := Owner()) as (_, where):
        async with serving(NotTheOwner(where)) as (other, _):
            await other.join(client := Client(), JOIN)
        assert client.closed_with == 1012
        await eventually(lambda: owner.lines[0].hung_up)


async def test_a_node_of_another_cluster_never_reaches_the_hub(impatient, caplog):
    async with (
        serving(owner := Owner()) as (_, where),
        serving(NotTheOwner(where), secret="different") as (stranger, _),
    ):
        with pytest.raises(Unavailable):
            await stranger.join(Client(), JOIN)
    assert owner.lines == []
    assert "link refused" in caplog.text


async def test_a_socket_is_never_relayed_twice(impatient):
    async with (
        serving(owner := Owner()) as (_, owners_address),
        serving(NotTheOwner(owners_address)) as (_, former_owners_address),
        serving(NotTheOwner(former_owners_address)) as (other, _),
    ):
        with pytest.raises(Unavailable):
            await other.join(Client(), JOIN)
    assert owner.lines == []


async def test_a_proof_meant_for_another_node_is_refused(ends):
    dialling = asyncio.create_task(ends[0].authenticate("shared", "north:1", dialled=True))
    with pytest.raises(Stranger):
        await ends[1].authenticate("shared", "south:1", dialled=False)
    dialling.cancel()


async def test_a_listener_that_only_echoes_is_refused():
    near, far = socket.socketpair()
    dialler = Link(*await asyncio.open_connection(sock=near))
    reader, writer = await asyncio.open_connection(sock=far)
    dialling = asyncio.create_task(dialler.authenticate("shared", "north:1", dialled=True))
    for size in (len(link.GREETING) + 32, 32):
        writer.write(await reader.readexactly(size))
    with pytest.raises(Stranger):
        await dialling
    dialler.close()
    writer.close()


async def test_heartbeats_keep_a_quiet_link_open(ends, monkeypatch):
    monkeypatch.setattr(link, "BEAT", 0.01)
    listening = [asyncio.create_task(end.listen(print)) for end in ends]
    await eventually(lambda: ends[0].beats > 3 * link.SILENT_BEATS)
    ends[1].close()
    await asyncio.gather(*listening)


async def test_a_flood_on_a_crowded_link_closes_only_its_own_socket(ends):
    relay = Relay(ends[0], Turns(Clock()))
    running = asyncio.create_task(relay.run())
    flooder, player = Client(), Client()
    ends[1].send(Admitted(0))
    ends[1].send(Admitted(1))
    flood, line = await asyncio.gather(relay.join(flooder, JOIN), relay.join(player, JOIN))
    for _ in range(200):  # The far end reads none of it.
        flood.receive(bytes(60_000))
        line.receive(b"move")
        await asyncio.sleep(0)
    assert (flooder.closed_with, player.closed_with) == (1008, None)
    with pytest.raises(OutOfReach):
        await relay.join(Client(), JOIN)
    ends[1].close()
    await running


async def test_a_relayed_spectator_waits_behind_no_other_rooms_crowd(ends):
    relay, rooms, written = Relay(ends[0], Turns(Clock())), ["ACDEFG"] * 20 + ["KQ7MXT"], []
    running = asyncio.create_task(relay.run())
    for client, room in enumerate(rooms):
        peer = SimpleNamespace(flush=partial(written.append, room), close=print)
        ends[1].send(Admitted(client))
        await relay.join(peer, Join(2, room, "spectator"))
    for client in range(len(rooms)):
        ends[1].send(Flush([client]))
    await eventually(lambda: len(written) == len(rooms))
    assert written.index(rooms[-1]) == 1
    ends[1].close()
    await running


async def test_a_relayed_action_keeps_the_time_at_which_it_was_read():
    async with serving(owner := Owner()) as (_, where), serving(NotTheOwner(where)) as (other, _):
        (await other.join(Client(), JOIN)).receive(b"move", 0.25)
        assert await eventually(lambda: owner.lines[0].received) == (b"move", 0.25)


async def test_a_client_that_gives_up_while_knocking_keeps_no_place():
    async with serving(owner := Owner()) as (_, where), serving(NotTheOwner(where)) as (other, _):
        joining = asyncio.create_task(other.join(Client(), JOIN))
        while not owner.lines:  # noqa: ASYNC110
            await asyncio.sleep(0)
        assert joining.cancel()
        await eventually(lambda: owner.lines[0].hung_up)


@pytest.mark.parametrize(
    ("text", "parts"),
    [("", ("", 0)), ("north", ("north", 0)), (":7000", ("", 7000)), ("[::1]:7000", ("::1", 7000))],
)
def test_either_part_of_an_address_may_be_left_out(text, parts):
    assert address.split(text) == parts


@pytest.mark.parametrize("text", ["http://north", "north:port", "north:70000", "a@north", "::1"])
def test_anything_else_is_not_an_address(text):
    with pytest.raises(ValueError):  # noqa: PT011
        address.split(text)


@pytest.mark.parametrize(
    "database",
    [
        "postgresql://spider:secret@127.0.0.1:5432/rooms",
        "postgresql://127.0.0.1:1,127.0.0.1:2/rooms",
        "postgresql:///rooms?host=/run/postgresql",
        "postgresql:///rooms",
    ],
)
def test_a_node_beside_its_database_listens_on_loopback_only(database, monkeypatch):
    monkeypatch.delenv("PGHOST", raising=False)
    listener, where = address.listen("", database)
    with listener:
        assert where == "127.0.0.1:{1}".format(*listener.getsockname())
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_node_takes_no_public_address_unasked(monkeypatch):
    monkeypatch.setattr(address, "facing", lambda database: "1.2.3.4")
    monkeypatch.setattr(address, "socket", None)  # So nothing can be looked up or opened.
    for advertise in ("", ":7000"):
        with pytest.raises(PermissionError, match=r"1\.2\.3\.4 is a public address.*--advertise"):
            address.listen(advertise, "postgresql://db.test/rooms")
