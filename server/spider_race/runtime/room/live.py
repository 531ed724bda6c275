"""A room in memory: who comes and goes, what is recorded, and how its time moves on."""

import logging
from collections.abc import Callable, Sequence
from functools import partial, wraps
from random import Random
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from spider_protocol import notices, requests
from spider_protocol.codec import type_of
from spider_protocol.errors import Close, Code, Refused
from spider_race import facts, metrics
from spider_race.allowance import Allowance
from spider_race.engine import ack_of
from spider_race.history import entries
from spider_race.races import ending, playing
from spider_race.races.race import NEVER
from spider_race.rooms import schedule
from spider_race.rooms.access import revoking
from spider_race.rooms.access.admission import Admission
from spider_race.rooms.access.presence import Guest
from spider_race.rooms.room import Room
from spider_race.runtime.clock import Clock
from spider_race.runtime.peer import Peer
from spider_race.runtime.room.alarm import Alarm
from spider_race.runtime.room.audience import Audience, Connection
from spider_race.runtime.room.fanout import FanOut
from spider_race.runtime.room.outbox import Outbox
from spider_race.runtime.room.publisher import Publisher
from spider_race.runtime.turns import Turns, after_reading
from spider_race.store import Lease
from spider_race.words import Refusal, error_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_DOUBT = 200
"""An action read this long after a deadline may have come in time, behind an unnoticed stall."""

_TOGETHER = 20
"""Finishes this close are judged together, if the commit does not come first."""

_REPLACED = Refusal(Code.REPLACED, "seat_opened_elsewhere")


class Services(NamedTuple):
    """What a room needs of the node that holds it."""

    clock: Clock
    turns: Turns
    chance: Random
    mark: Callable[["LiveRoom"], None]
    """Has the room looked at in the next commit."""
    drop: Callable[["LiveRoom", Close], None]
    handle: Callable[["LiveRoom", Connection, requests.Request, int], None]
    """Carries out a request that is not an action, or raises a refusal."""
    seat_bots: Callable[["LiveRoom"], None]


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
                log.exception("room failed", extra={"room": live.code})
                live.services.drop(live, Close.TRY_LATER)
        return None

    return guarded


class LiveRoom:
    """A room changes only within a guarded method. None waits, so none sees another half done."""

    def __init__(self, room: Room, lease: Lease, services: Services) -> None:
        now = services.clock()
        self.room, self.lease, self.head, self.services = room, lease, lease.head, services
        self.code, self.audience = room.code, Audience()
        self.outbox = Outbox(self.audience)
        self.publisher = Publisher(room, self.outbox, now)
        self.fanout = FanOut(services.turns, (room.code, "gallery"))
        self.closed = False
        self.visited_at: int | None = None
        """When someone last came or went; None in a room that was loaded for a deadline."""
        self.gallery_chat = Allowance(rate=2, burst=20)
        """Spectators are many and anonymous, so they share an allowance as well."""
        self._clock, self._mark = services.clock, services.mark
        self._latest, self._leapt, self._deadline = now, self._clock.leapt, now
        self._settle_by = NEVER
        """Set by an action that may have ended the race, or begun its grace period."""
        self._deadline_alarm = Alarm(partial(after_reading, self._catch_up_in_turn))
        self._news_alarm = Alarm(partial(self._mark, self))

    @_guarded
    def start(self) -> None:
        """Carry out what fell due while the room was not in memory, and seat its bots."""
        self._settle(self._latest)
        self.services.seat_bots(self)

    @_guarded
    def enter(self, peer: Peer, admitted: Admission, *, past: bool) -> Connection:
        now, guest = self._advance(), admitted.guest
        if earlier := self.audience.seated.get(guest.id):
            self.expel(earlier, Close.REPLACED, _REPLACED, now)
        self._apply(admitted.facts, now)
        self.room.presence.enter(guest)
        self.publisher.presence_changed(seated=guest.seated)
        self._settle_for(guest, now)
        connection = Connection(guest, peer, past=past)
        self.publisher.welcome(connection, admitted.token, now)
        self.audience.add(connection)
        return connection

    @_guarded
    def dismiss(
        self, connection: Connection, code: Close | None = None, why: Refusal | None = None
    ) -> None:
        """Take a client out of the room, and close its socket unless it has hung up itself."""
        if connection.present:
            self.expel(connection, code, why, now := self._advance())
            self._settle_for(connection.guest, now)

    @_guarded
    def amend(self, decide: Callable[[Room, int], Sequence[facts.Fact]]) -> None:
        """Record what follows from something that the node has learnt."""
        now = self._advance()
        if happened := decide(self.room, now):
            self.record(happened, now)

    @_guarded
    def act(self, connection: Connection, action: requests.Action, ago: float) -> None:
        """Take an action that was read so many seconds ago."""
        now = self._advance(read_at := self._clock(ago))
        try:
            race, racer = playing.racer_for(self.room.track, connection.guest.id, action.race)
            before = racer.game
            fact = playing.act(race, racer, action, min(read_at, now))
            race.apply(fact)
        except Refused as refusal:
            self.refuse(connection, action, refusal)
            return
        game, plays_on = racer.game, racer.playing
        self.outbox.store(race.number, fact)
        if not plays_on:
            self.outbox.entries += entries.of(self.room, fact, now)
        self.outbox.actions += 1
        move = (fact.source, fact.count, fact.target) if type(fact) is facts.Moved else None
        self.outbox.send((connection,), ack_of(game, before, move))
        self._mark(self)
        self.publisher.acted(racer, runs_changed=plays_on and game.runs != before.runs)
        if self._settle_by == NEVER and ending.may_have_changed(race, racer, now):
            self._settle_by = now + _TOGETHER

    @_guarded
    def serve(
        self, connection: Connection, request: requests.Request, work: Callable[[int], None]
    ) -> None:
        """Do the work that a request asks for, given the time. It may raise a refusal."""
        if connection.present:
            now = self._advance()
            try:
                work(now)
            except Refused as refusal:
                self.refuse(connection, request, refusal)

    @_guarded
    def catch_up(self) -> None:
        """Let what is due happen. Only this judges a deadline, and the sockets are read first."""
        self._advance()
        self._latest = max(self._latest, self._clock())
        self._settle(self._latest)

    @_guarded
    def unsay(self, said: facts.Said) -> None:
        """Forget a line of chat that has been deleted from the store, and say so."""
        self.room.unsay(said)
        self.publisher.unsaid(said)
        self._mark(self)

    def has_news(self, now: int) -> bool:
        """Tell whether `publish` has anything to do. For most moves it has not."""
        due_at = self.publisher.due_at
        is_due = due_at <= now or due_at < self._news_alarm.at
        return is_due or self._settle_by < NEVER or self._leapt != self._clock.leapt

    @_guarded
    def publish(self) -> None:
        """Put the news that is due in the outbox, just before that is committed."""
        now, publisher = self._advance(), self.publisher
        if now >= publisher.due_at:
            publisher.publish(now)
        self._news_alarm.set(publisher.due_at, now)

    def close(self) -> None:
        """Let go of all that refers back to this, which would wait for a full collection."""
        if not self.closed:
            for connection in self.audience.everyone:
                connection.present = False
            self.closed, self.audience = True, Audience()
            self.outbox = Outbox(self.audience)
            del self.publisher
            self._deadline_alarm.close()
            self._news_alarm.close()

    def answer(self, connection: Connection, notice: notices.Notice | None) -> None:
        if connection.present:
            if isinstance(notice, notices.Error):
                metrics.REFUSALS.labels(notice.code).inc()
            self.outbox.send((connection,), notice)
            self._mark(self)

    def confirm(self, connection: Connection, request: requests.Request) -> None:
        self.answer(connection, None if request.id is None else notices.Done(request.id))

    def refuse(self, connection: Connection, request: requests.Request, why: Refused) -> None:
        seq = request.seq if isinstance(request, requests.Action) else None
        self.answer(connection, error_of(why, seq=seq, request=type_of(request), id=request.id))

    def record(
        self, happened: Sequence[facts.Fact], now: int, asker: Connection | None = None
    ) -> None:
        """Apply facts, and all that follows from them. Only for work that is being served."""
        self._apply(happened, now, asker)
        self._settle(now)

    def expel(
        self, connection: Connection, code: Close | None, why: Refusal | None, now: int
    ) -> None:
        """As `dismiss`, but only for work that is being served, which must `record` next."""
        if code:
            self.outbox.send((connection,), error_of(why) if why else None, code)
        self.audience.remove(connection)
        self.room.presence.leave(connection.guest, now)
        self.publisher.left(connection)
        self.visited_at = now

    def _settle_for(self, guest: Guest, now: int) -> None:
        """Follow a coming or going. A mere spectator's makes nothing due, and they are many."""
        if guest.seated or guest.host or guest.caster:
            self._settle(now)
        self._mark(self)

    def _catch_up_in_turn(self) -> None:
        self.services.turns.call("deadlines", self.catch_up)

    def _advance(self, to: int | None = None) -> int:
        """Move the room's time on to now, or to when something was read, and return it.

        What has fallen due on the way happens, which may end the race.

        The time is never past a deadline that has not been judged. If the server is late for that,
        a move that it finds waiting may well have come in time, and gets the benefit of the doubt.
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
        self.publisher.shift(leap)
        self.visited_at = self.visited_at and now
        self._deadline_alarm.cancel()
        self._news_alarm.cancel()
        dropped = leap > schedule.SHORTEST_OUTAGE
        self._apply(schedule.resume(self.room, now - leap, now, dropped=dropped), self._latest)
        self._settle(self._latest, quietly=True)

    def _apply(
        self, happened: Sequence[facts.Fact], now: int, asker: Connection | None = None
    ) -> None:
        """Apply and announce facts. All but actions come through here."""
        for fact in happened:
            if isinstance(fact, revoking.Revokes):
                self._revoke(fact, now, asker)
            self.outbox.store(self.room.apply(fact), fact)
            self.outbox.entries += entries.of(self.room, fact, now)
        self.publisher.happened(happened, now)

    def _settle(self, now: int, *, quietly: bool = False) -> None:
        """Let what is due happen, and tell the room: if ``quietly``, only when something was."""
        quietly, self._settle_by = quietly and self._settle_by == NEVER, NEVER
        while due := schedule.due(self.room, now, self.services.chance):
            self._apply(due, now)
            quietly = False
        if not quietly:
            self.publisher.refresh(now)
        self._deadline = schedule.deadline(self.room, now)
        self._deadline_alarm.set(self._deadline, self._clock())
        self._mark(self)

    def _revoke(self, fact: revoking.Revokes, now: int, asker: Connection | None) -> None:
        """Close the sockets whose way in a fact is about to take away."""
        for connection in self.audience.everyone:
            guest = connection.guest
            if connection is asker and revoking.renews(self.room, fact, guest):
                continue
            if farewell := revoking.farewell(self.room, fact, guest):
                self.expel(connection, farewell.code, farewell.why, now)
        if isinstance(fact, facts.Unseated):
            self.room.presence.forget(fact.seat)
