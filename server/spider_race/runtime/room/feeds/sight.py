"""Boards and chat, each to those who may have it and as soon as they may."""

from collections import defaultdict, deque
from collections.abc import Sequence

from spider_protocol import notices
from spider_race import facts
from spider_race.engine import board_of
from spider_race.rooms import views
from spider_race.rooms.access import sight
from spider_race.rooms.room import CHAT_KEPT, Room
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.outbox import Outbox

_Told = tuple[sight.Standing, notices.Sight]


class SightFeed:
    """Asks `rooms.sight` once for each change in the race, and not for each board."""

    def __init__(self, room: Room, outbox: Outbox) -> None:
        self._room, self._outbox = room, outbox
        self._told: dict[Connection, _Told] = {}
        self._unread: deque[tuple[facts.Said, set[Connection]]] = deque(
            ((said, set()) for said in room.chat), maxlen=CHAT_KEPT
        )
        """The latest lines, each with those from whom it is held back."""
        self.watchers: dict[str, set[Connection]] = {}
        """By the racer that they watch."""
        self.due: set[str] = set()
        """The racers whose boards their watchers have yet to get."""

    def welcomed(self, connection: Connection, told: notices.Sight) -> None:
        room, guest = self._room, connection.guest
        self._told[connection] = sight.standing(room, guest), told
        for said, waiting in self._unread:
            if not sight.may_read(room, guest, said):
                waiting.add(connection)

    def forget(self, connection: Connection) -> None:
        del self._told[connection]
        self.watch(connection, ())
        for _, waiting in self._unread:
            waiting.discard(connection)

    def review(self) -> None:
        """Tell everyone whose sight has changed, and send the chat that they may now read."""
        room, changed = self._room, set()
        alike: defaultdict[tuple[_Told, sight.Standing], list[Connection]] = defaultdict(list)
        for connection, told in self._told.items():
            alike[told, sight.standing(room, connection.guest)].append(connection)
        for ((was, saw), who), group in alike.items():
            if (sees := sight.boards_for(room, who)) != saw:
                self._outbox.send(group, sees)
                watched = self.watchers.items()
                self.due |= {r for r, by in watched if sees.shows(r) and not by.isdisjoint(group)}
            if who is not was:
                changed.update(group)
            if (who, sees) != (was, saw):
                self._told |= dict.fromkeys(group, (who, sees))
        for said, waiting in self._unread:
            waiting.difference_update(self._say(said, tuple(waiting & changed)))

    def watch(self, connection: Connection, seats: Sequence[str]) -> None:
        for seat, watchers in list(self.watchers.items()):
            watchers.discard(connection)
            if not watchers:
                del self.watchers[seat]
        for seat in dict.fromkeys(seats):
            self.watchers.setdefault(seat, set()).add(connection)
            self._show(seat, (connection,))

    def send_boards(self) -> None:
        for seat in sorted(self.due):
            self._show(seat, tuple(self.watchers.get(seat, ())))
        self.due.clear()

    def send_chat(self, said: facts.Said) -> None:
        everyone = self._outbox.audience.everyone
        self._unread.append((said, set(everyone).difference(self._say(said, everyone))))

    def take_back(self, said: facts.Said) -> None:
        """Tell those who may read a line that it is gone. The others must never get it."""
        self._unread = deque((held for held in self._unread if held[0] != said), maxlen=CHAT_KEPT)
        readers = self._readers(said, self._outbox.audience.everyone)
        self._outbox.send(readers, notices.ChatRemoved(views.chat_line(said)))

    def _show(self, seat: str, to: Sequence[Connection]) -> None:
        race = self._room.track.race
        if race and (racer := race.racers.get(seat)) and sight.board_shown(race, racer):
            allowed = [c for c in to if self._told[c][1].shows(seat)]
            self._outbox.send(allowed, notices.BoardShown(seat, board_of(racer.game)))

    def _say(self, said: facts.Said, to: Sequence[Connection]) -> list[Connection]:
        """Return those who were sent the line."""
        readers = self._readers(said, to)
        self._outbox.send(readers, notices.Chat(views.chat_line(said)))
        return readers

    def _readers(self, said: facts.Said, among: Sequence[Connection]) -> list[Connection]:
        return [c for c in among if sight.may_read(self._room, c.guest, said)]
