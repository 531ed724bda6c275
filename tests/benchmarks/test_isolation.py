"""The benchmark of the next room leaves nothing out. Only counts are checked, never speed."""

from typing import get_args

import pytest

from benchmarks.isolation import calls, floods
from benchmarks.scenarios.isolation import isolation
from benchmarks.scenarios.plan import Plan
from spider_protocol import requests


def test_every_type_of_request_has_a_flood_that_sends_it():
    assert set(floods.FLOODS) == set(get_args(requests.Request))
    for kind, flood in floods.FLOODS.items():
        assert kind is requests.Join or kind in map(type, flood.make(0, "p1", ["p1"]))


def test_every_route_has_a_call(world):
    routes = world.run(calls.routes(world.store))
    assert all(map(calls.call_for, routes))
    assert {route for route in routes if not route.startswith("GET")} == set(calls.WRITES)


@pytest.mark.slow
def test_chosen_loads_run_alone_and_are_accepted():
    loads = ["award", "GET /api/players/me/export", "GET /api/today/{suits}/deal", calls.REDACT]
    (table,) = isolation(Plan(scale=0.02, stores=["sqlite"], loads=loads)).paragraphs
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    assert [(name, int(accepted) > 0) for name, accepted, *_ in rows] == [(n, True) for n in loads]
