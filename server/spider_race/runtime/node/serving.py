"""Who answers each request that is not an action. Most are the room's rules to decide."""

from spider_protocol import notices, requests
from spider_protocol.codec import encode
from spider_protocol.errors import Close, Code
from spider_race.rooms import decisions
from spider_race.rooms.access import sight
from spider_race.runtime.node.bots import Bots
from spider_race.runtime.node.chat_removal import ChatRemoval
from spider_race.runtime.room.audience import Connection
from spider_race.runtime.room.live import LiveRoom
from spider_race.words import Refusal


def handle(
    bots: Bots,
    removal: ChatRemoval,
    live: LiveRoom,
    connection: Connection,
    request: requests.Request,
    now: int,
) -> None:
    """Carry a request out, or raise a refusal. This runs within `LiveRoom.serve`."""
    assert not isinstance(request, requests.Action)
    match request:
        case requests.Ping(sent):
            # Not through the outbox: a wait for the commit would skew the client's clock.
            connection.peer.queue(encode(notices.Pong(sent, live.services.clock())))
            connection.peer.flush()
        case requests.Join():
            raise Refusal(Code.BAD_MESSAGE, "already_joined")
        case requests.Watch(seats):
            sight.check_seats(live.room, seats)
            # The list stands even if it is refused, so that its boards come when they may.
            live.publisher.sight.watch(connection, seats)
            sight.check_watch(live.room, connection.guest, seats)
            live.confirm(connection, request)
        case requests.AskPast():
            live.publisher.tournament.send_past(connection)
            live.confirm(connection, request)
        case requests.RemoveChat():
            removal.ask(live, connection, request, now)
        case requests.AskHint():
            bots.hint(live, connection, request)
        case requests.Reinstate():
            _decide(live, connection, request, now)
            bots.seat(live)
        case requests.AddBot():
            connection.guest.require_host()
            bots.require_place()
            _decide(live, connection, request, now)
            bots.seat(live)
        case _:
            _decide(live, connection, request, now)


def _decide(live: LiveRoom, asker: Connection, request: decisions.RoomRequest, now: int) -> None:
    happened, answer = decisions.decide(live.room, asker.guest, request, now, live.services.chance)
    if isinstance(request, requests.Leave):
        live.confirm(asker, request)
        live.expel(asker, Close.NORMAL, None, now)
    if answer:
        live.answer(asker, answer)
    live.record(happened, now, asker)
    if not answer or isinstance(request, requests.Kick):
        live.confirm(asker, request)
