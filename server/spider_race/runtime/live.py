"""A room in memory, with its audience and its timer."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import wraps
from random import Random
from typing import Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from spider_protocol import notices, requests
from spider_protocol.changes import Change
from spider_protocol.codec import Malformed, decode_request, encode, type_of
from spider_protocol.errors import Close, Code, Refused
from spider_race import metrics
from spider_race.allowance import Allowance
from spider_race.engine import ack_of
from spider_race.facts import events
from spider_race.races import ending, playing
from spider_race.races.race import NEVER
from spider_race.rooms import decisions, entries, schedule, sight
from spider_race.rooms.admission import Admission
from spider_race.rooms.room import Room
from spider_race.runtime import protocol1
from spider_race.runtime.clock import Clock
from spider_race.runtime.connection import Audience, Connection, Terms
from spider_race.runtime.outbox import Outbox
from spider_race.runtime.peer import Peer
from spider_race.runtime.publisher import Publisher
from spider_race.store import Lease
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_ACTIONS = (requests.Move, requests.Deal, requests.Undo)
_REPLACED = error_of(Refusal(Code.REPLACED, "seat_opened_elsewhere"))
_KICKED = error_of(Refusal(Code.REMOVED, "removed"))
_REISSUED = error_of(Refusal(Code.REMOVED, "link_replaced"))


class BotService(Protocol):
    def require_place(self) -> None: ...

    def seat(self, live: "LiveRoom") -> None: ...

    def hint(self, live: "LiveRoom", connection: Connection, request: requests.AskHint) -> None: ...


class Services(NamedTuple):
    """What a room needs of the node that holds it."""

    clock: Clock
    chance: Random
    bots: BotService
    mark: Callable[["LiveRoom"], None]
    """Has the room looked at in the next commit."""
    drop: Callable[["LiveRoom", Close], None]
    remove_chat: Callable[["LiveRoom", Connection, requests.RemoveChat], None]


def _guarded(
    change: Callable[Concatenate["LiveRoom", P], T],
) -> Callable[Concatenate["LiveRoom", P], T | None]:
    """Drop the room if a change fails, since it may be half done. A dropped room takes no more."""

    @wraps(change)
    def guarded(live: "LiveRoom", /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        if not live.closed:
            try:
                return change(live, *args, **kwargs)
            except Exception:
                log.exception("room failed", extra={"room": live.room.code})
                live.services.drop(live, Close.TRY_LATER)
        return None

    return guarded


class LiveRoom:
    """Only the guarded methods change a room. None waits, so none sees another half done."""

    def __init__(self, room: Room, lease: Lease, services: Services) -> None:
        now = services.clock()
        self.room, self.lease, self.head, self.services = room, lease, lease.head, services
        self.audience, self.outbox = Audience(), Outbox()
        self.closed = False
        self._visited_at = now
        self._gallery_chat = Allowance(rate=2, burst=20)
        self._clock, self._mark = services.clock, services.mark
        self._publisher = Publisher(room, self.audience, self.outbox, now)
        self._deadline = 0
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = NEVER

    @_guarded
    def enter(self, peer: Peer, admitted: Admission, terms: Terms) -> Connection:
        now, guest = self._clock(), admitted.guest
        if earlier := self.audience.seated.get(guest.id):
            self._expel(earlier, _REPLACED, Close.REPLACED, now)
        self._record(admitted.events, now)
        self.room.presence.enter(guest)
        self._publisher.presence_changed(seated=guest.seated)
        if guest.seated or guest.host:
            self._settle(now)
        connection = Connection(self, guest, peer, terms)
        self.audience.add(connection)
        self._publisher.welcome(connection, admitted.token, now)
        self._mark(self)
        return connection

    @_guarded
    def leave(self, connection: Connection) -> None:
        if connection in self.audience:
            self._leave(connection, self._clock())

    @_guarded
    def receive(self, connection: Connection, frame: bytes) -> None:
        if connection not in self.audience:
            return
        now = self._clock()
        in_limit = connection.count_frame(now)
        if not in_limit and connection.is_flooding:
            self.outbox.send((connection,), None, Close.POLICY)
            self._leave(connection, now)
            return
        try:
            request = decode_request(frame)
        except Malformed as malformed:
            self._refuse(connection, malformed.answer)
            return
        try:
            if not in_limit:
                raise Refusal(Code.RATE_LIMITED, "too_fast")
            self._catch_up(now)
            if isinstance(request, _ACTIONS):
                self._act(connection, request, now)
            else:
                self._handle(connection, request, now)
        except Refused as refusal:
            seq = request.seq if isinstance(request, _ACTIONS) else None
            error = error_of(refusal, seq=seq, request=type_of(request), id=request.id)
            self._refuse(connection, error)

    @_guarded
    def catch_up(self) -> None:
        self._catch_up(self._clock())

    @_guarded
    def answer_late(
        self,
        connection: Connection,
        request: requests.Request,
        decide: Callable[[Room], tuple[notices.Notice, Sequence[events.Event]]],
    ) -> None:
        """Answer a request that had to wait for something, going by the room as it is by then."""
        if connection not in self.audience:
            return
        now = self._clock()
        self._catch_up(now)
        try:
            answer, happened = decide(self.room)
        except Refused as refusal:
            self._refuse(connection, error_of(refusal, request=type_of(request), id=request.id))
        else:
            self._answer(connection, answer)
            self._record(happened, now)
            self._settle(now)

    @_guarded
    def prepare(self, now: int) -> None:
        """Put all that is due in the outbox, just before it is committed, and set the timer."""
        self._catch_up(now)
        publisher = self._publisher
        if now >= publisher.due_at:
            publisher.publish(now)
        wake_at = min(self._deadline, publisher.due_at)
        if wake_at < self._timer_at:
            self._set_timer(wake_at, now)

    def is_idle(self, since: float) -> bool:
        """Tell whether only the server's bots have been here since then, with nothing to do."""
        if self._visited_at > since or self.room.is_busy or self.outbox.streams:
            return False
        here = self.room.presence
        return not here.spectators and all(self.room.seats[player].ours for player in here.players)

    def close(self) -> None:
        self.closed = True
        if self._timer:
            self._timer.cancel()

    def _act(self, connection: Connection, action: requests.Action, now: int) -> None:
        race, racer = playing.racer_for(self.room.track, connection.guest.id, action.race)
        before = racer.game
        event = playing.act(race, racer, action, now)
        race.apply(event)
        self.outbox.store(race.number, event)
        if not racer.playing:
            self.outbox.entries += entries.of(self.room, event, now)
        self.outbox.actions += 1
        if connection.protocol == 1:
            self._answer(connection, protocol1.ack(racer.game, before))
        else:
            move = (
                (event.source, event.count, event.target) if type(event) is events.Moved else None
            )
            self._answer(connection, ack_of(racer.game, before, move))
        self._publisher.acted(
            racer, now, runs_changed=racer.playing and racer.game.runs != before.runs
        )
        if ending.may_have_changed(race, racer, now):
            self._settle(now)

    def _handle(self, connection: Connection, request: requests.Request, now: int) -> None:
        assert not isinstance(request, _ACTIONS)
        bots = self.services.bots
        connection.limit(request, self._gallery_chat, now)
        match request:
            case requests.Ping(sent):
                # Not through the outbox: a wait for the commit would skew the client's clock.
                connection.peer.queue(encode(notices.Pong(sent, now)))
                connection.peer.flush()
            case requests.Join():
                raise Refusal(Code.BAD_MESSAGE, "already_joined")
            case requests.Watch(players):
                sight.check_watch(self.room, connection.guest, players)
                self._publisher.watch(connection, players)
                self._confirm(connection, request)
            case requests.AskPast():
                self._publisher.editions.send_past(connection)
                self._confirm(connection, request)
            case requests.RemoveChat():
                self.services.remove_chat(self, connection, request)
            case requests.AskHint():
                bots.hint(self, connection, request)
            case requests.Reinstate():
                self._decide(connection, request, now)
                bots.seat(self)
            case requests.AddBot():
                connection.guest.require_host()
                bots.require_place()
                self._decide(connection, request, now)
                bots.seat(self)
            case _:
                self._decide(connection, request, now)

    def _decide(self, connection: Connection, request: decisions.RoomRequest, now: int) -> None:
        chance = self.services.chance
        happened, links = decisions.decide(self.room, connection.guest, request, now, chance)
        if isinstance(request, requests.Leave):
            self._confirm(connection, request)
            self._expel(connection, None, Close.NORMAL, now)
        if links:
            self._answer(connection, notices.Links(links))
        self._record(happened, now)
        self._settle(now)
        if not links and connection in self.audience:
            self._confirm(connection, request)

    def _answer(self, connection: Connection, notice: notices.Notice | Change | None) -> None:
        self.outbox.send((connection,), notice)
        self._mark(self)

    def _confirm(self, connection: Connection, request: requests.Request) -> None:
        self._answer(connection, None if request.id is None else notices.Done(request.id))

    def _refuse(self, connection: Connection, error: notices.Error) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self._answer(connection, error)

    def _record(self, happened: Sequence[events.Event], now: int) -> None:
        """Apply and announce events. All but actions come through here."""
        for event in happened:
            if isinstance(event, events.Unseated) or (
                isinstance(event, events.Reissued) and not event.by_holder
            ):
                self._vacate(event, now)
            self.outbox.store(self.room.apply(event), event)
            self.outbox.entries += entries.of(self.room, event, now)
        self._publisher.happened(happened, now)

    def _catch_up(self, now: int) -> None:
        """Let what is due happen first, since a timer may be late and a move must not be."""
        if now >= self._deadline:
            self._settle(now)

    def _settle(self, now: int) -> None:
        while due := schedule.due(self.room, now, self.services.chance):
            self._record(due, now)
        self._publisher.refresh(now)
        self._deadline = schedule.deadline(self.room, now)
        self._mark(self)

    def _vacate(self, event: events.Unseated | events.Reissued, now: int) -> None:
        unseated = isinstance(event, events.Unseated)
        if holder := self.audience.seated.get(event.player):
            self._expel(holder, _KICKED if unseated else _REISSUED, Close.REMOVED, now)
        # Their other tabs watch with the seat's name and rights, so those must join afresh.
        for other in self.audience.everyone:
            if other.guest.acts_as == event.player:
                self._expel(other, None, Close.RESTARTING, now)
        if unseated:
            self.room.presence.forget(event.player)

    def _leave(self, connection: Connection, now: int) -> None:
        self._remove(connection, now)
        if connection.guest.seated or connection.guest.host:
            self._settle(now)
        self._mark(self)

    def _expel(
        self, connection: Connection, why: notices.Error | None, code: Close, now: int
    ) -> None:
        self.outbox.send((connection,), why, code)
        self._remove(connection, now)

    def _remove(self, connection: Connection, now: int) -> None:
        self.audience.remove(connection)
        self.room.presence.leave(connection.guest, now)
        self._publisher.left(connection)
        self._visited_at = now

    def _set_timer(self, at: int, now: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = at
        # The extra millisecond is because uvloop's timers may fire that much early.
        self._timer = asyncio.get_running_loop().call_later((at - now + 1) / 1000, self._wake)

    def _wake(self) -> None:
        self._timer, self._timer_at = None, NEVER
        self._mark(self)
