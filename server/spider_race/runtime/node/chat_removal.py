"""A host's removal of a line of chat. The room stays up, and forgets it once the store has."""

import asyncio
import logging
from contextlib import suppress

from spider_protocol.errors import Close, Code
from spider_protocol.requests import RemoveChat
from spider_race import facts
from spider_race.allowance import Allowance
from spider_race.facts import chunks
from spider_race.history import archive
from spider_race.rooms.redaction import Redaction
from spider_race.runtime.node.refusals import Unavailable
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.live import LiveRoom
from spider_race.runtime.tasks import Tasks
from spider_race.store import Store, StoreError
from spider_race.words import Refusal

log = logging.getLogger(__name__)

RATE, BURST = 0.1, 10
"""Lines that a room's hosts may remove: so many a second, and so many at once."""


class ChatRemoval:
    def __init__(self, store: Store, tasks: Tasks, pause: archive.Pause) -> None:
        self._store, self._tasks, self._pause = store, tasks, pause
        self._allowances: dict[str, Allowance] = {}
        self._removing = asyncio.Lock()
        """Two lines can share a chunk, and the second edit would put the first line back."""

    def ask(self, live: LiveRoom, host: Connection, request: RemoveChat, now: int) -> None:
        host.guest.require_host()
        self._allowances = {code: a for code, a in self._allowances.items() if not a.is_full(now)}
        if not self._allowances.setdefault(live.code, Allowance(RATE, BURST)).take(now):
            raise Refusal(Code.RATE_LIMITED, "removing_too_fast")
        self._tasks.spawn(self._answer(live, host, request))

    async def _answer(self, live: LiveRoom, host: Connection, request: RemoveChat) -> None:
        try:
            async with self._removing:
                await self._delete(live, await self._find(live.code, request))
        except Refusal as refusal:
            live.refuse(host, request, refusal)
        except (StoreError, chunks.UnreadableFacts):
            live.refuse(host, request, Unavailable())
        else:
            live.confirm(host, request)

    async def _find(self, code: str, request: RemoveChat) -> list[facts.Said]:
        """Look in the store, since the room remembers only its latest lines."""
        stored = await self._store.read(code, facts.CHAT_STREAM)
        lines = [
            said
            async for chunk in archive.in_slices(stored, self._pause)
            for said in chunks.decode([chunk])
            if isinstance(said, facts.Said)
            and (said.at, said.sender, said.text) == (request.at, request.sender, request.text)
        ]
        if not lines:
            raise Refusal(Code.NOT_FOUND, "no_such_chat_line")
        return lines

    async def _delete(self, live: LiveRoom, lines: list[facts.Said]) -> None:
        with suppress(StoreError):
            if await self._store.rewrite(live.lease, Redaction(lines=lines).of_chunk, races=False):
                log.info("chat line removed", extra={"room": live.code})
                for said in lines:
                    live.unsay(said)
                return
        live.services.drop(live, Close.TRY_LATER)  # Only the store can say whether the line went.
