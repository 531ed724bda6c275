"""What tests ask of a server over HTTP, be it a process or on the fake clock."""

import json
from dataclasses import dataclass
from email.message import Message

from spider_protocol import NewRoom


@dataclass
class Response:
    status: int
    headers: Message
    body: bytes

    def json(self):
        return json.loads(self.body)


class Origin:
    """A subclass has a ``port``, and says how to ``ask(method, path, body, headers)``."""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def get(self, path, headers=None):
        return await self.ask("GET", path, None, headers)

    async def post(self, path, body, headers=None):
        """Post bytes as they are, or anything else as JSON."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        return await self.ask(
            "POST", path, data, {"Content-Type": "application/json", **(headers or {})}
        )

    async def create_room(self, **settings):
        """Make a room, by default with no countdown."""
        answer = await self.post("/api/rooms", {"countdown": 0, **settings})
        assert answer.status == 201, answer.body
        made = answer.json()
        return NewRoom(
            f"{self.url}/r/{made['room']}", made["room"], made["host_key"], made["caster_key"]
        )
