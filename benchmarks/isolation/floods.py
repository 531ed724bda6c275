"""For each type of request: the room in which it costs most, and how to keep sending it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from benchmarks.driver.session import Session
from benchmarks.driver.wire import WebSocket, frame
from benchmarks.isolation.stage import Model, chat_line
from spider_protocol import requests as r
from spider_protocol.codec import encode
from spider_protocol.limits import MAX_WATCHED, VERSION
from spider_race.rooms.access.admission import MAX_SPECTATORS
from spider_race.runtime import Policy
from spider_race.runtime.room.inbox import BURST_SECONDS

CROWD = MAX_SPECTATORS - 1
"""The host watches too."""

RATE = Policy().message_rate
BURST = RATE * BURST_SECONDS

_TYPE_AT = len(b"\x82\xa4type")
_ANSWERS = (b"\xa4done\xa2id\x01", b"\xa3ack", b"\xa4hint", b"\xa5links", b"\xa4keys", b"\xa4pong")


@dataclass(frozen=True)
class Flood:
    room: str
    """A model of `stage.build`."""
    by: Literal["host", "players"]
    make: Callable[[int, str, Sequence[str]], Sequence[r.Request]]
    """The nth requests, given a seat (the sender's, or for a host each in turn) and all seats."""
    racing: bool = False
    crowd: int = 0
    """Spectators."""


def _just(
    room: str, by: Literal["host", "players"], *sent: r.Request, racing: bool = False
) -> Flood:
    return Flood(room, by, lambda n, seat, seats: sent, racing)


def _about(room: str, make: Callable[[str], r.Request], *, back: bool = False) -> Flood:
    """A host's request about each seat in turn, which with ``back`` is then reinstated."""
    return Flood(room, "host", lambda n, seat, _: [make(seat), *[r.Reinstate(seat)] * back])


def _switching(make: Callable[[bool], r.Request]) -> Flood:
    return _just("series", "host", make(True), make(False))


_WHY = "For a reason that takes some words"
_CHEER = r.Say("Good luck! " * 45)
_DEAL_AND_UNDO = Flood(
    "series", "players", lambda n, *_: [r.Deal(2 * n + 1), r.Undo(2 * n + 2)], True
)
_START_AND_VOID = _just("series", "host", r.Start(), r.Void(_WHY))
_KICK = _about("series", r.Kick, back=True)

FLOODS: dict[type, Flood] = {
    r.Join: Flood("finished", "host", lambda *_: [], crowd=CROWD),
    r.Move: Flood(
        "series",
        "players",
        # The deal is secret, so each pair of columns is tried, until one is legal.
        lambda n, *_: [r.Move(1, n % 10, 1, n // 10 % 10)],
        racing=True,
    ),
    r.Deal: _DEAL_AND_UNDO,
    r.Undo: _DEAL_AND_UNDO,
    r.Restart: Flood("series", "players", lambda n, *_: [r.Restart(n + 1)], racing=True),
    r.Next: Flood("rush", "players", lambda n, *_: [r.Next(n + 1)], racing=True),
    r.Begin: _just("daily", "players", r.Begin(), racing=True),
    r.Resign: _just("series", "players", r.Resign(), racing=True),
    r.Pause: _just("solo", "players", r.Pause(True), r.Pause(False), racing=True),
    r.AskHint: _just("series", "players", r.AskHint(), racing=True),
    r.AskPast: _just("series", "players", r.AskPast()),
    r.Watch: Flood(
        "finished", "players", lambda n, _, seats: [r.Watch(tuple(seats[:MAX_WATCHED]))]
    ),
    r.Ready: _just("series", "players", r.Ready(True), r.Ready(False)),
    r.Say: _just("series", "players", _CHEER),
    r.Leave: _just("series", "players", r.Leave(), racing=True),
    r.Rename: Flood("series", "host", lambda n, seat, _: [r.Rename(seat, f"Renamed {n}")]),
    r.RemoveChat: Flood(
        "chatty", "host", lambda n, *_: [r.RemoveChat((s := chat_line(n)).at, s.sender, s.text)]
    ),
    r.Ping: _just("series", "players", r.Ping(0)),
    r.Start: _START_AND_VOID,
    r.Void: _START_AND_VOID,
    r.End: _just("daily", "host", r.Start(), r.End()),
    r.Configure: Flood("series", "host", lambda n, *_: [r.Configure({"rounds": 50 - n % 2})]),
    r.Lock: _switching(r.Lock),
    r.CloseChat: _switching(r.CloseChat),
    r.Hold: _switching(r.Hold),
    r.Mute: _about("series", lambda seat: r.Mute(seat, True)),
    r.Kick: _KICK,
    r.Reinstate: _KICK,
    r.Demote: _about("series", r.Demote),
    r.ReplaceKeys: _just("series", "host", r.ReplaceKeys()),
    r.AddBot: _just("plain", "host", r.AddBot("hard")),
    r.Announce: _just("series", "host", r.Announce("Prizes at nine. " * 30)),
    r.Extend: _just("series", "host", r.Extend(1), racing=True),
    r.Enrol: _just("empty", "host", r.Enrol(tuple(f"Entrant {n}" for n in range(256)))),
    r.Reissue: _about("series", r.Reissue),
    r.Draw: _just("lobby", "host", r.Draw()),
    r.Schedule: _just("series", "host", r.Schedule(None)),
    r.Withdraw: _about("series", r.Withdraw, back=True),
    r.Disqualify: _about("series", lambda seat: r.Disqualify(seat, _WHY), back=True),
    r.Award: _about("knockout", lambda seat: r.Award(seat, _WHY)),
    r.Adjust: _about("series", lambda seat: r.Adjust(seat, 0.5, _WHY)),
    r.RunAgain: _just("finished", "host", r.RunAgain()),
}

BEFORE_A_CROWD = (r.Start, r.Say)
"""Tried once more before the most spectators: a change of everyone's sight, and a broadcast."""

SAY_AND_ACT = Flood(
    "series", "players", lambda *at: [_CHEER, *_DEAL_AND_UNDO.make(*at)], racing=True, crowd=CROWD
)
"""A request with an action behind it does not wait for the room's crowd."""


class Sender(WebSocket):
    """Joins the moment that it is let in, and reads no more than the start of a message."""

    def __init__(self, session: Session, join: r.Join) -> None:
        super().__init__()
        self._session, self._join = session, _framed(encode(join))
        self.welcomed = False
        self.accepted = 0

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.is_open and self._join:
            self.transport.write(self._join)
            self._join = b""

    def on_message(self, payload: bytes, now: float) -> None:
        if payload.startswith(_ANSWERS, _TYPE_AT):
            self.accepted += 1
        elif b"\xa7welcome" in payload[:20]:
            self.welcomed = True

    def on_fault(self, reason: str) -> None:
        """Many a flood ends in being sent away."""
        if not self.welcomed:
            self._session.fail(reason)


async def connect(session: Session, origin: str, joins: Sequence[r.Join]) -> list[Sender]:
    senders = [Sender(session, join) for join in joins]
    paths = (f"/ws?room={join.room}&role={join.role}" for join in joins)
    await asyncio.gather(*(s.dial(origin, path) for s, path in zip(senders, paths, strict=True)))
    session.sockets.update(senders)
    waiting = senders.copy()

    def all_are_in() -> bool:
        while waiting and waiting[-1].welcomed:
            waiting.pop()
        return not waiting

    await session.until(all_are_in, "the welcomes")
    return senders


def joins_to(room: Model, kind: type) -> list[r.Join]:
    """Return the host's join, and then the players'."""
    # Only a host can be demoted.
    key = room.host_key if kind is r.Demote else None
    seated = (r.Join(VERSION, room.code, "player", token=t, key=key) for t in room.tokens.values())
    return [r.Join(VERSION, room.code, "spectator", key=room.host_key), *seated]


def script(flood: Flood, kind: type, seat: str, seats: Sequence[str], length: int) -> list[bytes]:
    """Return a sender's frames. Those of the measured type have the id 1."""
    made = (
        request
        for n in range(length)
        for request in flood.make(n, seat or (seats[n % len(seats)] if seats else ""), seats)
    )
    return [
        _framed(encode(replace(one, id=1) if type(one) is kind else one))
        for one in islice(made, length)
    ]


_framed = cache(frame)
