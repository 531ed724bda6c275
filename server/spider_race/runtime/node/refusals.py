"""Why a client cannot be let into a room here."""

from spider_protocol.errors import Code
from spider_race.words import Key, Refusal


class HeldElsewhere(Exception):
    """The room is another node's, which listens at ``address``."""

    def __init__(self, address: str) -> None:
        super().__init__(address)
        self.address = address


class NoSuchRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.NO_SUCH_ROOM, "no_such_room")


class Unavailable(Refusal):
    def __init__(self, key: Key = "cannot_save") -> None:
        super().__init__(Code.UNAVAILABLE, key)
