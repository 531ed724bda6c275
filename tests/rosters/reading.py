from spider_race.rosters.names import sure_names
from spider_race.rosters.reading import read_sheet
from spider_race.rosters.sheet import Choices, Unreadable
from spider_race.words import Refusal


def read_roster(data, **choices):
    """Read as the route does, but in this process."""
    try:
        return sure_names(read_sheet(data, Choices(**choices)))
    except Unreadable as error:
        raise Refusal("bad_roster", error.cause.key, **error.cause.args) from None
