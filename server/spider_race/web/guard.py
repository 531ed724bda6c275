"""Who is asking, and whether they have had their share."""

import asyncio
import logging
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from aiohttp import web

from spider_protocol.errors import Code
from spider_race.allowance import Allowance
from spider_race.logs import Occasional
from spider_race.rooms.access.secrets import hashed
from spider_race.runtime import Clock, Hub
from spider_race.words import Key, Refusal

log = logging.getLogger(__name__)

GUESS_BURST, READ_BURST, KEY_BURST = 300, 2000, 10
"""Wrong room codes, requests, and wrong operator's keys that one address may send at once."""

UNUSED_ROOM_COUNTS = 86_400
"""Seconds for which a room that nobody joined counts against its maker. It is still stored."""

_TIDY_EVERY = 30
"""More often than an empty room leaves memory, so that the guard sees each room that was joined."""

_UNTRUSTED = (
    "A request was forwarded from an address that is no --trusted-proxy. If that is your proxy,"
    " everyone behind it shares one address's limits."
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """What an operator may set about who gets in, by the names of the flags."""

    per_address: int = 1000
    """Sockets, and live rooms, of one address; 0 lifts every limit on an address."""
    max_sockets: int = 20_000
    allow_origin: tuple[str, ...] = ()
    """Other sites whose pages may open sockets and make rooms."""
    trusted_proxy: tuple[IPv4Network | IPv6Network, ...] = ()
    """Whose forwarded headers are believed."""
    operator_key: str | None = field(default=None, repr=False)
    contact: str | None = None
    """A link by which players reach the operator."""


class PerAddress:
    """An allowance for each address: ``rate`` a second after a ``burst``, or no limit for 0."""

    def __init__(self, clock: Clock, refusal: Key, *, rate: float, burst: int) -> None:
        self._clock, self._refusal, self._rate, self._burst = clock, refusal, rate, burst
        self._used: dict[str, Allowance] = {}

    def check(self, address: str) -> None:
        if address in self._used and self._used[address].left(self._clock()) < 1:
            raise Refusal(Code.RATE_LIMITED, self._refusal)

    def count(self, address: str) -> None:
        if self._burst:
            self._used.setdefault(address, Allowance(self._rate, self._burst)).take(self._clock())

    def take(self, address: str) -> None:
        self.check(address)
        self.count(address)

    def tidy(self) -> None:
        now = self._clock()
        self._used = {at: left for at, left in self._used.items() if not left.is_full(now)}


class Guard:
    def __init__(self, access: Access, hub: Hub) -> None:
        self.access, self._hub = access, hub
        clock, share = hub.clock, access.per_address
        self.reads = PerAddress(clock, "too_many_requests", rate=100, burst=share and READ_BURST)
        self.new_keys = PerAddress(clock, "too_many_players", rate=0.1, burst=share)
        self.wrong_codes = PerAddress(clock, "too_many_codes", rate=1, burst=share and GUESS_BURST)
        """Check it for right codes as well, or the refusal would tell them from wrong ones."""
        self._wrong_keys = PerAddress(clock, "too_many_keys", rate=1 / 60, burst=KEY_BURST)
        self._held: Counter[Hashable] = Counter()
        """Sockets that are open and rooms that are being made, by whom they count against."""
        self._rooms: dict[str, dict[str, int]] = {}
        """For each address, the rooms that it made, and until when each counts if not in use."""
        self._full, self._untrusted = Occasional(), Occasional()

    def address(self, request: web.Request) -> str:
        """Return the client's address, or its /64, since an IPv6 client has all of one."""
        client = request.remote or ""
        if self._is_proxy(client):
            # Each proxy appends whom it heard from, so only the right end can be believed.
            hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
            client = next(
                (h for hop in reversed(hops) if (h := hop.strip()) and not self._is_proxy(h)),
                client,
            )
        elif "X-Forwarded-For" in request.headers and self._untrusted.is_due():
            log.warning("proxy not trusted", extra={"cause": _UNTRUSTED})
        try:
            address = _ip(client)
        except ValueError:
            return request.remote or ""
        if isinstance(address, IPv6Address):
            return str(ip_network((address, 64), strict=False))
        return str(address)

    def check_origin(self, request: web.Request) -> None:
        """Refuse another site's page. Programs send no Origin, and are let in."""
        if not (self.is_allowed_site(request) or self.is_own_page(request)):
            raise Refusal(Code.FORBIDDEN, "other_site")

    def is_allowed_site(self, request: web.Request) -> bool:
        return request.headers.get("Origin", "").lower() in self.access.allow_origin

    def is_own_page(self, request: web.Request) -> bool:
        """Tell whether a request names no origin but this server's, port included."""
        origin = request.headers.get("Origin")
        if origin is None:
            return True
        return _host_of(origin) in (request.host.lower(), self.host(request).lower())

    def host(self, request: web.Request) -> str:
        """Return the host and port that the client asked for, which a proxy may have replaced."""
        forwarded = self._is_proxy(request.remote or "") and request.headers.get("X-Forwarded-Host")
        return (forwarded or request.host).partition(",")[0]

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._held["sockets"] >= self.access.max_sockets:
            if self._full.is_due():
                log.warning("out of sockets", extra={"limit": self.access.max_sockets})
            raise Refusal(Code.UNAVAILABLE, "server_full")
        if 0 < self.access.per_address <= self._held["sockets", address]:
            raise Refusal(Code.RATE_LIMITED, "too_many_sockets")
        with self._holding("sockets"), self._holding(("sockets", address)):
            yield

    @contextmanager
    def new_room(self, address: str) -> Iterator[None]:
        """Hold one of an address's rooms while it is being made."""
        self._forget_rooms(address)
        rooms = len(self._rooms.get(address, ())) + self._held["rooms", address]
        if 0 < self.access.per_address <= rooms:
            raise Refusal(Code.RATE_LIMITED, "too_many_rooms")
        with self._holding(("rooms", address)):
            yield

    def room_made(self, address: str, code: str) -> None:
        if self.access.per_address:
            until = self._hub.clock() + UNUSED_ROOM_COUNTS * 1000
            self._rooms.setdefault(address, {})[code] = until

    def room_deleted(self, code: str) -> None:
        for made in self._rooms.values():
            made.pop(code, None)

    def is_operator(self, address: str, key: str) -> bool:
        """Count a wrong key. Past the limit refuse the right one too, or guessing could go on."""
        self._wrong_keys.check(address)
        # Hashes, so that the time taken does not tell the key's length either.
        wanted = self.access.operator_key
        if wanted and key.isascii() and compare_digest(hashed(key), hashed(wanted)):
            return True
        self._wrong_keys.count(address)
        return False

    async def keep_tidying(self) -> None:
        """Forget the addresses that there is nothing left to hold against."""
        while True:
            await asyncio.sleep(_TIDY_EVERY)
            for limit in (self.reads, self.new_keys, self.wrong_codes, self._wrong_keys):
                limit.tidy()
            for address in list(self._rooms):
                self._forget_rooms(address)

    @contextmanager
    def _holding(self, what: Hashable) -> Iterator[None]:
        self._held[what] += 1
        try:
            yield
        finally:
            self._held[what] -= 1
            if not self._held[what]:
                del self._held[what]

    def _forget_rooms(self, address: str) -> None:
        now, in_use = self._hub.clock(), self._hub.rooms
        made = self._rooms.pop(address, {})
        # Once a room has been seen in use, it counts only for as long as it stays so.
        counted = {
            code: now if code in in_use else until
            for code, until in made.items()
            if code in in_use or until > now
        }
        if counted:
            self._rooms[address] = counted

    def _is_proxy(self, client: str) -> bool:
        try:
            return any(_ip(client) in network for network in self.access.trusted_proxy)
        except ValueError:
            return False


GUARD = web.AppKey("guard", Guard)


def _ip(text: str) -> IPv4Address | IPv6Address:
    """A socket that takes both families reports an IPv4 client as ``::ffff:192.0.2.1``."""
    address = ip_address(text)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _host_of(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc.lower() or None
    except ValueError:
        return None
