"""Ports that stay a test's own while its server is down, whatever other tests are running."""

import functools
import itertools
import socket
from contextlib import suppress

# Below the range from which the system gives ports to outgoing connections and to port 0.
_FIRST, _LAST, _BLOCK = 20_000, 32_000, 200


def free_port():
    _, ports = _own_block()
    for port in itertools.islice(ports, _BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("All of this process's ports are in use.")


@functools.cache
def _own_block():
    """Claim a block until this process ends. A UDP socket on its first port is the lock."""
    lock = socket.socket(type=socket.SOCK_DGRAM)
    for first in range(_FIRST, _LAST, _BLOCK):
        with suppress(OSError):
            lock.bind(("127.0.0.1", first))
            return lock, itertools.cycle(range(first, first + _BLOCK))
    raise RuntimeError("Other test runs hold every block of ports.")
