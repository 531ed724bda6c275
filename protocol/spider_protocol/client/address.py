"""What a room's URL says."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self
from urllib.parse import parse_qsl, urlencode, urlsplit


@dataclass(frozen=True)
class Address:
    """A room on a server, with any secret that its link carried."""

    server: str
    room: str
    key: str | None = field(repr=False)
    token: str | None = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        parts = urlsplit(url.strip())
        room = re.match(r"/r/([^/]+)", parts.path)
        if not room:
            raise ValueError("A room's URL looks like http://127.0.0.1:8080/r/CODE.")
        secrets = dict(parse_qsl(parts.fragment))
        key = secrets.get("host") or secrets.get("caster")
        return cls(origin_of(url), room[1], key, secrets.get("token"))

    def socket_url(self, role: str) -> str:
        query = urlencode({"room": self.room, "role": role})
        return f"ws{self.server.removeprefix('http')}/ws?{query}"


def origin_of(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("A server's URL starts with http:// or https://.")
    return f"{parts.scheme}://{parts.netloc}"


def is_loopback(url: str) -> bool:
    """Whether a URL names this machine, which a proxy from the environment could not reach."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
