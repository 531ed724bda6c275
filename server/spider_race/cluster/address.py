"""Where a node listens for other nodes."""

import os
import socket
from contextlib import suppress
from errno import EADDRNOTAVAIL
from ipaddress import ip_address
from urllib.parse import parse_qs, urlsplit


def split(address: str) -> tuple[str, int]:
    """Read ``HOST``, ``HOST:PORT`` or ``[IPV6]:PORT``. A missing host is "", a missing port 0."""
    parts = urlsplit(f"//{address}")
    if parts.netloc != address or "@" in address:
        raise ValueError(address)
    return parts.hostname or "", parts.port or 0


def listen(advertise: str, database: str) -> tuple[socket.socket, str]:
    """Open the port for links, and return it with the address that other nodes are to dial."""
    host, port = split(advertise)
    if not host and ip_address(host := facing(database)).is_global:
        raise PermissionError(
            f"{host} is a public address, and links are not encrypted; name a private one with"
            " --advertise, or this one to use it all the same"
        )
    family, *_, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    try:
        listener = socket.create_server(place, family=family)
    except OSError as error:
        if error.errno != EADDRNOTAVAIL or not port:
            raise
        # The address is not one of ours, so its port is forwarded here, as to a container.
        listener = socket.create_server(("", port), family=family)
    port = listener.getsockname()[1]
    return listener, f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def facing(database: str) -> str:
    """Return this machine's address on its route to the database.

    Every node reaches the database, so that is the network they are likeliest to share. It is
    loopback when the database is on this machine, and the container's own address in compose.
    """
    with suppress(OSError, ValueError):
        url = urlsplit(database)
        first_listed = url.netloc.rpartition("@")[2].partition(",")[0]
        host = split(first_listed)[0] or parse_qs(url.query).get("host", [""])[0]
        host = (host or os.environ.get("PGHOST", "")).partition(",")[0]
        if host and not host.startswith("/"):
            for family, kind, _, _, place in socket.getaddrinfo(host, 5432, type=socket.SOCK_DGRAM):
                with suppress(OSError), socket.socket(family, kind) as probe:
                    probe.connect(place)  # Chooses a route, but sends nothing.
                    return str(probe.getsockname()[0])
    return "127.0.0.1"
