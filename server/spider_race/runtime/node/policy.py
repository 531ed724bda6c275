"""What an operator may set about the rooms in memory."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    message_rate: int = 50
    """Messages a second from one socket; 0 for no limit."""
    max_rooms: int = 10_000
    """Rooms in memory."""
    max_bots: int = 128
    idle_after: float = 60
    """Seconds for which a room with nobody in it stays in memory."""
    keep_unraced: float = 7
    """Days for which an unused room that was neither prepared nor raced in is kept; 0 for ever."""
    keep_raced: float = 0
    """The same for every other room."""
    today: bool = True
    """Whether there is a deal of the day."""
    zone: str = "UTC"
    """Where its day turns."""
