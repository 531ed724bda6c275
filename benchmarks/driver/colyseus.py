"""Speaking to Colyseus: a seat is reserved over HTTP, and each frame starts with a code."""

from functools import cache

from msgspec import msgpack

from benchmarks import Failed
from benchmarks.driver.games import Game
from benchmarks.driver.session import Session
from benchmarks.driver.venue import Client, Room, Venue
from benchmarks.driver.wire import frame

_JOIN_ROOM, _ROOM_DATA, _ROOM_STATE, _ROOM_STATE_PATCH = 10, 13, 14, 15
_ACT = bytes([_ROOM_DATA]) + msgpack.encode("act")
_ACK = bytes([_ROOM_DATA]) + msgpack.encode("ack")


@cache
def _frames_of(game: Game) -> list[bytes]:
    actions = (step.action | {"runs": step.runs, "down": step.down} for step in game.steps)
    return [frame(_ACT + msgpack.encode(action)) for action in actions]


class ColyseusClient(Client):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.has_state = False

    def on_message(self, payload: bytes, now: float) -> None:
        code = payload[0]
        if code == _ROOM_STATE_PATCH:
            self.told_at = now
        elif payload.startswith(_ACK):
            self.on_ack(msgpack.decode(payload[len(_ACK) :])["seq"], now)
        elif code == _JOIN_ROOM:
            self.transport.write(frame(bytes([_JOIN_ROOM])))
        elif code == _ROOM_STATE:
            self.has_state = True
        else:
            self.on_fault(f"Colyseus refused something: {payload!r}")


class ColyseusRoom(Room):
    players: list[ColyseusClient]

    def __init__(self, session: Session, origin: str, game: Game) -> None:
        super().__init__(game)
        self.players = []
        self._session, self._origin = session, origin
        self._id: str | None = None

    async def add_player(self) -> None:
        player = await self._join("player")
        player.begin(_frames_of(self.game))
        self.players.append(player)

    async def add_spectator(self, *, watching: bool) -> None:
        if watching:
            raise Failed("The Colyseus room has no boards to watch.")
        self.spectators.append(await self._join("spectator"))

    async def _join(self, role: str) -> ColyseusClient:
        method = f"joinById/{self._id}" if self._id else "create/race"
        seat = await self._session.post(f"{self._origin}/matchmake/{method}", {"role": role})
        self._id = seat["roomId"]
        client = ColyseusClient(self._session)
        path = f"/{seat['processId']}/{self._id}?sessionId={seat['sessionId']}"
        await client.connect(self._origin, path)
        await self._session.until(lambda: client.has_state, "a room's state")
        return client


class ColyseusVenue(Venue):
    async def open_room(self, game: Game, players: int) -> Room:
        room = ColyseusRoom(self.session, self.origin, game)
        for _ in range(players):
            await room.add_player()
        return room
