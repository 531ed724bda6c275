"""A bot's race, whether the server plays it or ``spider-race bot`` does over a socket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from spider_protocol import requests
from spider_protocol.errors import Code, Refused
from spider_protocol.models import Board, Level, Settings
from spider_race.bots.matching import Par, standing
from spider_race.bots.memory import Memory
from spider_race.bots.pacing import pause
from spider_race.bots.process import BotProcess
from spider_race.bots.seat import BotSeat

if TYPE_CHECKING:
    from spider_protocol import Client

Seat: TypeAlias = "BotSeat | Client"

ANSWER_WAIT = 2.0
"""Seconds to wait for a request to take effect. A client resends only actions."""
TOO_SOON = 100
"""Actions within which a bot that has no run tries again, or looks harder, rather than resign."""


async def play_race(
    seat: Seat,
    process: BotProcess,
    level: Level,
    par: Par,
    chance: Random,
    pace: float | None = None,
) -> Refused | None:
    """Play until out of the running race. Return the refusal that stopped the bot, if any."""
    race, rules = seat.room.race, seat.room.settings

    def is_over() -> bool:
        return not seat.playing or seat.room.race != race

    async def give_up() -> None:
        await seat.until(lambda: is_over() or not _has_a_match_to_lose(seat))
        if not is_over():
            await seat.resign()

    if seat.may_begin:
        await seat.send(requests.Begin(race))
        await wait(seat, rules.countdown + ANSWER_WAIT, lambda: not is_over())
    memory = Memory(level, seed=chance.getrandbits(32))
    while not is_over() and seat.board:
        advice, memory = await process.think(memory, seat.board)
        if not (advice or rules.rush or rules.undo == "free") and _is_too_soon(seat.board):
            advice, memory = await process.think(replace(memory, level="hard"), seat.board)
            memory = replace(memory, level=level)
        await wait(seat, pause(par.seconds, advice, chance) if pace is None else pace, is_over)
        if is_over():
            break
        try:
            if _has_done_enough(seat, par):
                await seat.resign()
            elif advice:
                await (seat.move(*advice.move) if advice.move else seat.deal())
            elif rules.rush or tries_again(seat.board, rules):
                await (seat.next() if rules.rush else seat.restart())
                memory = Memory(level, seed=chance.getrandbits(32))
            else:
                await give_up()
        except Refused as refused:
            # These two codes only mean that the race ended first. Any other refusal would recur.
            if refused.code not in (Code.NOT_RACING, Code.WRONG_RACE):
                await give_up()
                return refused
            await wait(seat, ANSWER_WAIT, is_over)
    return None


def tries_again(board: Board, rules: Settings) -> bool:
    """Tell whether a bot at a dead end restarts. `benchmarks.leaving` measures it."""
    return rules.undo == "free" and _is_too_soon(board)


def _is_too_soon(board: Board) -> bool:
    return not board.runs and board.moves < TOO_SOON


def _has_a_match_to_lose(seat: Seat) -> bool:
    """Tell whether resigning would concede to an opponent who has not passed the bot."""
    standings = seat.tournament.standings if seat.tournament else ()
    opponent = next((line.opponent for line in standings if line.id == seat.you), None)
    if opponent not in seat.progress or not seat.board:
        return False
    mine = seat.progress[seat.you]
    # Counters come later than acks, so the bot's own may not yet hold its last actions.
    return mine.moves < seat.board.moves or mine.rank <= seat.progress[opponent].rank


def _has_done_enough(seat: Seat, par: Par) -> bool:
    """Tell whether the bot is up to par with no rival left. It asks nothing of their games."""
    best, rules = seat.progress[seat.you].best, seat.room.settings
    # Otherwise a rival may be yet to come, or resigning may concede a match.
    if rules.rush or rules.clock == "own" or rules.format != "race":
        return False
    if par.enough is None or standing(best.runs, best.down) < par.enough:
        return False
    matching = {member.id for member in seat.members.values() if member.bot == "match"}
    rivals = (racer for racer in seat.progress.values() if racer.id not in matching)
    return not any(rival.state in ("playing", "away") for rival in rivals)


async def wait(seat: Seat, seconds: float, condition: Callable[[], object]) -> None:
    """Wait for so long, or less if the condition comes true. A pause does not count."""
    clock = asyncio.get_running_loop().time
    with suppress(TimeoutError):
        while True:
            async with asyncio.timeout_at(due := clock() + seconds):
                await seat.until(lambda: condition() or seat.room.paused_ms is not None)
            if condition():
                return
            seconds = due - clock()
            await seat.until(lambda: condition() or seat.room.paused_ms is None)
