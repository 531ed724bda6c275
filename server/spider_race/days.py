"""Where a room's days turn."""

from datetime import date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, reset_tzpath

from msgspec import Struct

# Only the tzdata package's zones, which are pinned. The system's would come first, however old.
reset_tzpath(())

DAY = 86_400
"""Seconds."""


ANONYMOUS = "Anonymous"
"""The name of whoever plays today's deal unnamed."""


class Day(Struct, frozen=True):
    """A day of today's deal."""

    day: int
    number: int
    closes_at: int
    zone: str
    seed: str
    over: bool = False

    def seed_for(self, suits: int) -> str:
        """One seed would put the same ranks in the same places, whatever the suits."""
        return f"{self.seed}-{suits}"


@cache
def zones() -> frozenset[str]:
    """Return the IANA names from the tzdata package, so that every machine accepts the same."""
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


def day_of(at: int, zone: str) -> date:
    return datetime.fromtimestamp(at // 1000, ZoneInfo(zone)).date()


def midnight_after(now: int, days: int, zone: str) -> int:
    """Return the instant at which the date that is ``days`` after today's begins."""
    day = day_of(now, zone) + timedelta(days)
    return int(datetime.combine(day, time.min, ZoneInfo(zone)).timestamp()) * 1000
