import pytest

from spider_race.runtime.commit import GroupCommit
from spider_race.runtime.outbox import deliver
from tests.simulation.simulation import simulate

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_acknowledged_action_is_stored_exactly_once(seed, caplog):
    assert simulate(seed) > 0
    assert not [record for record in caplog.records if record.exc_info]


def test_the_simulation_catches_an_ack_before_its_commit(monkeypatch):
    store_then_deliver = GroupCommit._store_then_deliver

    async def deliver_then_store(commit, appends, waiting, now):
        for _, deliveries, _ in waiting:
            deliver([d for d in deliveries if b"\xa3ack" in d[1]], commit.gallery)
            deliveries[:] = [d for d in deliveries if b"\xa3ack" not in d[1]]
        await store_then_deliver(commit, appends, waiting, now)

    monkeypatch.setattr(GroupCommit, "_store_then_deliver", deliver_then_store)
    assert any("acknowledged action was lost" in fault_in(seed) for seed in SEEDS)


def fault_in(seed):
    try:
        simulate(seed)
    except AssertionError as fault:
        return str(fault)
    return ""
