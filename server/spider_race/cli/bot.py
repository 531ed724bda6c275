"""``spider-race bot``."""

import asyncio
import math
import signal
from contextlib import AsyncExitStack, suppress
from random import Random

import click

from spider_protocol import Client, Closed, Refused, join, requests
from spider_protocol.limits import MAX_PLAYERS
from spider_protocol.models import Level
from spider_race.bots import BotProcess, CannotThink
from spider_race.bots.matching import Par
from spider_race.bots.pacing import SECONDS
from spider_race.bots.playing import ANSWER_WAIT, play_race, wait
from spider_race.cli import reporting


@click.command()
@click.argument("room_url")
@click.option(
    "--level",
    type=click.Choice(list(SECONDS)),
    default="medium",
    show_default=True,
    help="How well and how fast the bots play.",
)
@click.option(
    "--count",
    type=click.IntRange(1, MAX_PLAYERS),
    default=1,
    show_default=True,
    metavar="N",
    help="How many bots to seat.",
)
@click.option(
    "--pace",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="A fixed wait before each action, in place of the level's human pace.",
)
def bot(room_url: str, level: Level, count: int, pace: float | None) -> None:
    """Seat bots in a room, on any server, to play every race until stopped with Ctrl-C."""
    if pace is not None and not math.isfinite(pace):
        raise click.BadParameter("it must be a number of seconds.", param_hint="'--pace'")
    url, _, secret = room_url.partition("#")
    # With a token a bot would play, unlabelled, in a person's seat. It has no use for a key.
    if "token=" in secret:
        raise click.ClickException("That is a personal link. Give it without the part from # on.")
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run(url, level, count, pace))


async def _run(url: str, level: Level, count: int, pace: float | None) -> None:
    _cancel_on_signal()
    async with AsyncExitStack() as cleanup:
        process = BotProcess()
        cleanup.push_async_callback(process.close)
        clients: list[Client] = []
        seats = await cleanup.enter_async_context(AsyncExitStack())
        cleanup.push_async_callback(lambda: asyncio.gather(*map(_leave, clients)))
        for _ in range(count):
            try:
                with reporting(Refused, ValueError):
                    joining = join(url, f"{level.capitalize()} bot", bot=level)
                    clients.append(await seats.enter_async_context(joining))
            except OSError as error:
                cause = str(error) or "it did not answer."
                raise click.ClickException(f"Cannot reach the server: {cause}") from None
        try:
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(_play(c, process, level, pace)) for c in clients]
        except* CannotThink as errors:
            raise click.ClickException(str(errors.exceptions[0])) from None
        raise click.ClickException(str(playing[-1].result()))


async def _play(client: Client, process: BotProcess, level: Level, pace: float | None) -> Closed:
    """Play every race until the seat is lost, and return why it was."""
    name, par, chance = client.members[client.you].name, Par(SECONDS[level]), Random()
    click.echo(f"{name} joined room {client.room.code}.")

    def is_unready() -> bool:
        me = client.members.get(client.you)
        return me is not None and not me.ready and client.room.phase in ("lobby", "results")

    try:
        while True:
            await client.until(lambda: client.playing or client.may_begin or is_unready())
            if not (client.playing or client.may_begin):
                await client.send(requests.Ready(True))
                await wait(client, ANSWER_WAIT, lambda: not is_unready())
                continue
            race = client.room.race
            if refused := await play_race(client, process, level, par, chance, pace):
                click.echo(f"{name} resigns: {refused}")
            if client.room.race == race and (board := client.board):
                runs = board.runs + sum(kept for _, kept in client.progress[client.you].moved_on)
                click.echo(f"{name} is done with race {race}. Runs: {runs}, moves: {board.moves}.")
    except Closed as reason:
        return reason


async def _leave(client: Client) -> None:
    """Give up the seat if the server can be reached: nobody could take it back later."""
    with suppress(Closed, TimeoutError):
        async with asyncio.timeout(ANSWER_WAIT):
            await client.send(requests.Leave())
            await client.until(lambda: not client.online)


def _cancel_on_signal() -> None:
    """Have the bots give up their seats on Ctrl-C, ``kill`` and ``docker stop`` alike."""
    task = asyncio.current_task()
    assert task is not None
    # Windows has no such handlers.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
