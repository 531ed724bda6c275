"""The deals of a race: one, or in a rush one after another."""

from dataclasses import dataclass, field

from spider_protocol.errors import Code
from spider_protocol.limits import MAX_DEALS, MAX_MARKS
from spider_protocol.models import Settings, Stocks
from spider_race.engine import Card, Game, Position, shuffle
from spider_race.words import Refusal


@dataclass(slots=True)
class Deals:
    settings: Settings
    cards: tuple[Card, ...]
    seed: str | None
    _openings: dict[int, Position] = field(default_factory=dict, compare=False)
    """By number, from 1. All racers share them."""

    def first(self) -> Game:
        return Game(self._opening(1), self.settings.undo, rush=self.settings.rush)

    def restart(self, game: Game, left: int) -> Game:
        """Return a game after `restart`, given how many deals it has ``left`` behind."""
        return game.restart(self._opening(left + 1))

    def next(self, game: Game, left: int) -> Game:
        if not game.rush:
            raise Refusal(Code.NOT_NOW, "not_a_rush")
        if left + 1 >= MAX_DEALS:
            raise Refusal(Code.NOT_NOW, "last_deal", most=MAX_DEALS)
        return game.move_on(self._opening(left + 2))

    def _opening(self, number: int) -> Position:
        if number not in self._openings:
            rules = self.settings
            cards = shuffle(f"{self.seed}#{number}", rules.suits) if number > 1 else self.cards
            self._openings[number] = Position.opening(cards, rules.layout)
        return self._openings[number]


def stocks_after(stocks: Stocks, game: Game, ms: int) -> Stocks:
    """Add a game's stock to a ghost's, if it has changed. Of too many, the briefest goes."""
    left = len(game.position.stock)
    if stocks and stocks[-1][1] == left:
        return stocks
    stocks += ((ms, left),)
    if len(stocks) <= MAX_MARKS:
        return stocks
    briefest = min(range(1, MAX_MARKS), key=lambda n: stocks[n + 1][0] - stocks[n][0])
    return stocks[:briefest] + stocks[briefest + 1 :]
