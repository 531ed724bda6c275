"""Which addresses a listening server can be reached at."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address


@dataclass(frozen=True, slots=True)
class OwnAddress:
    local: str
    """The origin to open on this machine."""
    friends: str | None
    """The origin for others on the same network, if they can reach the server."""
    loopback: bool

    @classmethod
    def of(cls, host: str, port: int) -> "OwnAddress":
        """Describe a socket that is bound to that IP address and port."""
        address = ip_address(host)
        if address.is_unspecified:
            local = "127.0.0.1" if address.version == 4 else "::1"
            outward = _outward_address(socket.AF_INET if address.version == 4 else socket.AF_INET6)
            return cls(_origin(local, port), outward and _origin(outward, port), loopback=False)
        origin = _origin(host, port)
        return cls(origin, None if address.is_loopback else origin, address.is_loopback)


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _outward_address(family: socket.AddressFamily) -> str | None:
    """Return this machine's address on its default route, or failing that, by its name."""
    documentation_only = "192.0.2.1" if family == socket.AF_INET else "2001:db8::1"
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((documentation_only, 9))  # For UDP this picks a route and sends nothing.
            candidates = [probe.getsockname()[0]]
    except OSError:
        try:
            candidates = [
                info[4][0] for info in socket.getaddrinfo(socket.gethostname(), 0, family)
            ]
        except OSError:
            return None
    return next((str(found) for found in candidates if not ip_address(found).is_loopback), None)
