"""Protocol 1, in which four messages carry wholes. Nothing here runs unless a client speaks it."""

from collections.abc import Iterable

from spider_protocol import notices, requests
from spider_protocol.models import PlayerProgress
from spider_protocol.tournament import TournamentState
from spider_race.engine import Game, board_of


def wants_past(join: requests.Join) -> bool:
    """Its ``welcome`` has the whole tournament."""
    return join.protocol == 1


def ack(game: Game, before: Game) -> notices.Ack:
    return notices.Ack(game.moves, board_of(game, since=before))


def progress(changed: Iterable[PlayerProgress]) -> notices.Progress:
    return notices.Progress(tuple(changed))


def tournament(state: TournamentState | None) -> notices.TournamentChanged:
    return notices.TournamentChanged(state)
