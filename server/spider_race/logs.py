"""Structured logs: one JSON object a line, on standard error."""

import json
import logging
import time
from datetime import UTC, datetime

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class Occasional:
    """Keeps something that may happen thousands of times a second to one line a minute."""

    def __init__(self) -> None:
        self._next = 0.0

    def is_due(self) -> bool:
        now = time.monotonic()
        if now < self._next:
            return False
        self._next = now + 60
        return True


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry, default=str)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a request that it cannot parse with its raw bytes, which may hold a secret."""
    error = record.exc_info[1] if record.exc_info else None
    return not type(error).__module__.startswith(
        ("aiohttp.http_exceptions", "aiohttp.web_protocol")
    )


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    handler.addFilter(_is_our_fault)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # It warns of a client's subprotocols by name, and some clients put a token among them.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
    logging.getLogger("spider_race").setLevel(level.upper())
