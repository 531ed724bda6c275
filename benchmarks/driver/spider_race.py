"""Speaking to Spider Race."""

from dataclasses import dataclass
from functools import cache, lru_cache
from time import perf_counter
from typing import Any

from msgspec import Struct, msgpack

from benchmarks.driver.games import Game
from benchmarks.driver.session import Session, for_each
from benchmarks.driver.venue import Client, Room, Venue
from benchmarks.driver.wire import frame
from spider_protocol.limits import VERSION


class _Head(Struct, gc=False):
    type: str
    seq: int = 0


_read_head = msgpack.Decoder(_Head).decode


@lru_cache(maxsize=256)  # A broadcast is the same bytes on every socket.
def _counts_in(payload: bytes) -> dict[int | None, int]:
    """Return the runs of each lane whose runs changed, or a watched board's moves under None."""
    news = msgpack.decode(payload)
    if "board" in news:
        return {None: news["board"]["moves"]}
    runs: dict[int | None, int] = {}
    for row in news["do"]:
        match row:
            case [lane, _, _, _, count] | [lane, {"runs": count} | [{"runs": count}]]:
                runs[lane] = count
    return runs


@cache
def frames_of(game: Game, race: int) -> list[bytes]:
    return [frame(msgpack.encode(step.action | {"race": race})) for step in game.steps]


@dataclass(slots=True)
class _Awaited:
    """A count that some clients are to be shown."""

    key: int | None
    count: int
    due: float
    unaware: int
    timings: list[float]


@dataclass(frozen=True)
class Answer:
    payload: bytes
    at: float


class SpiderClient(Client):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.id = ""
        self.awaited: list[_Awaited] = []
        self._answers: dict[str, Answer | None] = {}

    async def join(self, origin: str, room: str, **fields: Any) -> tuple[float, int]:
        """Return the milliseconds from ``join`` to ``welcome``, and the size of that."""
        await self.connect(origin, "/ws")
        self.expect("welcome")
        asked = self.send("join", room=room, **{"protocol": VERSION} | fields)
        welcome = await self.answer("welcome")
        self.id = msgpack.decode(welcome.payload)["you"]
        return (welcome.at - asked) * 1000, len(welcome.payload)

    def send(self, kind: str, **fields: Any) -> float:
        """Return when it was sent."""
        data = frame(msgpack.encode({"type": kind, **fields}))
        now = perf_counter()
        self.transport.write(data)
        return now

    def expect(self, kind: str) -> None:
        self._answers[kind] = None

    async def answer(self, kind: str) -> Answer:
        """Wait for the first message of a kind since it was expected."""
        while (answer := self._answers[kind]) is None:
            await self.session.until(lambda: self._answers[kind], kind)
        del self._answers[kind]
        return answer

    def on_message(self, payload: bytes, now: float) -> None:
        head = _read_head(payload)
        if head.type == "progress":
            self.told_at = now
        if head.type == "ack":
            self.on_ack(head.seq, now)
        elif head.type == "error":
            self.on_fault(f"The server refused something: {msgpack.decode(payload)}")
        elif self.awaited and head.type in ("progress", "board"):
            self._on_news(_counts_in(payload), now)
        elif head.type in self._answers and self._answers[head.type] is None:
            self._answers[head.type] = Answer(payload, now)

    def _on_news(self, counts: dict[int | None, int], now: float) -> None:
        awaited, self.awaited = self.awaited, []
        for news in awaited:
            if counts.get(news.key, 0) < news.count:
                self.awaited.append(news)
                continue
            news.unaware -= 1
            if not news.unaware:
                news.timings.append((now - news.due) * 1000)


class SpiderRoom(Room):
    players: list[SpiderClient]

    def __init__(self, session: Session, origin: str, code: str, game: Game) -> None:
        super().__init__(game)
        self.code, self.players = code, []
        self._session, self._origin = session, origin
        self._watchers: list[SpiderClient] = []
        self._races = 0
        self._lanes: list[str] = []

    async def add_player(self, key: str | None) -> None:
        """The first to be added must have the host's key."""
        player = SpiderClient(self._session)
        self.players.append(player)
        name = f"Player {len(self.players)}"
        await player.join(self._origin, self.code, role="player", name=name, key=key)

    async def add_spectator(self, *, watching: bool) -> None:
        spectator = SpiderClient(self._session)
        await spectator.join(self._origin, self.code, role="spectator")
        self.spectators.append(spectator)
        if watching:
            spectator.expect("board")
            spectator.send("watch", players=[self.players[0].id])
            await spectator.answer("board")
            self._watchers.append(spectator)

    async def start(self) -> float:
        host = self.players[0]
        if self._races:  # Chosen cards are for one race only.
            host.send("configure", settings={"cards": self.game.cards})
        self._races += 1
        for player in self.players:
            player.begin(frames_of(self.game, self._races))
            player.expect("race_started")
        asked = host.send("start")
        answers = [await player.answer("race_started") for player in self.players]
        self._lanes = msgpack.decode(answers[0].payload)["players"]
        return (max(answer.at for answer in answers) - asked) * 1000

    async def race(self) -> None:
        """Play a whole race as fast as the server will have it."""
        await self.start()
        self.players[0].expect("race_ended")
        await for_each(self.players, lambda player: player.hurry(len(self.game.steps)))
        await self.players[0].answer("race_ended")

    def leave(self) -> None:
        for player in self.players:
            player.leave()

    def act(self, seat: int, due: float) -> None:
        player, timings = self.players[seat], self._session.timings
        step = self.game.steps[player.sent]
        super().act(seat, due)
        if due < timings.since:
            return
        if step.completes_run:
            rivals = [rival for rival in self.players if rival is not player]
            lane = self._lanes.index(player.id)
            _await(rivals, _Awaited(lane, step.runs, due, len(rivals), timings.run_seen))
        if seat == 0 and (watchers := self._watchers):
            _await(watchers, _Awaited(None, player.sent, due, len(watchers), timings.board_seen))

    @property
    def has_heard_everything(self) -> bool:
        awaiting = any(client.awaited for client in (*self.players, *self._watchers))
        return super().has_heard_everything and not awaiting


def _await(clients: list[SpiderClient], news: _Awaited) -> None:
    for client in clients:
        client.awaited.append(news)


class SpiderVenue(Venue):
    def __init__(self, session: Session, origin: str, owner: str | None = None) -> None:
        """Sockets go to ``origin``. In a cluster, ``owner`` is the node that is to hold rooms."""
        super().__init__(session, origin)
        self._owner = owner or origin

    async def open_room(self, game: Game, players: int) -> SpiderRoom:
        settings = {"suits": game.suits, "cards": game.cards, "countdown": 0, "watch": "live"}
        made = await self.session.post(f"{self._owner}/api/rooms", settings)
        room = SpiderRoom(self.session, self.origin, made["room"], game)
        if self._owner != self.origin:  # The first node to be asked for a room takes it.
            await visit(self.session, self._owner, room.code)
        await room.add_player(made["host_key"])
        await for_each([None] * (players - 1), room.add_player)
        return room

    async def actions_stored(self) -> int:
        return int((await self.session.metrics(self._owner))["spider_race_actions_total"])


async def visit(session: Session, origin: str, room: str) -> tuple[float, int]:
    """Join as a spectator and leave. Return what `SpiderClient.join` does."""
    visitor = SpiderClient(session)
    welcomed = await visitor.join(origin, room, role="spectator")
    visitor.leave()
    return welcomed
