"""For each route: how to call it so that it does its work."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import aiohttp

from benchmarks import crowd
from benchmarks.isolation.stage import PAST_DAY, PLAYER_KEY, Stage
from spider_race.runtime import Hub, Policy
from spider_race.store import Store
from spider_race.web import Access, OwnAddress, make_app
from spider_web import STATIC

OPERATOR_KEY = "the-operator-of-a-benchmark"

_ME = "/api/players/me"
_ROSTER = "Name,Team\n" + "".join(f"Entrant {n},{'x' * 1900}\n" for n in range(256))


@dataclass(frozen=True)
class Caller:
    http: aiohttp.ClientSession
    stage: Stage
    spare: dict[str, str]
    """Copies of the room with the longest chat, by the route that spoils each."""

    async def ask(self, method: str, path: str, key: str = PLAYER_KEY, **more: Any) -> bool:
        """Return whether it was accepted."""
        key = OPERATOR_KEY if path.startswith("/api/operator") else key
        headers = {"Authorization": f"Bearer {key}", **more.pop("headers", {})}
        async with self.http.request(method, path, headers=headers, **more) as answer:
            async for _ in answer.content.iter_any():
                pass
            return answer.ok

    async def as_newcomer(self, method: str, path: str) -> bool:
        """Call a route that uses a key up."""
        async with self.http.post("/api/players") as answer:
            return answer.ok and await self.ask(method, path, (await answer.json())["player_key"])


Call = Callable[[Caller, int], Awaitable[bool]]
"""Makes the nth call, and returns whether it was accepted."""


async def routes(store: Store) -> list[str]:
    """Return the app's own list, without HEAD and the socket, whose requests have their own."""
    hub = Hub(store, Policy())
    app = make_app(hub, hub.join, Access(), OwnAddress.of("127.0.0.1", 0))
    await hub.close()
    listed = (f"{r.method} {r.resource.canonical}" for r in app.router.routes() if r.resource)
    names = dict.fromkeys(name if name == "GET /" else name.removesuffix("/") for name in listed)
    return [name for name in names if not name.startswith("HEAD") and name != "GET /ws"]


def call_for(route: str) -> Call:
    """Raise `KeyError` for a route that writes and is not listed, or has a new kind of blank."""
    method, path = route.split()
    if method != "GET":
        return WRITES[route]
    blanks = {name: _BLANKS[name] for name in re.findall(r"{(\w+)}", path)}

    def read(caller: Caller, n: int) -> Awaitable[bool]:
        filled = {name: blank(caller.stage, n) for name, blank in blanks.items()}
        return caller.ask("GET", path.format(**filled) + _QUERIES.get(path, ""))

    return read


@cache
def _largest_asset() -> str:
    return max(STATIC.glob("*.js"), key=lambda file: file.stat().st_size).name


_BLANKS: dict[str, Callable[[Stage, int], object]] = {
    # Whichever of the two is the larger for this route.
    "room": lambda stage, n: stage.history if n % 2 else stage.models["finished"].code,
    "race": lambda stage, n: 50,
    "day": lambda stage, n: PAST_DAY,
    "one": lambda stage, n: f"{stage.history}0",
    "other": lambda stage, n: f"{stage.history}1",
    "name": lambda stage, n: _largest_asset(),
    "suits": lambda stage, n: crowd.SUITS,
}

_QUERIES = {"/api/today/{suits}/deal": f"?day={PAST_DAY}", "/api/operator/today": "?name=player"}


async def _merge(caller: Caller, n: int) -> bool:
    async with caller.http.post("/api/players") as answer:
        cookie = answer.headers.get("Set-Cookie", "").partition(";")[0]
    return await caller.ask(
        "POST", f"{_ME}/devices", json={"merge": True}, headers={"Cookie": cookie}
    )


async def _delete_room(caller: Caller, n: int) -> bool:
    if n == 0:
        return await caller.ask("DELETE", f"/api/rooms/{caller.spare[DELETE]}", OPERATOR_KEY)
    async with caller.http.post("/api/rooms") as answer:
        made = await answer.json()
    return answer.ok and await caller.ask("DELETE", f"/api/rooms/{made['room']}", made["host_key"])


async def _unlist(caller: Caller, n: int) -> bool:
    headers = {"Authorization": f"Bearer {PLAYER_KEY}"}
    async with caller.http.post("/api/today/2", headers=headers) as answer:
        told = await answer.json()
    return answer.ok and await caller.ask("POST", f"/api/operator/rooms/{told['room']}/unlist")


def _redact(caller: Caller, n: int) -> Awaitable[bool]:
    """Every line of the chat has this name in it."""
    target = {"type": "name", "who": f"Player {7 - n % 8}"}
    return caller.ask("POST", f"/api/operator/rooms/{caller.spare[REDACT]}/redact", json=target)


REDACT, DELETE = "POST /api/operator/rooms/{room}/redact", "DELETE /api/rooms/{room}"

WRITES: dict[str, Call] = {
    "POST /api/rooms": lambda c, n: c.ask("POST", "/api/rooms"),
    "POST /api/players": lambda c, n: c.ask("POST", "/api/players"),
    "POST /api/roster": lambda c, n: c.ask("POST", "/api/roster", data=_ROSTER),
    "POST /api/roster/preview": lambda c, n: c.ask("POST", "/api/roster/preview", data=_ROSTER),
    f"PATCH {_ME}": lambda c, n: c.ask("PATCH", _ME, json={"name": f"Me {n}", "seats": True}),
    f"POST {_ME}/key": lambda c, n: c.as_newcomer("POST", f"{_ME}/key"),
    f"PUT {_ME}/key": lambda c, n: c.as_newcomer("PUT", f"{_ME}/key"),
    f"POST {_ME}/devices": _merge,
    f"DELETE {_ME}": lambda c, n: c.as_newcomer("DELETE", _ME),
    f"DELETE {_ME}/devices/{{device}}": lambda c, n: c.as_newcomer("DELETE", f"{_ME}/devices/this"),
    f"DELETE {_ME}/cookie": lambda c, n: c.ask("DELETE", f"{_ME}/cookie"),
    "POST /api/today/{suits}": lambda c, n: c.as_newcomer("POST", f"/api/today/{crowd.SUITS}"),
    "POST /api/operator/rooms/{room}/unlist": _unlist,
    DELETE: _delete_room,
    REDACT: _redact,
}
