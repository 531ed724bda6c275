"""The dialling end of a link: this node's clients whose rooms the other node owns."""

import asyncio
from functools import partial
from itertools import count

from prometheus_client import Gauge

from spider_protocol.codec import encode
from spider_protocol.errors import Close, Code, Refused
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
from spider_race.runtime import Line, Peer
from spider_race.runtime.turns import Turns
from spider_race.text import room_code
from spider_race.words import Refusal, is_key

FAIR_SHARE = 16_384
"""Bytes that a client may add to a crowded link in one beat: several times a full resend."""

RELAYED = Gauge("spider_race_relayed_sockets", "Client sockets whose room is on another node")


class OutOfReach(Exception):
    """The room's owner cannot take a client just now. The room may be about to move."""


class _RelayedLine:
    __slots__ = ("_beat", "_relay", "_spent", "answer", "client", "gallery", "peer")

    def __init__(self, relay: "Relay", client: int, peer: Peer, join: Join) -> None:
        self._relay, self.client, self.peer = relay, client, peer
        self.gallery = None if join.role == "player" else (room_code(join.room), "gallery")
        """The line in which a spectator waits to be written to."""
        self._beat = self._spent = 0
        self.answer: asyncio.Future[Message | None] = asyncio.Future()
        """To its knock. None if the link ended first."""

    def receive(self, frame: bytes, waited: float = 0) -> None:
        link = self._relay.link
        if self._beat != link.beats:
            self._beat, self._spent = link.beats, 0
        self._spent += len(frame) + 8
        # Only the room's owner applies the rate limit, so a flood would cross the link. Drop a
        # client who crowds it, before the link is lost for everyone.
        if self._spent > FAIR_SHARE and link.crowded:
            self.dismiss(Close.POLICY)
        elif self.client in self._relay.lines:
            link.send(Receive(self.client, frame, waited))

    def hang_up(self) -> None:
        if self._relay.lines.pop(self.client, None):
            RELAYED.dec()
            self._relay.link.send(HangUp(self.client))

    def dismiss(self, code: int) -> None:
        self.hang_up()
        self.peer.close(code)


class Relay:
    def __init__(self, link: Link, turns: Turns) -> None:
        self.link, self._turns = link, turns
        self.lines: dict[int, _RelayedLine] = {}
        self._numbers = count()
        self._ended = False

    async def join(self, peer: Peer, join: Join) -> Line:
        """As `Hub.join`, on the other node; or raise `OutOfReach`."""
        if self._ended or self.link.crowded:
            raise OutOfReach
        client = next(self._numbers)
        line = self.lines[client] = _RelayedLine(self, client, peer, join)
        RELAYED.inc()
        self.link.send(Knock(client, encode(join)))
        try:
            match await line.answer:
                case Admitted():
                    return line
                case Denied(_, code, message, key, details) if code != Code.UNAVAILABLE:
                    # The other node may be of a later release, with keys that this one lacks.
                    raise Refusal(code, key, **details) if is_key(key) else Refused(code, message)
            raise OutOfReach
        except BaseException:
            line.hang_up()
            raise

    async def run(self) -> None:
        """Relay for as long as the link lasts, then send the clients off to reconnect."""
        try:
            await self.link.listen(self._handle)
        finally:
            self._ended = True
            for line in list(self.lines.values()):
                if line.answer.done():
                    line.dismiss(Close.RESTARTING)
                else:
                    line.answer.set_result(None)

    def _handle(self, message: Message) -> None:
        match message:
            case Queue(clients, frame):
                for line in filter(None, map(self.lines.get, clients)):
                    line.peer.queue(frame)
            case Flush(clients):
                self._flush(list(filter(None, map(self.lines.get, clients))))
            case Admitted(client) | Denied(client):
                if (knocked := self.lines.get(client)) and not knocked.answer.done():
                    knocked.answer.set_result(message)
            case Dismiss(client, code) if client in self.lines:
                self.lines[client].dismiss(code)

    def _flush(self, lines: list[_RelayedLine]) -> None:
        """The owner sends a crowd's frames in slices, but faster than they can be written here."""
        _flush_all([line for line in lines if not line.gallery])
        if crowd := [line for line in lines if line.gallery]:
            self._turns.call(crowd[0].gallery, partial(_flush_all, crowd))


def _flush_all(lines: list[_RelayedLine]) -> None:
    for line in lines:
        line.peer.flush()
