"""A tournament played on paper: no room, no cards, only results."""

from spider_protocol.models import Best, Result, Settings
from spider_race import facts
from spider_race.formats import FORMATS
from spider_race.formats.rounds import SCORING
from spider_race.formats.scorebook import Scorebook
from spider_race.races.matches import match_ranks
from spider_race.races.places import placed

OPENING = Best(0, 44, 0)


def result(player, state="playing", best=OPENING, done_ms=None):
    return Result(player, player, 0, state, best.runs, 0, 500, best, done_ms)


def finisher(player, ms, runs=8):
    return result(player, "finished", Best(runs, 0, ms), ms)


def withdrew(player, disqualified=False, between_rounds=False, forfeits=False):
    return facts.Withdrawn(player, disqualified, between_rounds, forfeits)


def adjusted(player, points, between_rounds=False):
    return facts.PointsAdjusted(player, points, between_rounds)


class Evening:
    def __init__(self, players, *, begun=True, **settings):
        rules, names = Settings(**settings), {player: player for player in players}
        self.book = Scorebook(FORMATS[rules.format], rules, names, begun)
        self.races = 0

    @property
    def outlook(self):
        return self.book.outlook

    def add(self, *happened):
        for event in happened:
            self.book = self.book.after(event)

    def award(self, *players):
        for player in players:
            if player in self.outlook.awardable:
                self.add(facts.MatchAwarded(player, self.outlook.rival_of(player)))

    def void(self):
        self.add(facts.Voided(self.book.latest))

    def race(self, *results, scoring=SCORING):
        self.races += 1
        results = placed(results, "time")
        ranks = match_ranks(results, [0] * len(results))
        self.add(facts.RaceClosed(self.races, (), results, ranks, scoring=scoring))

    def finish_in_order(self, players):
        self.race(*(finisher(player, ms) for ms, player in enumerate(players, start=1)))

    def column(self, field):
        """Return one field of the standings by player, best first."""
        return {line.id: getattr(line, field) for line in self.outlook.standings}
