"""A room in memory, with its audience and its timer."""

import asyncio
from collections.abc import Callable, Sequence
from random import Random

from spider_protocol import notices, requests
from spider_protocol.errors import Close, Code
from spider_race.allowance import Allowance
from spider_race.engine import board_of
from spider_race.facts import events
from spider_race.races import ending, playing
from spider_race.races.race import NEVER
from spider_race.rooms import decisions, schedule, sight, views
from spider_race.rooms.room import Room
from spider_race.runtime.audience import Audience
from spider_race.runtime.outbox import Outbox, Recipient
from spider_race.runtime.policy import Clock
from spider_race.runtime.publisher import Publisher
from spider_race.store import Lease
from spider_race.words import Refusal, error_of

_REPLACED = error_of(Refusal(Code.REPLACED, "seat_opened_elsewhere"))
_KICKED = error_of(Refusal(Code.REMOVED, "removed"))
_REISSUED = error_of(Refusal(Code.REMOVED, "link_replaced"))


class LiveRoom:
    """Every change goes through here. No method waits, so none sees another half done."""

    def __init__(
        self,
        room: Room,
        lease: Lease,
        clock: Clock,
        chance: Random,
        mark: Callable[["LiveRoom"], None],
    ) -> None:
        now = clock()
        self.room, self.lease, self.head = room, lease, lease.head
        self.clock, self.chance = clock, chance
        self.audience, self.outbox = Audience(), Outbox()
        self.gallery_chat = Allowance(rate=2, burst=20)
        self.visited_at = now
        self.closed = False
        self._mark = mark
        self._publisher = Publisher(room, self.audience, self.outbox, now)
        self._deadline = 0
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = NEVER

    def enter(self, recipient: Recipient, token: str, happened: Sequence[events.Event]) -> None:
        now, guest = self.clock(), recipient.guest
        if earlier := self.audience.seated.get(guest.id):
            self._expel(earlier, _REPLACED, Close.REPLACED, now)
        self._record(happened, now)
        self.room.presence.enter(guest)
        self._publisher.presence_changed(seated=guest.seated)
        if guest.seated or guest.host:
            self._settle(now)
        self.audience.add(recipient)
        welcome = views.welcome(self.room, guest, token, now)
        self._publisher.welcomed(recipient, welcome)
        self.answer(recipient, welcome)

    def leave(self, recipient: Recipient) -> None:
        if self.closed or recipient not in self.audience:
            return
        now = self.clock()
        self._remove(recipient, now)
        if recipient.guest.seated or recipient.guest.host:
            self._settle(now)
        self._mark(self)

    def catch_up(self, now: int) -> None:
        """Let what is due happen first, since a timer may be late and a move must not be."""
        if now >= self._deadline:
            self._settle(now)

    def act(self, recipient: Recipient, action: requests.Action, now: int) -> None:
        race, racer = playing.racer_for(self.room.track, recipient.guest.id, action.race)
        before = racer.game
        event = playing.act(race, racer, action, now)
        race.apply(event)
        self.outbox.store(race.number, event)
        self.outbox.actions += 1
        self.answer(recipient, notices.Ack(action.seq, board_of(racer.game, since=before)))
        self._publisher.acted(
            racer, now, runs_changed=racer.playing and racer.game.runs != before.runs
        )
        if ending.may_have_changed(race, racer, now):
            self._settle(now)

    def ask(self, recipient: Recipient, request: decisions.RoomRequest, now: int) -> None:
        happened, links = decisions.decide(self.room, recipient.guest, request, now, self.chance)
        if isinstance(request, requests.Leave):
            self._confirm(recipient, request)
            self._expel(recipient, None, Close.NORMAL, now)
        if links:
            self.answer(recipient, notices.Links(links))
        self.record(happened, now)
        if not links and recipient in self.audience:
            self._confirm(recipient, request)

    def watch(self, recipient: Recipient, request: requests.Watch) -> None:
        players = request.players
        sight.check_watch(self.room, recipient.guest, players)
        self.audience.watch(recipient, players)
        racers = self.room.track.race.racers if self.room.track.race else {}
        for player in dict.fromkeys(players):
            if racer := racers.get(player):
                self.answer(recipient, notices.BoardShown(player, board_of(racer.game)))
        self._confirm(recipient, request)

    def record(self, happened: Sequence[events.Event], now: int) -> None:
        """Apply events, and whatever follows from them."""
        self._record(happened, now)
        self._settle(now)

    def answer(self, recipient: Recipient, notice: notices.Notice) -> None:
        self.outbox.send((recipient,), notice)
        self._mark(self)

    def expel(self, recipient: Recipient, code: Close) -> None:
        self.outbox.send((recipient,), None, code)
        self.leave(recipient)

    def prepare(self, now: int) -> None:
        """Put all that is due in the outbox, just before it is committed, and set the timer."""
        self.catch_up(now)
        publisher = self._publisher
        if publisher.due_at is not None and now >= publisher.due_at:
            publisher.publish(now)
        wake_at = (
            self._deadline if publisher.due_at is None else min(self._deadline, publisher.due_at)
        )
        if wake_at < self._timer_at:
            self._set_timer(wake_at, now)

    def is_idle(self, since: float) -> bool:
        """Tell whether only the server's bots have been here since then, with nothing to do."""
        if self.visited_at > since or self.room.is_busy or self.outbox.streams:
            return False
        here = self.room.presence
        return not here.spectators and all(self.room.seats[player].ours for player in here.players)

    def close(self) -> None:
        self.closed = True
        if self._timer:
            self._timer.cancel()

    def _confirm(self, recipient: Recipient, request: requests.Request) -> None:
        if request.id is not None:
            self.answer(recipient, notices.Done(request.id))

    def _record(self, happened: Sequence[events.Event], now: int) -> None:
        for event in happened:
            if isinstance(event, events.Unseated | events.Reissued):
                self._vacate(event, now)
            self.outbox.store(self.room.apply(event), event)
        self._publisher.happened(happened, now)

    def _settle(self, now: int) -> None:
        while due := schedule.due(self.room, now, self.chance):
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

    def _expel(
        self, recipient: Recipient, why: notices.Error | None, code: Close, now: int
    ) -> None:
        self.outbox.send((recipient,), why, code)
        self._remove(recipient, now)

    def _remove(self, recipient: Recipient, now: int) -> None:
        self.audience.remove(recipient)
        self.room.presence.leave(recipient.guest, now)
        self._publisher.left(recipient)
        self.visited_at = now

    def _set_timer(self, at: int, now: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = at
        # The extra millisecond is because uvloop's timers may fire that much early.
        self._timer = asyncio.get_running_loop().call_later((at - now + 1) / 1000, self._wake)

    def _wake(self) -> None:
        self._timer, self._timer_at = None, NEVER
        self._mark(self)
