"""A bot that plays over the public protocol, as a person's browser would."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random

from spider_protocol import Client, Closed, Code, Refused, requests
from spider_protocol.models import Level
from spider_race.bots.mind import Mind
from spider_race.bots.pacing import pause
from spider_race.bots.thinker import Thinker

_ANSWER_WAIT = 2.0
"""Seconds to wait for a request to take effect. The client resends only actions."""


class Guest:
    """Plays one seat. The client under it sees to reconnecting."""

    def __init__(
        self,
        client: Client,
        thinker: Thinker,
        level: Level,
        pace: float | None,
        report: Callable[[str], None],
    ) -> None:
        self._client = client
        self._thinker = thinker
        self._level: Level = level
        self._pace = pace
        self._report = report
        self._rng = Random()
        self._name = client.members[client.you].name

    async def play(self) -> Closed:
        """Play every race until the seat is lost, and return why it was."""
        client = self._client
        self._report(f"{self._name} joined room {client.room.code}.")
        try:
            while True:
                await client.until(lambda: client.playing or self._unready())
                if client.playing:
                    await self._race(client.room.race)
                else:
                    await client.send(requests.Ready(True))
                    await self._wait(_ANSWER_WAIT, lambda: not self._unready())
        except Closed as reason:
            return reason

    async def leave(self) -> None:
        """Give up the seat if the server can be reached: nobody could take it back later."""
        with suppress(Closed, TimeoutError):
            async with asyncio.timeout(_ANSWER_WAIT):
                await self._client.send(requests.Leave())
                await self._client.until(lambda: not self._client.online)

    def _unready(self) -> bool:
        client = self._client
        me = client.members.get(client.you)
        return me is not None and not me.ready and client.room.phase in ("lobby", "results")

    async def _race(self, race: int) -> None:
        client = self._client
        mind = Mind(self._level, seed=self._rng.getrandbits(32))

        def over() -> bool:
            return not client.playing or client.room.race != race

        while not over():
            assert client.board is not None
            advice, mind = await self._thinker.think(mind, client.board)
            if advice:
                seconds = pause(self._level, advice, self._rng)
                await self._wait(seconds if self._pace is None else self._pace, over)
            if over():
                break
            try:
                if advice is None:
                    await client.resign()
                else:
                    await (client.move(*advice.move) if advice.move else client.deal())
            except Refused as refused:
                # Those two only say that the race ended first. Any other would come again.
                if refused.code not in (Code.NOT_RACING, Code.WRONG_RACE):
                    self._report(f"{self._name} resigns: {refused}")
                    await client.resign()
                await self._wait(_ANSWER_WAIT, over)
        if client.room.race == race and (board := client.board):
            self._report(
                f"{self._name} is done with race {race}: "
                f"{board.runs} of {client.room.settings.target_runs} runs, score {board.score}."
            )

    async def _wait(self, seconds: float, condition: Callable[[], bool]) -> None:
        """Wait for so long, or less if the condition comes true."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._client.until(condition)
