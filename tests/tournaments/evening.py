"""A tournament played on paper: no room, no cards, only results."""

from spider_protocol.models import Best, Result, Settings
from spider_race.formats import FORMATS
from spider_race.formats.history import Entrant, Played
from spider_race.formats.state import as_shown
from spider_race.races.matches import match_ranks
from spider_race.races.places import placed

OPENING = Best(0, 44, 0)


def result(player, state="playing", best=OPENING, done_ms=None):
    return Result(player, player, 0, state, best.runs, 0, 500, best, done_ms)


def finisher(player, ms, runs=8):
    return result(player, "finished", Best(runs, 0, ms), ms)


class Evening:
    def __init__(self, players, *, begun=True, **settings):
        self.begun = begun
        self.settings = Settings(**settings)
        self.entrants = [Entrant(player, player) for player in players]
        self.history = []
        self.races = 0

    @property
    def outlook(self):
        outlook = FORMATS[self.settings.format].assess(self.settings, self.entrants, self.history)
        return as_shown(outlook, self.history, begun=self.begun)

    def add(self, *entries):
        self.history += entries

    def race(self, *results):
        self.races += 1
        results = placed(results, "time")
        self.add(Played(self.races, results, match_ranks(results, [0] * len(results))))

    def finish_in_order(self, players):
        self.race(*(finisher(player, ms) for ms, player in enumerate(players, start=1)))

    def column(self, field):
        """Return one field of the standings by player, best first."""
        return {line.id: getattr(line, field) for line in self.outlook.standings}
