"""Making one request in a room for a player who is not there, on whichever node the room is."""

import asyncio

from msgspec.structs import replace

from spider_protocol.codec import decode_notice, encode
from spider_protocol.errors import Refused
from spider_protocol.limits import VERSION
from spider_protocol.notices import Done, Error
from spider_protocol.requests import Join, Request
from spider_race.web.sockets import Door


async def run_errand(door: Door, room: str, player_key: str, request: Request) -> bool:
    """Return whether it was done and stored. A spectator's join leaves the seat as it is."""
    peer = _Listener()
    try:
        line = await door(peer, Join(VERSION, room, "spectator", player_key=player_key))
    except Refused:
        return False
    try:
        line.receive(encode(replace(request, id=1)))
        return await peer.done
    finally:
        line.hang_up()


class _Listener:
    def __init__(self) -> None:
        self.done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def queue(self, frame: bytes) -> None:
        if not self.done.done() and isinstance(notice := decode_notice(frame), Done | Error):
            self.done.set_result(isinstance(notice, Done))

    def flush(self) -> None:
        pass

    def close(self, code: int) -> None:
        if not self.done.done():
            self.done.set_result(False)
