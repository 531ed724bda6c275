"""The actions that the server has not acknowledged yet. This module does no I/O.

The server answers each action once, in order. Of the actions on the wire, the oldest ``_ignored``
have been given up or queued again, so their answers mean nothing; the next ``_sent`` are the head
of ``_pending``.
"""

from asyncio import Future
from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from spider_protocol.codec import encode
from spider_protocol.errors import Code, Refused
from spider_protocol.limits import MAX_PENDING
from spider_protocol.models import Board
from spider_protocol.notices import Error
from spider_protocol.requests import Action


class _Pending(NamedTuple):
    seq: int
    frame: bytes
    answer: Future[Board]


class Outbox:
    """Numbers actions, says which to send, and settles each one's future."""

    def __init__(self) -> None:
        self.race = 0
        self._applied = 0
        self._pending: deque[_Pending] = deque()
        self._sent = 0
        self._ignored = 0

    def add(self, action: Action, answer: Future[Board]) -> None:
        """Queue an action under the next ``seq`` of the current race."""
        seq = self._applied + len(self._pending) + 1
        frame = encode(replace(action, seq=seq, race=self.race))
        self._pending.append(_Pending(seq, frame, answer))

    def next_frame(self) -> bytes | None:
        """Return a frame that must now be sent, if there is one."""
        if self._sent == len(self._pending) or self._sent + self._ignored >= MAX_PENDING:
            return None
        self._sent += 1
        return self._pending[self._sent - 1].frame

    def welcomed(self, race: int, seq: int, board: Board | None) -> None:
        """On a new socket, settle what the server has applied and queue the rest again."""
        if race != self.race or board is None:
            self.started(race)
        else:
            while self._pending and self._pending[0].seq <= seq:
                _settle(self._pending.popleft().answer, board)
        self._applied, self._sent, self._ignored = seq, 0, 0

    def started(self, race: int) -> None:
        """Give up whatever was meant for an earlier race."""
        self.fail(Refused(Code.WRONG_RACE, "That race is over."))
        self.race, self._applied = race, 0

    def acked(self, board: Board) -> None:
        """Take an ``ack``, given the whole board after it."""
        if head := self._answered():
            self._pending.popleft()
            self._applied = head.seq
            _settle(head.answer, board)

    def refused(self, error: Error) -> bool:
        """Take an ``error`` that answers an action. Return whether to wait before sending more."""
        head = self._answered()
        if head is None:
            return False
        if error.code == Code.RATE_LIMITED:
            self._recall()
            return True
        _settle(self._pending.popleft().answer, Refused(error.code, error.message))
        # They were chosen for a position that never came about.
        self.fail(Refused(Code.BAD_SEQ, "An action before this one was refused."))
        return False

    def fail(self, reason: Exception) -> None:
        """Give up every pending action."""
        self._recall()
        while self._pending:
            _settle(self._pending.popleft().answer, reason)

    def _recall(self) -> None:
        self._ignored += self._sent
        self._sent = 0

    def _answered(self) -> _Pending | None:
        if self._ignored:
            self._ignored -= 1
        elif self._sent:
            self._sent -= 1
            return self._pending[0]
        return None


def _settle(answer: Future[Board], outcome: Board | Exception) -> None:
    if answer.cancelled():
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)
