"""Who is asking, and whether they have had their share."""

import logging
from collections import Counter
from collections.abc import Iterator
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
from spider_race.runtime import Hub
from spider_race.words import Refusal

log = logging.getLogger(__name__)

GUESS_RATE, GUESS_BURST = 1, 300
"""Wrong room codes that one address may try: a second, and at once."""

READ_RATE, READ_BURST = 100, 2000
"""The same for requests that read a room or a roster."""

KEY_RATE, KEY_BURST = 1 / 60, 10
"""The same for wrong keys on the operator's routes. No setting lifts this one."""

PLAYER_RATE = 0.1
"""Players, and further keys to them, that one address may make a second after its share."""

UNUSED_ROOM_COUNTS = 86_400
"""Seconds for which a room that nobody joined counts against its maker. It is still stored."""

_UNTRUSTED = (
    "A request was forwarded from an address that is no --trusted-proxy. If that is your proxy,"
    " everyone behind it shares one address's limits."
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """What an operator may set about who gets in."""

    per_address: int = 1000
    """Sockets, and live rooms, of one address; 0 lifts every limit on an address."""
    max_sockets: int = 20_000
    origins: tuple[str, ...] = ()
    """Other sites whose pages may open sockets and make rooms."""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """Whose forwarded headers are believed."""
    operator_key: str | None = field(default=None, repr=False)
    contact: str | None = None
    """A link by which players reach the operator."""


class Guard:
    def __init__(self, access: Access, hub: Hub) -> None:
        self._access, self._hub = access, hub
        self._sockets: Counter[str] = Counter()
        self._open_sockets = 0
        self._rooms: dict[str, dict[str, int]] = {}
        """For each address, the rooms that it made, and until when each counts if not in use."""
        self._creating: Counter[str] = Counter()
        self._guesses: dict[str, Allowance] = {}
        self._reads: dict[str, Allowance] = {}
        self._keys: dict[str, Allowance] = {}
        self._players: dict[str, Allowance] = {}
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
        allowed = request.headers.get("Origin", "").lower() in self._access.origins
        if not (allowed or self.is_own_page(request)):
            raise Refusal(Code.FORBIDDEN, "other_site")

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
        if self._open_sockets >= self._access.max_sockets:
            if self._full.is_due():
                log.warning("out of sockets", extra={"limit": self._access.max_sockets})
            raise Refusal(Code.UNAVAILABLE, "server_full")
        if 0 < self._access.per_address <= self._sockets[address]:
            raise Refusal(Code.RATE_LIMITED, "too_many_sockets")
        self._open_sockets += 1
        try:
            with _counted(self._sockets, address):
                yield
        finally:
            self._open_sockets -= 1

    @contextmanager
    def new_room(self, address: str) -> Iterator[None]:
        """Hold one of an address's rooms while it is being made."""
        self._forget_rooms(address)
        rooms = len(self._rooms.get(address, ())) + self._creating[address]
        if 0 < self._access.per_address <= rooms:
            raise Refusal(Code.RATE_LIMITED, "too_many_rooms")
        with _counted(self._creating, address):
            yield

    def room_made(self, address: str, code: str) -> None:
        if self._access.per_address:
            until = self._hub.clock() + UNUSED_ROOM_COUNTS * 1000
            self._rooms.setdefault(address, {})[code] = until

    def room_deleted(self, code: str) -> None:
        for made in self._rooms.values():
            made.pop(code, None)

    def count_read(self, address: str) -> None:
        if self._access.per_address:
            reads = self._reads.setdefault(address, Allowance(READ_RATE, READ_BURST))
            if not reads.take(self._hub.clock()):
                raise Refusal(Code.RATE_LIMITED, "too_many_requests")

    def count_new_key(self, address: str) -> None:
        if share := self._access.per_address:
            made = self._players.setdefault(address, Allowance(PLAYER_RATE, share))
            if not made.take(self._hub.clock()):
                raise Refusal(Code.RATE_LIMITED, "too_many_players")

    def check_guesses(self, address: str) -> None:
        """Refuse right codes as well as wrong ones, or the refusal would tell them apart."""
        guesses = self._guesses.get(address)
        if guesses and guesses.left(self._hub.clock()) < 1:
            raise Refusal(Code.RATE_LIMITED, "too_many_codes")

    def guessed_wrong(self, address: str) -> None:
        if self._access.per_address:
            guesses = self._guesses.setdefault(address, Allowance(GUESS_RATE, GUESS_BURST))
            guesses.take(self._hub.clock())

    def is_operator(self, address: str, key: str) -> bool:
        """Count a wrong key. Past the limit refuse the right one too, or guessing could go on."""
        now = self._hub.clock()
        guesses = self._keys.setdefault(address, Allowance(KEY_RATE, KEY_BURST))
        if guesses.left(now) < 1:
            raise Refusal(Code.RATE_LIMITED, "too_many_keys")
        # Hashes, so that the time taken does not tell the key's length either.
        wanted = self._access.operator_key
        if wanted and key.isascii() and compare_digest(hashed(key), hashed(wanted)):
            return True
        guesses.take(now)
        return False

    def tidy(self) -> None:
        """Forget the addresses that there is nothing left to hold against."""
        now = self._hub.clock()
        self._guesses, self._reads, self._keys, self._players = (
            {address: left for address, left in kind.items() if not left.is_full(now)}
            for kind in (self._guesses, self._reads, self._keys, self._players)
        )
        for address in list(self._rooms):
            self._forget_rooms(address)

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
            return any(_ip(client) in network for network in self._access.proxies)
        except ValueError:
            return False


@contextmanager
def _counted(counts: Counter[str], address: str) -> Iterator[None]:
    counts[address] += 1
    try:
        yield
    finally:
        counts[address] -= 1
        if not counts[address]:
            del counts[address]


def _ip(text: str) -> IPv4Address | IPv6Address:
    """A socket that takes both families reports an IPv4 client as ``::ffff:192.0.2.1``."""
    address = ip_address(text)
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def _host_of(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc.lower() or None
    except ValueError:
        return None
