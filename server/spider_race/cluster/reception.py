"""The owner's end of a link: another node's clients, as peers of the rooms here."""

import asyncio

from spider_protocol.codec import decode_request
from spider_protocol.errors import Code, Refused
from spider_protocol.requests import Join
from spider_race.cluster.link import Link
from spider_race.cluster.messages import (
    Admitted,
    Denied,
    Dismiss,
    Flush,
    HangUp,
    Knock,
    Message,
    Queue,
    Receive,
)
from spider_race.runtime import HeldElsewhere, Hub, Line
from spider_race.runtime.tasks import Tasks
from spider_race.words import error_of


class _RemotePeer:
    __slots__ = ("_client", "_link")

    def __init__(self, link: Link, client: int) -> None:
        self._link, self._client = link, client

    def queue(self, frame: bytes) -> None:
        # A broadcast is queued for one peer after another. Adding each to the last message sends
        # its frame over the link only once.
        last = self._link.unsent[-1] if self._link.unsent else None
        if type(last) is Queue and last.frame is frame:
            last.clients.append(self._client)
        else:
            self._link.send(Queue([self._client], frame))

    def flush(self) -> None:
        last = self._link.unsent[-1] if self._link.unsent else None
        if type(last) is Flush:
            last.clients.append(self._client)
        else:
            self._link.send(Flush([self._client]))

    def close(self, code: int) -> None:
        self._link.send(Dismiss(self._client, code))


class Reception:
    def __init__(self, link: Link, hub: Hub) -> None:
        self._link, self._hub = link, hub
        self._tasks = Tasks()
        self._knocking: dict[int, asyncio.Task[None]] = {}
        self._lines: dict[int, Line] = {}

    async def run(self) -> None:
        """Serve the link for as long as it lasts. Its clients leave their rooms with it."""
        try:
            await self._link.listen(self._handle)
        finally:
            for client in [*self._knocking, *self._lines]:
                self._hang_up(client)
            await self._tasks.close()

    def _handle(self, message: Message) -> None:
        match message:
            case Receive(client, frame, waited):
                if line := self._lines.get(client):
                    line.receive(frame, waited)
            case Knock(client, join):
                self._knocking[client] = self._tasks.spawn(self._answer(client, join))
            case HangUp(client):
                self._hang_up(client)

    async def _answer(self, client: int, frame: bytes) -> None:
        answer: Message = Denied(client, Code.UNAVAILABLE, "The room is not here.")
        try:
            join = decode_request(frame)
            if isinstance(join, Join):
                self._lines[client] = await self._hub.join(_RemotePeer(self._link, client), join)
                answer = Admitted(client)
        except HeldElsewhere:
            pass  # The relay asks the database again, so no socket is ever relayed twice.
        except Refused as refusal:
            error = error_of(refusal)
            answer = Denied(client, error.code, error.message, error.key, error.args or {})
        finally:
            self._knocking.pop(client, None)
            self._link.send(answer)

    def _hang_up(self, client: int) -> None:
        if knocking := self._knocking.pop(client, None):
            knocking.cancel()
        if line := self._lines.pop(client, None):
            line.hang_up()
