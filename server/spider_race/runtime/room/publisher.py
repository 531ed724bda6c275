"""Telling a room's audience what has changed, as seldom as the protocol's promises allow."""

from collections.abc import Sequence

from msgspec import Raw, msgpack
from msgspec.structs import replace

from spider_protocol import notices
from spider_race import facts
from spider_race.engine import board_of
from spider_race.races.race import NEVER, Race, Racer
from spider_race.rooms import views
from spider_race.rooms.access import sight
from spider_race.rooms.room import Room
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.fanout import Pace
from spider_race.runtime.room.feeds.counters import CounterFeed
from spider_race.runtime.room.feeds.members import MemberFeed
from spider_race.runtime.room.feeds.sight import SightFeed
from spider_race.runtime.room.feeds.tournament import TournamentFeed
from spider_race.runtime.room.outbox import Outbox

BEAT = 470
"""Counters are gathered for one beat and wait at most one more for a write: under a second."""


class _Pacer:
    """Lets a kind of news out at once, but then not again within its interval."""

    __slots__ = ("_interval", "not_before", "wanted")

    def __init__(self, interval: int) -> None:
        self._interval = interval
        self.not_before = 0
        self.wanted = False

    @property
    def due_at(self) -> int:
        return self.not_before if self.wanted else NEVER

    def take(self, now: int) -> bool:
        if not self.wanted or now < self.not_before:
            return False
        self.restart(now)
        return True

    def restart(self, now: int) -> None:
        self.wanted, self.not_before = False, now + self._interval


class Publisher:
    """Says when each feed sends its difference, and in which order."""

    def __init__(self, room: Room, outbox: Outbox, now: int) -> None:
        self._room, self._outbox = room, outbox
        self._beat, self._boards = _Pacer(BEAT), _Pacer(200)
        self._seats, self._standings, self._crowd = _Pacer(100), _Pacer(500), _Pacer(3000)
        self._leap, self._runs = _Pacer(1000), _Pacer(0)
        self._pacers = (
            *(self._runs, self._beat, self._boards),
            *(self._seats, self._standings, self._crowd, self._leap),
        )
        self._counters = CounterFeed(outbox, room.track.race, now)
        self._members = MemberFeed(room, outbox)
        self.tournament = TournamentFeed(room, outbox)
        self.sight = SightFeed(room, outbox)
        self._told_room = views.room_state(room, now)
        self._encoded: dict[str, Raw] | None = None
        """The part of a welcome that only a fact or a member's coming and going can change."""
        self.due_at = NEVER
        """When `publish` next has something to do."""

    def acted(self, racer: Racer, *, runs_changed: bool) -> None:
        self._counters.moved[racer.id] = racer
        if not self._beat.wanted:
            self._want(self._beat)
        if racer.id in self.sight.watchers:
            self.sight.due.add(racer.id)
            self._want(self._boards)
        if runs_changed:  # With this commit, but once: a run can be undone and made again.
            self._want(self._runs)

    def happened(self, happened: Sequence[facts.Fact], now: int) -> None:
        """Announce facts other than actions, once they have all been applied."""
        room = self._room
        for fact in happened:
            self._encoded = None
            if isinstance(fact, facts.RoomFact | facts.Began | facts.WindowClosed):
                self._want(self._seats, self._standings)
            elif isinstance(fact, facts.Said):
                self.sight.send_chat(fact)
            elif isinstance(fact, facts.RaceDealt) and room.track.race:
                self._announce_start(room.track.race, now)
            elif isinstance(fact, facts.Ended) and room.track.race:
                self._announce_end(room.track.race, now)
            elif isinstance(fact, facts.AttemptDealt) and room.track.race:
                racer = room.track.race.lanes[fact.lane]
                self.acted(racer, runs_changed=False)  # Its watchers get the opening board.
                self._deal_in(room.track.race, racer)
            elif isinstance(fact, facts.Entered) and fact.starter.present and room.track.race:
                self._members.send()  # Their name, ahead of their lane.
                self._deal_in(room.track.race, room.track.race.racers[fact.starter.id])
            if isinstance(fact, facts.WindowClosed):
                self._review_sight()

    def unsaid(self, said: facts.Said) -> None:
        self.sight.take_back(said)
        self.tournament.send()

    def presence_changed(self, *, seated: bool) -> None:
        if seated:
            self._encoded = None
        self._want(self._seats if seated else self._crowd)

    def left(self, connection: Connection) -> None:
        self.sight.forget(connection)
        self.presence_changed(seated=connection.guest.seated)

    def refresh(self, now: int) -> None:
        """Send what goes out at once: a racer's new state, and the room's."""
        race = self._room.track.running
        if race and (changed := self._counters.with_new_state(race, now)):
            self._counters.moved |= changed
            self._send_progress(now)
            self._review_sight()
        self._send_room(now)

    def publish(self, now: int) -> None:
        """Send whatever has waited long enough."""
        if self._leap.take(now):
            self.refresh(now)
        if self._runs.take(now):
            self._send_progress(now)
        if self._seats.take(now):
            self._members.send()
        if self._standings.take(now):
            self.tournament.send()
        if self._boards.take(now):
            self.sight.send_boards()
        if self._crowd.take(now):
            self._send_watching()
        if self._beat.take(now):
            # This beat's frames wait to share a write with an ack. Ask for one more beat, which
            # flushes them if no ack comes.
            self._beat.wanted = bool(self._counters.moved)
            self._send_progress(now, Pace.BEAT)
        self.due_at = min(pacer.due_at for pacer in self._pacers)

    def welcome(self, connection: Connection, token: str, now: int) -> None:
        """Tell one who is about to join the audience all that it has been told.

        What the rest of their welcome would contradict is told first: the tournament, in which an
        entrant looks for themselves, and their own counters, which say what deal their board is of.
        """
        if self._standings.wanted:
            self._standings.restart(now)
            if self._room.tournament and self._members.has_untold_bot():
                self._members.send()  # A page translates its name only if it knows it for a bot.
            self.tournament.send()
        if connection.guest.id in self._counters.moved:
            self._send_progress(now)
        edition = self.tournament.for_welcome(connection)
        self._encoded = self._encoded or self._encode_for_welcomes()
        common = {
            **self._encoded,
            "room": self._told_room,
            "progress": self._counters.for_welcome() if self._room.track.race else (),
            "tournament": edition.encoded,
            "edition": edition.number,
        }
        welcome = views.welcome(self._room, connection.guest, token, now, common)
        self._outbox.send((connection,), welcome)
        self.sight.welcomed(connection, welcome.sight)

    def shift(self, ms: int) -> None:
        """Follow a leap of the clock. Telling every room of each stall could make the next."""
        self._leap.wanted = True
        for pacer in self._pacers:
            pacer.not_before += ms
        self.due_at = min(pacer.due_at for pacer in self._pacers)

    def _encode_for_welcomes(self) -> dict[str, Raw]:
        members, race = self._members.for_welcome(), self._room.track.race
        ended = views.race_ended(race) if race else None
        fields = {"members": members, "names": views.names(race), "ended": ended}
        return {name: Raw(msgpack.encode(value)) for name, value in fields.items()}

    def _want(self, *pacers: _Pacer) -> None:
        for pacer in pacers:
            pacer.wanted = True
            self.due_at = min(self.due_at, pacer.due_at)

    def _announce_start(self, race: Race, now: int) -> None:
        self._members.send()
        self.tournament.send()
        self._send_room(now)
        self.sight.review()
        started, everyone = views.race_started(race), self._outbox.audience.everyone
        dealt = {racer.id for racer in race.lanes if sight.board_shown(race, racer)}
        racers = [r for r in everyone if r.guest.id in dealt]
        self._outbox.send(racers, replace(started, board=board_of(race.opening)))
        self._outbox.send([r for r in everyone if r.guest.id not in dealt], started)
        self._counters.started(started)
        self.sight.due |= dealt & self.sight.watchers.keys()
        self.sight.send_boards()

    def _deal_in(self, race: Race, racer: Racer) -> None:
        if connection := self._outbox.audience.seated.get(racer.id):
            self._outbox.send((connection,), views.attempt_started(race, racer))

    def _announce_end(self, race: Race, now: int) -> None:
        self.sight.send_boards()
        self._counters.moved.update(race.racers)
        self._send_progress(now)
        self._outbox.broadcast(views.race_ended(race))
        self.sight.review()
        self.sight.send_boards()
        self._members.send()
        self.tournament.send()

    def _send_progress(self, now: int, pace: Pace = Pace.NOW) -> None:
        self._counters.send(self._room.track.race, now, pace)
        if pace is Pace.NOW:  # Everyone is up to date, so the next beat can wait its full time.
            self._beat.restart(now)

    def _review_sight(self) -> None:
        self.sight.review()
        if self.sight.due:
            self._want(self._boards)

    def _send_room(self, now: int) -> None:
        state = views.room_state(self._room, now)
        if state != self._told_room:
            self._told_room = state
            self._outbox.broadcast(notices.RoomChanged(state))

    def _send_watching(self) -> None:
        self._outbox.broadcast(notices.Audience(self._room.presence.watching), Pace.BEAT)
        self._beat.wanted = True
