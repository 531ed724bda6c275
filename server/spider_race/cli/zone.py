"""The machine's time zone, by its IANA name."""

import os
import time
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from spider_race.days import DAY, zones


def local_zone() -> str:
    """Where the system gives no such name, as on Windows, take one that keeps the same time."""
    given = (os.environ.get("TZ", "").lstrip(":"), str(Path("/etc/localtime").resolve()))
    named = [name.rpartition("zoneinfo/")[2] for name in given]
    known = (name for name in (*named, "UTC", *sorted(zones())) if name in zones())
    return next(filter(_keeps_local_time, known), "UTC")


def _keeps_local_time(zone: str) -> bool:
    weeks = (time.time() + week * 7 * DAY for week in range(53))
    return all(
        datetime.fromtimestamp(at, ZoneInfo(zone)).utcoffset()
        == timedelta(seconds=time.localtime(at).tm_gmtoff)
        for at in weeks
    )
