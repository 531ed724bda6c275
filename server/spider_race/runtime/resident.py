"""A bot that the server plays. It is a peer like any other, and knows only what it is sent."""

import asyncio
from random import Random

from msgspec.structs import replace

from spider_protocol import notices, requests
from spider_protocol.codec import decode_notice, encode
from spider_protocol.models import Board, Level
from spider_race.bots import CannotThink, Mind, Thinker, pause
from spider_race.runtime.peer import Line


class Resident:
    def __init__(self, level: Level, thinker: Thinker, chance: Random) -> None:
        self._level, self._thinker = level, thinker
        self._chance = Random(chance.getrandbits(64))
        self._frames: list[bytes] = []
        self._news = asyncio.Event()
        self._closed = False
        self._id = ""
        self._race = 0
        self._board: Board | None = None
        """None unless the bot is playing."""
        self._answered = True

    def queue(self, frame: bytes) -> None:
        self._frames.append(frame)

    def flush(self) -> None:
        self._news.set()

    def close(self, code: int) -> None:
        self._closed = True
        self._news.set()

    async def play(self, line: Line) -> None:
        """Play every race until closed."""
        mind, minded_race = Mind(self._level), 0
        while board := await self._next_turn():
            race = self._race
            if race != minded_race:
                mind, minded_race = Mind(self._level, self._chance.getrandbits(32)), race
            try:
                advice, mind = await self._thinker.think(mind, board)
            except CannotThink:
                await asyncio.sleep(1)
                continue
            request: requests.Request = requests.Resign(race)
            if advice:
                await asyncio.sleep(pause(self._level, advice, self._chance))
                seq = board.moves + 1
                request = (
                    requests.Move(seq, *advice.move, race)
                    if advice.move
                    else requests.Deal(seq, race)
                )
            self._read()
            if self._board is board:
                self._answered = False
                line.receive(encode(request))

    async def _next_turn(self) -> Board | None:
        while not self._closed:
            self._read()
            if self._board and self._answered:
                return self._board
            await self._news.wait()
            self._news.clear()
        return None

    def _read(self) -> None:
        frames, self._frames = self._frames, []
        for frame in frames:
            match decode_notice(frame):
                case notices.Welcome(
                    you=you, race=race, board=board, ended=ended, progress=players
                ):
                    self._id, self._race, self._board = you, race, None if ended else board
                    self._check_state(notices.Progress(players))
                case notices.RaceStarted(race=race, board=board):
                    self._race, self._board, self._answered = race, board, True
                case notices.Ack(board=changes) if self._board:
                    columns = {c.index: c for c in (*self._board.columns, *changes.columns)}
                    self._board = replace(changes, columns=tuple(columns.values()))
                    self._answered = True
                case notices.Progress() as progress:
                    self._check_state(progress)
                case notices.RaceEnded():
                    self._board = None

    def _check_state(self, progress: notices.Progress) -> None:
        if any(p.id == self._id and p.state not in ("playing", "away") for p in progress.players):
            self._board = None
