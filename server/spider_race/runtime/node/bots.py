"""The bots that the server plays, and hints, which are the hard bot's judgement."""

import asyncio
from contextlib import suppress
from functools import partial
from random import Random
from typing import Literal, cast
from weakref import WeakKeyDictionary, WeakSet

from spider_protocol import notices, requests
from spider_protocol.errors import Code
from spider_protocol.limits import MAX_DEALS
from spider_protocol.models import Level
from spider_race import facts, metrics
from spider_race.bots import Advice, BotProcess, CannotThink, Memory, pause, play_race
from spider_race.bots.matching import STRANGER, Par, Past, par_for
from spider_race.bots.pacing import SECONDS
from spider_race.bots.seat import BotSeat, SeatLost
from spider_race.engine import Game, board_of
from spider_race.history.recent import recent_results
from spider_race.races import playing
from spider_race.races.deals import stocks_after
from spider_race.races.places import best_after, opening_best
from spider_race.rooms.access.admission import readmit
from spider_race.rooms.access.presence import Proof
from spider_race.rooms.room import Room
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.inbox import Inbox
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.tasks import Tasks
from spider_race.store import StoreError
from spider_race.store.sql import Sql
from spider_race.words import Refusal

_READ_WITHIN = 5
"""Seconds for which a bot waits for its rival's results. Nobody else waits at all."""


class Bots:
    def __init__(self, most: int, db: Sql) -> None:
        self._most, self._playing, self._db = most, 0, db
        self._waiting: WeakSet[LiveRoom] = WeakSet()
        """Rooms that were loaded with more bots than the cap had places for."""
        self._process, self._tasks = BotProcess(), Tasks()
        self._advised: WeakKeyDictionary[Connection, Memory] = WeakKeyDictionary()
        """The plan behind each racer's last hint, which the next one carries on."""
        self._asking: set[Connection] = set()

    def require_place(self) -> None:
        if self._playing >= self._most:
            raise Refusal(Code.ROOM_FULL, "bots_busy")

    def seat(self, live: LiveRoom) -> None:
        """Connect the room's bots that are not connected. Those over the cap wait their turn."""
        for seat in list(live.room.seats):
            if live.closed or not seat.ours or seat.id in live.audience.seated:
                continue
            if self._playing >= self._most:
                self._waiting.add(live)
                return
            bot = BotSeat(partial(live.services.turns.take, "bots"))
            if connection := live.enter(bot, readmit(live.room, seat, Proof()), past=False):
                bot.to_room = Inbox(live, connection, rate=0).receive
                self._count(+1)
                chance = Random(live.services.chance.getrandbits(64))
                task = self._tasks.spawn(self._play(live.room, bot, cast(Level, seat.bot), chance))
                task.add_done_callback(partial(self._make_way, bot))

    def hint(self, live: LiveRoom, connection: Connection, request: requests.AskHint) -> None:
        track = live.room.track
        board = board_of(playing.racer_for_hint(track, connection.guest.id, request.race).game)
        if connection in self._asking:
            raise Refusal(Code.RATE_LIMITED, "hint_on_its_way")
        self._asking.add(connection)
        give = partial(_give_hint, live, connection, track.number, board.moves)

        async def advise() -> None:
            memory = self._advised.get(connection, Memory("hard"))
            try:
                advice, memory = await self._process.think(memory, board, urgent=True)
            except CannotThink:
                live.refuse(connection, request, Refusal(Code.UNAVAILABLE, "no_hint"))
            else:
                self._advised[connection] = memory
                live.serve(connection, request, partial(give, advice))
            finally:
                self._asking.discard(connection)

        self._tasks.spawn(advise())

    async def ghost(self, level: Level, opening: Game, chance: Random) -> facts.PastRacer:
        """Play a deal through at once, blind as ever, timed as if at the level's pace.

        The same ``chance`` gives the same ghost. May raise `CannotThink`.
        """
        game, memory = opening, Memory(level, seed=chance.getrandbits(32))
        best, stocks, ms = opening_best(game), stocks_after((), game, 0), 0
        marks: list[tuple[int, int, int]] = []
        while True:
            advice, memory = await self._process.think(memory, board_of(game))
            if advice is None:
                name = f"{level.title()} bot"
                return facts.PastRacer(name, tuple(marks), game.score, level, stocks)
            ms += round(1000 * pause(SECONDS[level], advice, chance))
            game = game.move(*advice.move) if advice.move else game.deal()
            stocks = stocks_after(stocks, game, ms)
            if (reached := best_after(best, game, ms)) is not best:
                best = reached
                marks.append((ms, best.runs, best.down))

    async def close(self) -> None:
        self._waiting.clear()
        await self._tasks.close()
        await self._process.close()

    async def _play(self, room: Room, bot: BotSeat, level: Level, chance: Random) -> None:
        par = STRANGER if level == "match" else Par(SECONDS[level])
        with suppress(SeatLost):
            while True:
                await bot.until(lambda: bot.playing or bot.may_begin)
                if level == "match":
                    with suppress(StoreError, TimeoutError):
                        par = await asyncio.wait_for(self._match(room, bot), _READ_WITHIN)
                try:
                    await play_race(bot, self._process, level, par, chance)
                except CannotThink:
                    await asyncio.sleep(1)

    async def _match(self, room: Room, bot: BotSeat) -> Par:
        """Match the first to have arrived, with people before programs and racers before others."""
        rules, seats = bot.room.settings, [seat for seat in room.seats if not seat.ours]
        if not seats:
            return STRANGER
        rival = min(seats, key=lambda seat: (seat.id not in bot.progress, bool(seat.bot)))
        rows = await recent_results(self._db, rival.id, rival.owner, rules.suits)
        return par_for([Past(*row) for row in rows], rules)

    def _make_way(self, bot: BotSeat, _: asyncio.Task[None]) -> None:
        """Give the place of a bot that has stopped to one that waits."""
        del bot.to_room  # It refers back to the bot, and would keep the room until a collection.
        self._count(-1)
        while self._waiting and self._playing < self._most:
            self.seat(self._waiting.pop())

    def _count(self, change: int) -> None:
        self._playing += change
        metrics.BOTS.set(self._playing)


def _give_hint(
    live: LiveRoom, asker: Connection, race: int, seq: int, advice: Advice | None, now: int
) -> None:
    """Go by the room as it is now that the thinking is done."""
    racer = playing.racer_for_hint(live.room.track, asker.guest.id, race)
    if advice is None:
        has_next = racer.game.rush and len(racer.moved_on) + 1 < MAX_DEALS
        hint = notices.Hint(seq, "next" if has_next else "none", "nothing useful is left")
    else:
        verb: Literal["move", "deal"] = "move" if advice.move else "deal"
        hint = notices.Hint(seq, verb, advice.reason, *advice.move or ())
    live.answer(asker, hint)
    if advice and racer.hinted_at != seq:
        live.record([facts.Hinted(racer.lane, seq)], now)
