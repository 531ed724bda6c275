"""Those who have a seat, each sent whole."""

from spider_protocol.models import Member
from spider_protocol.notices import MembersChanged
from spider_race.rooms import views
from spider_race.rooms.room import Room
from spider_race.runtime.room.outbox import Outbox


class MemberFeed:
    def __init__(self, room: Room, outbox: Outbox) -> None:
        self._room, self._outbox = room, outbox
        self._told: dict[str, Member | None] = {**self._members()}
        """None for one of whom clients hold different things."""

    def for_welcome(self) -> list[Member]:
        """Return them as they are now, since newcomers must find themselves among them.

        Say that Ann marks herself ready, Bob joins and is told so, and Ann takes the mark back
        before the others have heard. For them nothing has changed, yet Bob must be told.
        """
        members = self._members()
        for id_ in members.keys() | self._told.keys():
            if members.get(id_) != self._told.get(id_):
                self._told[id_] = None
        return list(members.values())

    def has_untold_bot(self) -> bool:
        return any(seat.bot and not self._told.get(seat.id) for seat in self._room.seats)

    def send(self) -> None:
        members, told = self._members(), self._told
        changed = tuple(member for id_, member in members.items() if told.get(id_) != member)
        left = tuple(id_ for id_ in told if id_ not in members)
        self._told = {**members}
        if changed or left:
            self._outbox.broadcast(MembersChanged(changed, left))

    def _members(self) -> dict[str, Member]:
        return {seat.id: views.member(self._room, seat) for seat in self._room.seats}
