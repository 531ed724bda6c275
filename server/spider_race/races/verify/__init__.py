"""Checking a race record against the rules, with no server."""

from spider_race.races.verify.checks import check
from spider_race.races.verify.fault import Fault
from spider_race.races.verify.reading import parse

__all__ = ["Fault", "check", "parse"]
