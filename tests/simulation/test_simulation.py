import pytest

from spider_race.runtime.node.commit import GroupCommit
from tests.simulation.simulation import simulate
from tests.support.world.memory_store import MemoryStore
from tests.support.world.two_nodes import TwoNodes

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_acknowledged_action_is_stored_exactly_once(seed, caplog):
    assert simulate(seed) > 0
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_nothing_is_lost_when_a_lease_lapses_and_the_other_node_takes_over(seed, caplog):
    nodes = TwoNodes(seed)
    assert simulate(seed, world=nodes) > 0
    assert nodes.contests > 0
    assert not [record for record in caplog.records if record.exc_info]


def test_the_simulation_catches_a_deposed_owner_that_is_told_its_commit_was_stored(monkeypatch):
    append = MemoryStore.append

    async def never_refuse(store, appends, now):
        await append(store, appends, now)
        return set()

    async def never_lose(store, leases, now):
        await renew(store, leases, now)
        return set()

    renew = MemoryStore.renew
    monkeypatch.setattr(MemoryStore, "append", never_refuse)
    monkeypatch.setattr(MemoryStore, "renew", never_lose)
    assert any("acknowledged action was lost" in fault_in(n, TwoNodes(n)) for n in SEEDS)


def test_the_simulation_catches_an_ack_before_its_commit(monkeypatch):
    store_then_deliver = GroupCommit._store_then_deliver

    async def deliver_then_store(commit, appends, waiting, now):
        for live, deliveries, _ in waiting:
            live.fanout.deliver([d for d in deliveries if b"\xa3ack" in d[1]])
            deliveries[:] = [d for d in deliveries if b"\xa3ack" not in d[1]]
        await store_then_deliver(commit, appends, waiting, now)

    monkeypatch.setattr(GroupCommit, "_store_then_deliver", deliver_then_store)
    assert any("acknowledged action was lost" in fault_in(seed) for seed in SEEDS)


def fault_in(seed, world=None):
    try:
        simulate(seed, world=world)
    except AssertionError as fault:
        return str(fault)
    return ""
