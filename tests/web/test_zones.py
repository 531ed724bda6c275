"""Where the rules of time zones come from."""

import os
import subprocess
import sys
from importlib.resources import files

WHEN = """
import spider_race.days
print(spider_race.days.day_of(0, "America/Vancouver"))
"""


def test_the_pinned_package_counts_and_not_the_systems_files(tmp_path):
    (tmp_path / "America").mkdir()
    (tmp_path / "America/Vancouver").write_bytes((files("tzdata") / "zoneinfo/UTC").read_bytes())
    env = {**os.environ, "PYTHONTZPATH": str(tmp_path)}
    assert (
        subprocess.check_output([sys.executable, "-c", WHEN], env=env, text=True) == "1969-12-31\n"
    )
