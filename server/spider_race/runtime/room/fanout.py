"""Getting frames to a room's sockets: to those with seats at once, and to spectators by turns."""

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, auto

from spider_protocol.errors import Close
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.turns import Turns

_SLICE = 32
"""Spectators who are written to in one turn."""

_MOST_BROADCASTS = 8


class Pace(Enum):
    NOW = auto()
    BEAT = auto()
    """Wait to share a write with whatever is sent next, but only until the next beat."""


Delivery = tuple[Sequence[Connection], bytes, Pace | Close]
"""To whom, the frame (or none, if empty), and when to send it or with which code to close."""

_ForCrowd = tuple[dict[Connection, None], bytes, Pace | Close]
_NOW, _BEAT = Pace.NOW, Pace.BEAT


class FanOut:
    """A write costs more than all else that a move does, so frames share one where they can."""

    __slots__ = ("_due", "_party", "_round", "_sending", "_turns", "_waiting")

    def __init__(self, turns: Turns, party: Hashable) -> None:
        self._turns, self._party = turns, party
        self._waiting: list[_ForCrowd] = []
        """For the spectators' next round, in which each gets all of theirs in one write."""
        self._due = False
        self._sending: list[_ForCrowd] = []
        self._round: list[Connection] = []
        """Those whom this round has yet to reach, last first."""

    @property
    def is_behind(self) -> bool:
        """Whether the room says more than its crowd can be sent, so that its requests must wait."""
        return sum(len(crowd) > _SLICE for crowd, _, _ in self._waiting) > _MOST_BROADCASTS

    def deliver(self, deliveries: Iterable[Delivery]) -> None:
        to_flush: dict[Connection, None] = {}
        for connections, frame, how in deliveries:
            crowd: dict[Connection, None] = {}
            for connection in connections:
                if not connection.seated:
                    crowd[connection] = None
                    continue
                if frame:
                    connection.peer.queue(frame)
                if how is _NOW or (how is _BEAT and connection.holding):
                    to_flush[connection] = None
                elif how is _BEAT:
                    connection.holding = bool(frame)
                elif isinstance(how, Close):
                    connection.peer.close(how)
            if crowd or isinstance(how, Close):
                self._due |= how is not _BEAT or bool(self._waiting)
                if frame or isinstance(how, Close):
                    self._waiting.append((crowd, frame, how))
        for connection in to_flush:
            connection.holding = False
            connection.peer.flush()
        if self._due and not self._round:
            self._begin_round()

    def _begin_round(self) -> None:
        self._sending, self._waiting, self._due = self._waiting, [], False
        everyone: dict[Connection, None] = {}
        for crowd, _, _ in self._sending:
            everyone |= crowd
        self._round = list(reversed(everyone))
        self._go_on()

    def _take_turn(self) -> None:
        some = self._round[: -_SLICE - 1 : -1]
        del self._round[-_SLICE:]
        for crowd, frame, how in self._sending:
            peers = [connection.peer for connection in some if connection in crowd]
            for peer in peers if frame else ():
                peer.queue(frame)
            if isinstance(how, Close):
                for peer in peers:
                    peer.close(how)
        for connection in some:
            connection.peer.flush()
        self._go_on()

    def _go_on(self) -> None:
        if self._round:
            self._turns.call(self._party, self._take_turn)
        elif self._due:
            self._begin_round()
        else:
            self._sending = []
