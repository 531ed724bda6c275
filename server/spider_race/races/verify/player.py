"""Playing one player's actions again, and holding their result to the outcome."""

from typing import Any

from spider_protocol.errors import Refused
from spider_protocol.limits import MAX_ACTIONS
from spider_protocol.models import Best, MovedOn
from spider_protocol.record import Record, RecordedPlayer
from spider_race.engine import Game
from spider_race.races.deals import Deals
from spider_race.races.places import best_after, finishes, opening_best
from spider_race.races.verify.fault import Fault, quoted, shown

_UNFINISHED = ("playing", "away", "resigned", "removed", "no_show")


def check_player(player: RecordedPlayer, record: Record, deals: Deals) -> None:
    """Raise `Fault` unless the actions are legal and lead to the result that is recorded."""
    name = quoted(player.name)
    game, best, moved_on = _play(player, deals)
    if record.format == 1 or player.state != "removed":
        _check_state(player, game, record)
    for what, claimed, actual in (
        ("a move count of", player.moves, game.moves),
        ("a run count of", player.runs, game.runs),
        ("a score of", player.score, game.score),
        ("a best position of", _describe(player.best), _describe(best)),
    ):
        if claimed != actual:
            raise Fault(f"The record gives {name} {what} {claimed}, but the actions give {actual}.")
    if player.moved_on not in ((), moved_on):
        raise Fault(f"The record has {name} move on otherwise than the actions do.")
    last = player.actions[-1][0] if player.actions else 0
    latest = last if player.state in ("finished", "stuck") else record.ended.ms
    if player.done_ms is not None and not last <= player.done_ms <= latest:
        raise Fault(
            f"The record has {name} done at {player.done_ms} ms, which does not fit "
            f"their last action at {last} ms and the end at {record.ended.ms} ms."
        )


def _play(player: RecordedPlayer, deals: Deals) -> tuple[Game, Best, MovedOn]:
    name = quoted(player.name)
    if len(player.actions) > MAX_ACTIONS:
        raise Fault(f"The record gives {name} more than the {MAX_ACTIONS} actions a race allows.")
    game = deals.first()
    moved_on: MovedOn = ()
    best, clock = opening_best(game), 0
    for number, action in enumerate(player.actions, start=1):
        try:
            if finishes(game.runs, deals.settings):
                raise Fault("comes after they had finished")
            kept, game = game.kept, _after(game, action, deals, len(moved_on))
            if action[0] < clock:
                raise Fault(f"goes back in time, from {clock} ms to {action[0]} ms")
        except Fault as fault:
            raise Fault(f"Action {number} of {name} {fault}.") from None
        clock = action[0]
        best = best_after(best, game, clock)
        if action[1] == "next":
            moved_on += ((clock, game.kept - kept),)
    return game, best, moved_on


def _after(game: Game, action: tuple[Any, ...], deals: Deals, left: int) -> Game:
    try:
        match action:
            case _ if any(isinstance(part, bool) for part in action):
                pass  # Python would take these for integers.
            case (int(), "move", int(source), int(count), int(target)):
                return game.move(source, count, target)
            case (int(), "deal"):
                return game.deal()
            case (int(), "undo"):
                return game.undo()
            case (int(), "restart"):
                return deals.restart(game, left)
            case (int(), "next"):
                return deals.next(game, left)
    except Refused as refusal:
        if game.is_dead_end():
            raise Fault("comes after they were stuck") from None
        reason = refusal.message[0].lower() + refusal.message[1:].rstrip(".")
        raise Fault(f"is not allowed: {reason}") from None
    raise Fault(f"is not a time followed by an action: {shown(action)}")


def _check_state(player: RecordedPlayer, game: Game, record: Record) -> None:
    target_runs = record.settings.target_runs
    claim = f"The record gives {quoted(player.name)} the state {quoted(player.state)}"
    if finishes(game.runs, record.settings):
        if player.state != "finished":
            raise Fault(f"{claim}, but the actions finish the race.")
    elif player.state in ("finished", "stuck") and game.rush:
        raise Fault(f"{claim}, which no rush ends in.")
    elif player.state == "finished":
        raise Fault(f"{claim}, but the actions complete {game.runs} of {target_runs} runs.")
    elif game.is_dead_end():
        if player.state != "stuck":
            raise Fault(f"{claim}, but the actions leave them stuck.")
    elif player.state == "stuck":
        raise Fault(f"{claim}, but a move, a deal or an undo was left.")
    elif player.state == "no_show" and player.actions:
        raise Fault(f"{claim}, but lists actions of theirs.")
    elif player.state == "timed_out" and record.format > 1:
        if player.done_ms != 1000 * record.settings.time_limit:
            raise Fault(f"{claim}, but has them done before the time limit.")
    elif player.state not in _UNFINISHED:
        raise Fault(f"{claim}, which no race ends in.")


def _describe(best: Best) -> str:
    return f"(runs {best.runs}, face down {best.down}, at {best.ms} ms)"
