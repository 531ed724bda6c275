from spider_race.rosters.reading import read_sheet
from spider_race.rosters.sheet import Choices


def read_roster(data, **choices):
    """Read as the route does, but in this process."""
    return read_sheet(data, Choices(**choices)).sure_names()
