"""The server's own players and advisers: bots and hints, and the process that they think in."""

from collections.abc import Callable
from weakref import WeakSet

from spider_protocol import requests
from spider_protocol.errors import Code
from spider_race import metrics
from spider_race.bots import Thinker
from spider_race.rooms.admission import readmit
from spider_race.runtime.connection import Connection
from spider_race.runtime.hints import Hints
from spider_race.runtime.live import LiveRoom
from spider_race.runtime.outbox import Recipient
from spider_race.runtime.resident import Resident
from spider_race.runtime.tasks import Tasks
from spider_race.words import Refusal


class Staff:
    """The `Services` of every connection."""

    def __init__(self, max_bots: int, failed: Callable[[LiveRoom], None]) -> None:
        self._max_bots, self._failed = max_bots, failed
        self._bots = 0
        self._waiting: WeakSet[LiveRoom] = WeakSet()
        """Rooms that were loaded with more bots than the cap had places for."""
        self._thinker, self._tasks = Thinker(), Tasks()
        self._hints = Hints(self._thinker, self._tasks)

    def hint(self, live: LiveRoom, recipient: Recipient, request: requests.AskHint) -> None:
        self._hints.ask(live, recipient, request)

    def add_bot(self, live: LiveRoom, host: Recipient, request: requests.AddBot, now: int) -> None:
        host.guest.require_host()
        if self._bots >= self._max_bots:
            raise Refusal(Code.ROOM_FULL, "bots_busy")
        live.ask(host, request, now)
        self.seat_bots(live)

    def failed(self, live: LiveRoom) -> None:
        self._failed(live)

    def seat_bots(self, live: LiveRoom) -> None:
        """Connect the room's bots that are not connected. Those over the cap wait their turn."""
        for seat in list(live.room.seats):
            if not (seat.ours and seat.bot) or seat.id in live.audience.seated:
                continue
            if self._bots >= self._max_bots:
                self._waiting.add(live)
                return
            bot = Resident(seat.bot, self._thinker, live.chance)
            guest, token, happened = readmit(live.room, seat, token="", host=False)
            recipient = Recipient(guest, bot)
            live.enter(recipient, token, happened)
            self._count(+1)
            task = self._tasks.spawn(bot.play(Connection(live, recipient, self, rate=0)))
            task.add_done_callback(lambda _: self._make_way())

    async def close(self) -> None:
        self._waiting.clear()
        await self._tasks.close()
        await self._thinker.close()

    def _make_way(self) -> None:
        """Give the place of a bot that has stopped to one that waits."""
        self._count(-1)
        while self._waiting and self._bots < self._max_bots:
            live = self._waiting.pop()
            if not live.closed:
                self.seat_bots(live)

    def _count(self, change: int) -> None:
        self._bots += change
        metrics.BOTS.set(self._bots)
