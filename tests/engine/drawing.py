"""Games drawn as text."""

from spider_race.engine import Game, Pile, Position


def game_from(text, stock="", undo="free"):
    """Read columns such as ``"(2S 9H) 8S 7S | TD | -"``: face-down cards are in brackets.

    Columns that are left out hold a lone king, which takes only a queen.
    """
    piles = []
    for column in text.split("|"):
        down, _, up = column.strip().lstrip("(").rpartition(")")
        piles.append(Pile(tuple(down.split()), tuple(up.replace("-", "").split())))
    piles += [Pile((), ("KC",))] * (10 - len(piles))
    return Game(Position.of(piles, stock.split()), undo)


def drawn(game, column):
    pile = game.position.piles[column]
    down = f"({' '.join(pile.down)}) " if pile.down else ""
    return down + " ".join(pile.up) or "-"
