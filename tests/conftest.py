"""Tests run in one of two harnesses.

`tests.support.world` is the real hub on a fake clock, and serves unless a test is about a process,
a database or the network. `tests.support.server` is `spider-race serve` as a real process.
"""

import logging
import os

import pytest

pytest_plugins = [
    "tests.support.world.fixtures",
    "tests.support.server.postgres",
    "tests.support.server.pgbouncer",
    "tests.support.server.fixtures",
    "tests.support.quick",
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_under_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_under_ci((yield))


def _no_skips_under_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may skip under CI. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _log_level():
    """A benchmark or a command that runs in this process must not hide later tests' warnings."""
    yield
    logging.getLogger("spider_race").setLevel(logging.NOTSET)
