"""Checking a race record against the rules, with no server."""

from spider_race.verify.checks import check
from spider_race.verify.fault import Fault
from spider_race.verify.reading import parse
from spider_race.verify.source import load

__all__ = ["Fault", "check", "load", "parse"]
