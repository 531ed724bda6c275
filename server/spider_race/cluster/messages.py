"""What crosses a link. The relay gives each of its clients a number.

Nodes of two releases meet during an upgrade, so only add fields, last and with defaults. Any other
change needs a new `link.GREETING`.
"""

from typing import Any

from msgspec import Struct, field


class _Message(Struct, array_like=True, gc=False):
    pass


class Knock(_Message, tag=0):
    """A client wants to join. The answer is `Admitted` or `Denied`."""

    client: int
    join: bytes


class Receive(_Message, tag=1):
    client: int
    frame: bytes
    waited: float = 0
    """Seconds since the relay read it."""


class HangUp(_Message, tag=2):
    client: int


class Admitted(_Message, tag=3):
    client: int


class Denied(_Message, tag=4):
    client: int
    code: str
    message: str
    key: str | None = None
    details: dict[str, Any] = field(default_factory=dict)


class Queue(_Message, tag=5):
    """One frame for any number of clients."""

    clients: list[int]
    frame: bytes


class Flush(_Message, tag=6):
    clients: list[int]


class Dismiss(_Message, tag=7):
    """Close a client's socket."""

    client: int
    code: int


Message = Knock | Receive | HangUp | Admitted | Denied | Queue | Flush | Dismiss
