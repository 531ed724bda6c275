"""Where a room's days turn."""

from datetime import datetime, time, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

DAY = 86_400
"""Seconds."""


@cache
def zones() -> frozenset[str]:
    """Return the IANA names from the tzdata package, so that every machine accepts the same."""
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


def midnight_after(now: int, days: int, zone: str) -> int:
    """Return the instant at which the date that is ``days`` after today's begins."""
    local = ZoneInfo(zone)
    date = datetime.fromtimestamp(now // 1000, local).date() + timedelta(days)
    return int(datetime.combine(date, time.min, local).timestamp()) * 1000
