"""Formats: who races next, the standings, the schedule and the rulings. Pure."""

from spider_race.formats.base import Format
from spider_race.formats.casual import Casual
from spider_race.formats.heat import Heat
from spider_race.formats.tournament import Tournament

__all__ = ["FORMATS", "Casual", "Format", "Heat", "Tournament"]

FORMATS: dict[str, type[Format]] = {"race": Casual, "series": Tournament, "knockout": Tournament}
