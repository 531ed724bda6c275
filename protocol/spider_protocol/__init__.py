"""The Spider Race protocol: typed messages, their codec, and an asyncio client.

The names here are the public API, with the messages in `requests`, `notices` and `changes`, and the
values in `models`, `tournament`, `record`, `history` and `today`. See ``docs/client.md``.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from spider_protocol import (
    changes,
    history,
    limits,
    models,
    notices,
    record,
    requests,
    today,
    tournament,
)
from spider_protocol.codec import decode_notice, encode
from spider_protocol.errors import Close, Code, Refused
from spider_protocol.models import Board

if TYPE_CHECKING:
    from spider_protocol.client.http import (
        NewRoom,
        create_player,
        create_room,
        fetch_games,
        fetch_races,
        fetch_record,
        fetch_results,
        fetch_table,
    )
    from spider_protocol.client.session import Client, Closed, join
else:

    def __getattr__(name: str) -> object:
        """Load the client when it is first asked for. The types alone need no network code."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "session" if name in ("Client", "Closed", "join") else "http"
        return getattr(import_module(f"{__name__}.client.{module}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Board",
    "Client",
    "Close",
    "Closed",
    "Code",
    "NewRoom",
    "Refused",
    "changes",
    "create_player",
    "create_room",
    "decode_notice",
    "encode",
    "fetch_games",
    "fetch_races",
    "fetch_record",
    "fetch_results",
    "fetch_table",
    "history",
    "join",
    "limits",
    "models",
    "notices",
    "record",
    "requests",
    "today",
    "tournament",
]
