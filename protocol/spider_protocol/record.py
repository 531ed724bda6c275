"""The record of an ended race: all that is needed to replay it and to check it."""

from typing import Any

from msgspec import Struct

from spider_protocol.models import Result, Settings


class RecordedPlayer(Result, frozen=True, kw_only=True):
    """A player's result, with all that they did."""

    actions: tuple[tuple[Any, ...], ...]
    """In order: ``[ms, "move", from, count, to]``, or ``[ms, kind]`` for a ``"deal"``, an
    ``"undo"``, a ``"restart"`` or a ``"next"``."""


class Ending(Struct, frozen=True):
    """How a race ended."""

    ms: int
    """Race time at the end."""
    reason: str
    """As in ``race_ended``."""


class Record(Struct, frozen=True, kw_only=True):
    """An ended race, as ``GET /api/rooms/{room}/races/{n}`` gives it."""

    format: int
    """The record's format: the earliest of 1, 2 and 3 whose rules it keeps to."""
    settings: Settings
    """The rules that it was raced under."""
    seed: str | None
    """What the deck was shuffled by; null if the host gave the cards."""
    cards: tuple[str, ...]
    """The 104 cards in dealing order."""
    salt: str
    """Secret until the end, so that the commitment gives nothing away."""
    commitment: str
    """SHA-256 of ``{salt}:{the cards joined by single spaces}``, in hex."""
    ended: Ending
    """When and why it ended."""
    players: tuple[RecordedPlayer, ...]
    """Best first."""
    room: str = ""
    """The room's code."""
    race: int = 0
    """The race's number in that room."""
    started_at: int = 0
    """When the cards were dealt, in Unix milliseconds."""
    chosen: bool = False
    """Whether the host chose the deal."""
    extended: int = 0
    """Seconds added to the limits: by the host, by reinstating a finisher, or for a solo racer."""
    day: str = ""
    """The deal's date in the room's zone, as ``2027-01-05``."""
