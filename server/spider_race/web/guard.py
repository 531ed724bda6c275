"""Who is asking, and whether they have had their share."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from aiohttp import web

from spider_protocol.errors import Code, Refused
from spider_race.allowance import Allowance
from spider_race.runtime import Hub

GUESS_RATE, GUESS_BURST = 1, 300
"""Wrong room codes that one address may try: a second, and at once."""

READ_RATE, READ_BURST = 100, 2000
"""The same for requests that read a room or a roster."""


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


class Guard:
    def __init__(self, access: Access, hub: Hub) -> None:
        self._access, self._hub = access, hub
        self._sockets: Counter[str] = Counter()
        self._open_sockets = 0
        self._rooms: dict[str, dict[str, int]] = {}
        """For each address, the rooms that it made and when."""
        self._creating: Counter[str] = Counter()
        self._guesses: dict[str, Allowance] = {}
        self._reads: dict[str, Allowance] = {}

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
        try:
            address = ip_address(client)
        except ValueError:
            return request.remote or ""
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
        return str(address)

    def check_origin(self, request: web.Request) -> None:
        """Refuse another site's page. Programs send no Origin, and are let in."""
        origin = request.headers.get("Origin")
        if origin is None or origin.lower() in self._access.origins:
            return
        hosts = [request.host]
        if self._is_proxy(request.remote or ""):
            hosts += request.headers.getall("X-Forwarded-Host", ())
        if _host_of(origin) not in {host.lower() for host in hosts}:
            raise Refused(Code.FORBIDDEN, "Pages of other sites may not use this server.")

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._open_sockets >= self._access.max_sockets:
            raise Refused(Code.UNAVAILABLE, "The server is full. Try again in a little while.")
        if 0 < self._access.per_address <= self._sockets[address]:
            raise Refused(
                Code.RATE_LIMITED, "Your network has too many connections to this server."
            )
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
            raise Refused(Code.RATE_LIMITED, "Your network has too many rooms open on this server.")
        with _counted(self._creating, address):
            yield

    def room_made(self, address: str, code: str) -> None:
        if self._access.per_address:
            self._rooms.setdefault(address, {})[code] = self._hub.clock()

    def count_read(self, address: str) -> None:
        if self._access.per_address:
            reads = self._reads.setdefault(address, Allowance(READ_RATE, READ_BURST))
            if not reads.take(self._hub.clock()):
                raise Refused(Code.RATE_LIMITED, "Too many requests. Wait a moment.")

    def check_guesses(self, address: str) -> None:
        """Refuse right codes as well as wrong ones, or the refusal would tell them apart."""
        guesses = self._guesses.get(address)
        if guesses and guesses.left(self._hub.clock()) < 1:
            raise Refused(Code.RATE_LIMITED, "Too many wrong room codes. Wait a moment.")

    def guessed_wrong(self, address: str) -> None:
        if self._access.per_address:
            guesses = self._guesses.setdefault(address, Allowance(GUESS_RATE, GUESS_BURST))
            guesses.take(self._hub.clock())

    def tidy(self) -> None:
        """Forget the addresses that there is nothing left to hold against."""
        now = self._hub.clock()
        self._guesses = {a: left for a, left in self._guesses.items() if not left.is_full(now)}
        self._reads = {a: left for a, left in self._reads.items() if not left.is_full(now)}
        for address in list(self._rooms):
            self._forget_rooms(address)

    def _forget_rooms(self, address: str) -> None:
        since = self._hub.clock() - self._hub.policy.idle_after * 1000
        made = self._rooms.pop(address, {})
        if live := {code: at for code, at in made.items() if at > since or code in self._hub.rooms}:
            self._rooms[address] = live

    def _is_proxy(self, client: str) -> bool:
        try:
            return any(ip_address(client) in network for network in self._access.proxies)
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


def _host_of(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc.lower() or None
    except ValueError:
        return None
