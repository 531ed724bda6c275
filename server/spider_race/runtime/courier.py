"""Handing frames to peers: players at once, spectators a slice at a time."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable

from spider_protocol.errors import Close
from spider_race.runtime.outbox import Delivery, Pace, Recipient

SLICE = 32


class Courier:
    """A write costs far more than anything else a move does, so each peer gets one a commit."""

    def __init__(self) -> None:
        self._gallery: OrderedDict[Recipient, None] = OrderedDict()
        self._waiting = asyncio.Event()

    def deliver(self, deliveries: Iterable[Delivery]) -> None:
        players: dict[Recipient, None] = {}
        gallery = self._gallery
        for recipients, frame, how in deliveries:
            for recipient in recipients:
                if frame:
                    recipient.peer.queue(frame)
                if how is Pace.NOW or (how is Pace.BEAT and recipient.holding):
                    (players if recipient.guest.seated else gallery)[recipient] = None
                elif isinstance(how, Close):
                    recipient.peer.close(how)
                elif frame:
                    recipient.holding = True
        for recipient in players:
            recipient.holding = False
            recipient.peer.flush()
        if gallery:
            self._waiting.set()

    def abandon(self, deliveries: Iterable[Delivery], code: Close) -> None:
        """Send none of these, but do close the peers that the room has already let go."""
        for recipients, _, how in deliveries:
            if isinstance(how, Close):
                for recipient in recipients:
                    # A replaced tab that reconnected would take the seat back. But a removal or
                    # a leaving that was never stored must not make anyone forget their token.
                    recipient.peer.close(code if how in (Close.REMOVED, Close.NORMAL) else how)

    async def run(self) -> None:
        """Write to the spectators, leaving the loop free for players between slices."""
        while True:
            await self._waiting.wait()
            while self._gallery:
                for _ in range(min(SLICE, len(self._gallery))):
                    recipient, _ = self._gallery.popitem(last=False)
                    recipient.holding = False
                    recipient.peer.flush()
                await asyncio.sleep(0)
            self._waiting.clear()
