"""Telling a room's audience what has changed, as seldom as the protocol's promises allow."""

from collections.abc import Sequence

from msgspec import Raw, msgpack
from msgspec.structs import replace

from spider_protocol import notices
from spider_protocol.models import Member
from spider_race import facts
from spider_race.engine import board_of
from spider_race.races.race import NEVER, Race, Racer, State
from spider_race.rooms import news, views
from spider_race.rooms.access import sight
from spider_race.rooms.room import Room
from spider_race.runtime.room.connection import Audience, Connection
from spider_race.runtime.room.counters import Counters
from spider_race.runtime.room.editions import Editions
from spider_race.runtime.room.fanout import Pace
from spider_race.runtime.room.outbox import Outbox
from spider_race.runtime.room.sightlines import Sightlines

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
    """Remembers what the audience was last told, and sends the difference."""

    def __init__(self, room: Room, audience: Audience, outbox: Outbox, now: int) -> None:
        self._room, self._audience, self._outbox = room, audience, outbox
        self._beat, self._boards = _Pacer(BEAT), _Pacer(200)
        self._seats, self._fact, self._crowd = _Pacer(100), _Pacer(500), _Pacer(3000)
        self._leap, self._runs = _Pacer(1000), _Pacer(0)
        self._pacers = (
            *(self._runs, self._beat, self._boards),
            *(self._seats, self._fact, self._crowd, self._leap),
        )
        self._counters = Counters(audience, outbox)
        self.editions = Editions(room, audience, outbox)
        self.sightlines = Sightlines(room, audience, outbox)
        self._told_room = views.room_state(room, now)
        self._told_members = self._members()
        self._told_states = self._states(now)
        self._encoded: dict[str, Raw] | None = None
        """The part of a welcome that only an event or a player's coming and going can change."""
        self.due_at = NEVER
        """When `publish` next has something to do."""

    def acted(self, racer: Racer, *, runs_changed: bool) -> None:
        self._counters.moved[racer.id] = racer
        if not self._beat.wanted:
            self._want(self._beat)
        if racer.id in self._audience.watchers:
            self.sightlines.due.add(racer.id)
            self._want(self._boards)
        if runs_changed:  # With this commit, but once: a run can be undone and made again.
            self._want(self._runs)

    def happened(self, happened: Sequence[facts.Fact], now: int) -> None:
        """Announce events other than actions, once they have all been applied."""
        room = self._room
        for fact in happened:
            self._encoded = None
            if isinstance(fact, facts.RoomFact | facts.Began | facts.WindowClosed):
                self._want(self._seats, self._fact)
            elif isinstance(fact, facts.Said):
                self.sightlines.send_chat(fact)
            elif isinstance(fact, facts.RaceDealt) and room.track.race:
                self._announce_start(room.track.race, now)
            elif isinstance(fact, facts.Ended) and room.track.race:
                self._announce_end(room.track.race, now)
            elif isinstance(fact, facts.AttemptDealt) and room.track.race:
                racer = room.track.race.lanes[fact.lane]
                self.acted(racer, runs_changed=False)  # Its watchers get the opening board.
            elif isinstance(fact, facts.Entered) and fact.starter.present:
                self._send_members()  # Their name, ahead of their lane.
            if isinstance(fact, facts.WindowClosed):
                self._review_sight()
            for seat, notice in news.about(room, fact, now):
                if connection := self._audience.seated.get(seat):
                    self._outbox.send((connection,), notice)

    def unsaid(self, said: facts.Said) -> None:
        self.sightlines.take_back(said)
        self.editions.send_changes()

    def presence_changed(self, *, seated: bool) -> None:
        if seated:
            self._encoded = None
        self._want(self._seats if seated else self._crowd)

    def left(self, connection: Connection) -> None:
        self.sightlines.forget(connection)
        self.editions.forget(connection)
        self.presence_changed(seated=connection.guest.seated)

    def refresh(self, now: int) -> None:
        """Send what goes out at once: a racer's new state, and the room's."""
        states = self._states(now)
        if states != self._told_states and self._room.track.running:
            changed = (id_ for id_, state in states.items() if self._told_states.get(id_) != state)
            self._counters.moved.update(
                (id_, self._room.track.running.racers[id_]) for id_ in changed
            )
            self._told_states = states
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
            self._send_members()
        if self._fact.take(now):
            self.editions.send_changes()
        if self._boards.take(now):
            self.sightlines.send_boards()
        if self._crowd.take(now):
            self._send_watching()
        if self._beat.take(now):
            # This beat's frames wait to share a write with an ack. Ask for one more beat, which
            # flushes them if no ack comes.
            self._beat.wanted = bool(self._counters.moved)
            self._send_progress(now, Pace.BEAT)
        self.due_at = min(pacer.due_at for pacer in self._pacers)

    def welcome(self, connection: Connection, token: str, now: int) -> None:
        room, race = self._room, self._room.track.race
        edition = self.editions.hand_to(connection)
        self._encoded = self._encoded or self._encode_for_welcomes()
        common = {
            **self._encoded,
            "room": self._told_room,
            "progress": self._counters.for_welcome(race, now) if race else (),
            "tournament": edition.encoded,
            "edition": edition.number,
        }
        welcome = views.welcome(room, connection.guest, token, now, common)
        self._outbox.send((connection,), welcome)
        self.sightlines.welcomed(connection, welcome.sight)

    def shift(self, ms: int) -> None:
        """Follow a leap of the clock. Telling every room of each stall could make the next."""
        self._leap.wanted = True
        for pacer in self._pacers:
            pacer.not_before += ms
        self.due_at = min(pacer.due_at for pacer in self._pacers)

    def _encode_for_welcomes(self) -> dict[str, Raw]:
        members, race = self._members(), self._room.track.race
        # Say that Ann marks herself ready, Bob joins and is told so, and Ann takes the mark back
        # before the others have heard. For them nothing has changed, yet Bob must be told. So what
        # a welcome says ahead of the broadcast is marked to be sent in any case.
        for id_ in members.keys() | self._told_members.keys():
            if members.get(id_) != self._told_members.get(id_):
                self._told_members[id_] = None
        ended = views.race_ended(race) if race else None
        fields = {"members": list(members.values()), "names": views.names(race), "ended": ended}
        return {name: Raw(msgpack.encode(value)) for name, value in fields.items()}

    def _want(self, *pacers: _Pacer) -> None:
        for pacer in pacers:
            pacer.wanted = True
            self.due_at = min(self.due_at, pacer.due_at)

    def _announce_start(self, race: Race, now: int) -> None:
        self._told_states = {racer.id: (racer.state, racer.start) for racer in race.lanes}
        self._send_members()
        self.editions.send_changes()
        self._send_room(now)
        self.sightlines.review()
        started, everyone = views.race_started(race), self._audience.everyone
        dealt = {racer.id for racer in race.lanes if sight.board_shown(race, racer)}
        racers = [r for r in everyone if r.guest.id in dealt]
        self._outbox.send(racers, replace(started, board=board_of(race.opening)))
        self._outbox.send([r for r in everyone if r.guest.id not in dealt], started)
        self._counters.started(started)
        self.sightlines.due |= dealt & self._audience.watchers.keys()
        self.sightlines.send_boards()

    def _announce_end(self, race: Race, now: int) -> None:
        self.sightlines.send_boards()
        self._counters.moved.update(race.racers)
        self._send_progress(now)
        self._outbox.send(self._audience.everyone, views.race_ended(race))
        self.sightlines.review()
        self.sightlines.send_boards()
        self._send_members()
        self.editions.send_changes()

    def _send_progress(self, now: int, pace: Pace = Pace.NOW) -> None:
        self._counters.send(self._room.track.race, now, pace)
        if pace is Pace.NOW:  # Everyone is up to date, so the next beat can wait its full time.
            self._beat.restart(now)

    def _review_sight(self) -> None:
        self.sightlines.review()
        if self.sightlines.due:
            self._want(self._boards)

    def _send_room(self, now: int) -> None:
        state = views.room_state(self._room, now)
        if state != self._told_room:
            self._told_room = state
            self._outbox.send(self._audience.everyone, notices.RoomChanged(state))

    def _send_members(self) -> None:
        members, told = self._members(), self._told_members
        changed = tuple(m for id_, m in members.items() if m and told.get(id_) != m)
        left = tuple(id_ for id_ in told if id_ not in members)
        self._told_members = members
        if changed or left:
            self._outbox.send(self._audience.everyone, notices.MembersChanged(changed, left))

    def _send_watching(self) -> None:
        watching = notices.Audience(self._room.presence.watching)
        self._outbox.send(self._audience.everyone, watching, Pace.BEAT)
        self._beat.wanted = True

    def _members(self) -> dict[str, Member | None]:
        return {seat.id: views.member(self._room, seat) for seat in self._room.seats}

    def _states(self, now: int) -> dict[str, tuple[State, int | None]]:
        race = self._room.track.running
        return {r.id: (race.state_of(r, now), r.start) for r in race.lanes} if race else {}
