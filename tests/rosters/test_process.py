import subprocess
import sys

import pytest

from spider_race.rosters import process
from spider_race.rosters.sheet import Choices, Unreadable


def test_the_server_loads_none_of_what_reads_a_roster():
    script = "import sys, spider_race.web.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "spider_race.rosters.process" in loaded
    assert not {"chardet", "openpyxl", "spider_race.rosters.reading"} & set(loaded)


async def test_a_reading_that_takes_too_long_is_stopped_and_the_next_is_served(monkeypatch):
    reader = process.Reader()
    with monkeypatch.context() as patch:
        patch.setattr(process, "READ_WITHIN", 0.001)
        with pytest.raises(Unreadable) as refusal:
            await reader.read(b"Red", Choices())
    assert refusal.value.key == "roster_failed"
    assert (await reader.read(b"Red", Choices())).entries() == [(1, "Red")]
