"""A room in memory, with its audience and its alarms."""

import logging
from collections.abc import Callable, Sequence
from functools import partial, wraps
from random import Random
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from spider_protocol import notices, requests
from spider_protocol.codec import Malformed, decode_request, encode, type_of
from spider_protocol.errors import Close, Code, Refused
from spider_race import facts, metrics
from spider_race.allowance import Allowance
from spider_race.engine import ack_of
from spider_race.history import entries
from spider_race.races import ending, playing
from spider_race.races.race import NEVER
from spider_race.rooms import decisions, schedule
from spider_race.rooms.access import revoking, sight
from spider_race.rooms.access.admission import Admission
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.peer import Peer
from spider_race.runtime.room.alarm import Alarm
from spider_race.runtime.room.connection import Audience, Connection, Terms
from spider_race.runtime.room.fanout import FanOut
from spider_race.runtime.room.outbox import Outbox
from spider_race.runtime.room.publisher import Publisher
from spider_race.runtime.turns import Turns, after_reading
from spider_race.store import Lease
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

Ts = TypeVarTuple("Ts")
T = TypeVar("T")

_STAY_FOR = 10_000
"""A room whose next deadline is this near stays in memory for it."""

_HEAT_STAYS = 5_000
"""Nobody comes back to a heat for another race, and there may be a great many."""

_DOUBT = 200
"""An action read this long after a deadline may have come in time, behind an unnoticed stall."""

_TOGETHER = 20
"""Finishes this close are judged together, if the commit does not come first."""

_SHORT = 128
"""Bytes. A longer frame takes a turn just to be decoded."""

_ACTIONS = (requests.Move, requests.Deal, requests.Undo, requests.Restart, requests.Next)
_REPLACED = error_of(Refusal(Code.REPLACED, "seat_opened_elsewhere"))
_SIGNED_OUT = error_of(Refusal(Code.REMOVED, "signed_out"))


class BotService(Protocol):
    def require_place(self) -> None: ...

    def seat(self, live: "LiveRoom") -> None: ...

    def hint(self, live: "LiveRoom", connection: Connection, request: requests.AskHint) -> None: ...


class Services(NamedTuple):
    """What a room needs of the node that holds it."""

    clock: Clock
    turns: Turns
    chance: Random
    bots: BotService
    mark: Callable[["LiveRoom"], None]
    """Has the room looked at in the next commit."""
    drop: Callable[["LiveRoom", Close], None]
    remove_chat: Callable[["LiveRoom", Connection, requests.RemoveChat], None]


def _guarded(change: Callable[["LiveRoom", *Ts], T]) -> Callable[["LiveRoom", *Ts], T | None]:
    """Drop the room if a change fails, since it may be half done. A dropped room takes no more."""

    @wraps(change)
    def guarded(live: "LiveRoom", /, *args: *Ts) -> T | None:
        if not live.closed:
            try:
                return change(live, *args)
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
        self.code, self.audience, self.outbox = room.code, Audience(), Outbox()
        self.fanout = FanOut(services.turns, (room.code, "gallery"))
        self.closed = False
        self.visited_at: int | None = None
        """When someone last came or went; None in a room that was loaded for a deadline."""
        self._gallery_chat = Allowance(rate=2, burst=20)
        self._clock, self._mark = services.clock, services.mark
        self._publisher = Publisher(room, self.audience, self.outbox, now)
        self._latest, self._leapt, self._deadline = now, self._clock.leapt, now
        self._settle_by = NEVER
        """Set by an action that may have ended the race, or begun its grace period."""
        self._deadline_alarm = Alarm(partial(after_reading, self._catch_up_in_turn))
        self._news_alarm = Alarm(partial(self._mark, self))

    @_guarded
    def start(self) -> None:
        """Carry out what fell due while the room was not in memory, and seat its bots."""
        self._settle(self._latest)
        self.services.bots.seat(self)

    @_guarded
    def enter(self, peer: Peer, admitted: Admission, terms: Terms) -> Connection:
        now, guest = self._advance(), admitted.guest
        if earlier := self.audience.seated.get(guest.id):
            self._expel(earlier, _REPLACED, Close.REPLACED, now)
        self._record(admitted.facts, now)
        self.room.presence.enter(guest)
        self._publisher.presence_changed(seated=guest.seated)
        if guest.seated or guest.host or guest.caster:
            self._settle(now)
        connection = Connection(self, self.services.turns, guest, peer, terms)
        self.audience.add(connection)
        self._publisher.welcome(connection, admitted.token, now)
        self._mark(self)
        return connection

    @_guarded
    def amend(self, decide: Callable[[Room, int], Sequence[facts.Fact]]) -> None:
        """Record what follows from something that the node has learnt."""
        now = self._advance()
        if happened := decide(self.room, now):
            self._record(happened, now)
            self._settle(now)

    @_guarded
    def dismiss(self, connection: Connection, for_good: bool) -> None:
        """Close a socket whose player's key was revoked, or who must join afresh."""
        if connection.present:
            why, code = (_SIGNED_OUT, Close.REMOVED) if for_good else (None, Close.RESTARTING)
            self.outbox.send((connection,), why, code)
            self._leave(connection, self._advance())

    @_guarded
    def leave(self, connection: Connection) -> None:
        if connection.present:
            self._leave(connection, self._advance())

    @_guarded
    def receive(self, connection: Connection, frame: bytes, waited: float) -> None:
        """Serve an action at once. All else takes a turn, and so does whatever follows it."""
        if not connection.present:
            return
        in_limit = connection.count_frame(now := self._clock())
        if connection.is_flooding:
            self.outbox.send((connection,), None, Close.POLICY)
            self._leave(connection, self._advance())
            return
        try:
            request = decode_request(frame) if len(frame) <= _SHORT else None
        except Malformed:
            request = None
        acts = isinstance(request, _ACTIONS)
        is_quick = acts or (isinstance(request, requests.Ping) and connection.may_ping_at_once(now))
        if request and is_quick and not connection.waiting:
            self._serve(connection, request, in_limit, waited)
        else:
            connection.line_up((frame, in_limit, self._clock.steady() - waited), is_action=acts)

    @_guarded
    def serve_late(
        self, connection: Connection, frame: bytes, in_limit: bool, read_at: float
    ) -> None:
        if not connection.present:
            return
        try:
            request = decode_request(frame)
        except Malformed as malformed:
            self._refuse(connection, malformed.answer)
        else:
            self._serve(connection, request, in_limit, self._clock.steady() - read_at)

    def _serve(
        self, connection: Connection, request: requests.Request, in_limit: bool, waited: float
    ) -> None:
        read_at = self._clock(waited) if isinstance(request, _ACTIONS) else None
        now = self._advance(read_at)
        try:
            if not in_limit:
                raise Refusal(Code.RATE_LIMITED, "too_fast")
            if isinstance(request, _ACTIONS):
                self._act(connection, request, min(read_at or now, now), now)
            else:
                self._handle(connection, request, now)
        except Refused as refusal:
            seq = request.seq if isinstance(request, _ACTIONS) else None
            error = error_of(refusal, seq=seq, request=type_of(request), id=request.id)
            self._refuse(connection, error)

    @_guarded
    def catch_up(self) -> None:
        """Let what is due happen. Only this judges a deadline, and the sockets are read first."""
        self._advance()
        self._latest = max(self._latest, self._clock())
        self._settle(self._latest)

    @_guarded
    def answer_late(
        self,
        connection: Connection,
        request: requests.Request,
        decide: Callable[[Room], tuple[notices.Notice | None, Sequence[facts.Fact]]],
    ) -> None:
        """Answer a request that had to wait for something, going by the room as it is by then."""
        if not connection.present:
            return
        now = self._advance()
        try:
            answer, happened = decide(self.room)
        except Refused as refusal:
            self._refuse(connection, error_of(refusal, request=type_of(request), id=request.id))
        else:
            self._answer(connection, answer)
            self._record(happened, now)
            self._settle(now)

    @_guarded
    def unsay(self, said: facts.Said) -> None:
        """Forget a line of chat that has been deleted from the store, and say so."""
        self.room.unsay(said)
        self._publisher.unsaid(said)
        self._mark(self)

    @property
    def is_behind(self) -> bool:
        return self.fanout.is_behind

    def has_news(self, now: int) -> bool:
        """Tell whether `publish` has anything to do. For most moves it has not."""
        due_at = self._publisher.due_at
        is_due = due_at <= now or due_at < self._news_alarm.at
        return is_due or self._settle_by < NEVER or self._leapt != self._clock.leapt

    @_guarded
    def publish(self) -> None:
        """Put the news that is due in the outbox, just before that is committed."""
        now, publisher = self._advance(), self._publisher
        if now >= publisher.due_at:
            publisher.publish(now)
        self._news_alarm.set(publisher.due_at, now)

    def is_idle(self, now: int, after: float) -> bool:
        """Tell whether nobody has been here for so long, and nothing is about to happen."""
        room = self.room
        after = min(after, _HEAT_STAYS) if room.heat else after
        if self.visited_at is not None and now - self.visited_at < after:
            return False
        if room.is_busy or room.presence.spectators or self.outbox.is_owed_a_commit:
            return False
        if any(not room.seats[seat].ours or room.may_begin(seat) for seat in room.presence.seated):
            return False
        return (wake_at := schedule.wake_at(room)) is None or wake_at > now + _STAY_FOR

    def close(self) -> None:
        """Let go of all that refers back to this, which would wait for a full collection."""
        if not self.closed:
            for connection in self.audience.everyone:
                connection.present = False
            self.closed, self.audience, self.outbox = True, Audience(), Outbox()
            del self._publisher
            self._deadline_alarm.close()
            self._news_alarm.close()

    def _catch_up_in_turn(self) -> None:
        self.services.turns.call("deadlines", self.catch_up)

    def _advance(self, to: int | None = None) -> int:
        """Move the room's time on to now, or to when something was read, and return it.

        It is never past a deadline that has not been judged. If the server is late for that, a move
        that it finds waiting may well have come in time, and gets the benefit of the doubt.
        """
        now = self._clock() if to is None else to
        if self._leapt != self._clock.leapt:
            self._resume()
        if self._settle_by < (NEVER if to is None else to):
            self._settle(self._latest)
        if now > self._deadline + _DOUBT:
            self._latest = now
            self._settle(now)
        elif now > self._latest:
            self._latest = now if now < self._deadline else max(self._latest, self._deadline - 1)
        return self._latest

    def _resume(self) -> None:
        """Carry on after a leap of the clock as after a restart, but with everyone still here."""
        leap, self._leapt = self._clock.leapt - self._leapt, self._clock.leapt
        now = self._clock()
        self._latest += leap
        self.room.presence.shift(leap)
        self._publisher.shift(leap)
        self.visited_at = self.visited_at and now
        self._deadline_alarm.cancel()
        self._news_alarm.cancel()
        dropped = leap > schedule.SHORTEST_OUTAGE
        self._record(schedule.resume(self.room, now - leap, now, dropped=dropped), self._latest)
        self._settle(self._latest, quietly=True)

    def _act(self, connection: Connection, action: requests.Action, read_at: int, now: int) -> None:
        race, racer = playing.racer_for(self.room.track, connection.guest.id, action.race)
        before = racer.game
        fact = playing.act(race, racer, action, read_at)
        race.apply(fact)
        self.outbox.store(race.number, fact)
        plays_on = racer.playing
        if not plays_on:
            self.outbox.entries += entries.of(self.room, fact, now)
        self.outbox.actions += 1
        move = (fact.source, fact.count, fact.target) if type(fact) is facts.Moved else None
        game = racer.game
        self.outbox.send((connection,), ack_of(game, before, move))
        self._mark(self)
        self._publisher.acted(racer, runs_changed=plays_on and game.runs != before.runs)
        if self._settle_by == NEVER and ending.may_have_changed(race, racer, now):
            self._settle_by = now + _TOGETHER

    def _handle(self, connection: Connection, request: requests.Request, now: int) -> None:
        assert not isinstance(request, _ACTIONS)
        bots = self.services.bots
        connection.limit(request, self._gallery_chat, now)
        match request:
            case requests.Ping(sent):
                # Not through the outbox: a wait for the commit would skew the client's clock.
                connection.peer.queue(encode(notices.Pong(sent, self._clock())))
                connection.peer.flush()
            case requests.Join():
                raise Refusal(Code.BAD_MESSAGE, "already_joined")
            case requests.Watch(players):
                sight.check_seats(self.room, players)
                # The list stands even if it is refused, so that its boards come when they may.
                self._publisher.sightlines.watch(connection, players)
                sight.check_watch(self.room, connection.guest, players)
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
        happened, answer = decisions.decide(self.room, connection.guest, request, now, chance)
        if isinstance(request, requests.Leave):
            self._confirm(connection, request)
            self._expel(connection, None, Close.NORMAL, now)
        if answer:
            self._answer(connection, answer)
        self._record(happened, now, connection)
        self._settle(now)
        if connection.present and (not answer or isinstance(request, requests.Kick)):
            self._confirm(connection, request)

    def _answer(self, connection: Connection, notice: notices.Notice | None) -> None:
        self.outbox.send((connection,), notice)
        self._mark(self)

    def _confirm(self, connection: Connection, request: requests.Request) -> None:
        self._answer(connection, None if request.id is None else notices.Done(request.id))

    def _refuse(self, connection: Connection, error: notices.Error) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self._answer(connection, error)

    def _record(
        self, happened: Sequence[facts.Fact], now: int, asker: Connection | None = None
    ) -> None:
        """Apply and announce events. All but actions come through here."""
        for fact in happened:
            if isinstance(fact, revoking.Revokes):
                self._revoke(fact, now, asker)
            self.outbox.store(self.room.apply(fact), fact)
            self.outbox.entries += entries.of(self.room, fact, now)
        self._publisher.happened(happened, now)

    def _settle(self, now: int, *, quietly: bool = False) -> None:
        """Let what is due happen, and tell the room: if ``quietly``, only when something was."""
        quietly, self._settle_by = quietly and self._settle_by == NEVER, NEVER
        while due := schedule.due(self.room, now, self.services.chance):
            self._record(due, now)
            quietly = False
        if not quietly:
            self._publisher.refresh(now)
        self._deadline = schedule.deadline(self.room, now)
        self._deadline_alarm.set(self._deadline, self._clock())
        self._mark(self)

    def _revoke(self, fact: revoking.Revokes, now: int, asker: Connection | None) -> None:
        """Close the sockets whose way in an event is about to take away."""
        for connection in self.audience.everyone:
            guest = connection.guest
            if connection is asker and revoking.renews(self.room, fact, guest):
                continue
            if farewell := revoking.farewell(self.room, fact, guest):
                why = error_of(farewell.why) if farewell.why else None
                self._expel(connection, why, farewell.code, now)
        if isinstance(fact, facts.Unseated):
            self.room.presence.forget(fact.seat)

    def _leave(self, connection: Connection, now: int) -> None:
        self._remove(connection, now)
        if connection.guest.seated or connection.guest.host or connection.guest.caster:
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
        self.visited_at = now
