"""Tournaments: who races next, the standings and the log, as a function of a room's facts. Pure."""

from spider_race.formats import knockout, series
from spider_race.formats.scorebook import Format

FORMATS = {
    "series": Format(series.assess, has_series=True),
    "knockout": Format(knockout.assess, has_series=False),
}
