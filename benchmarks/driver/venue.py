"""What the driver needs of a server, whichever it is."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from math import nan

from benchmarks.driver.games import Game
from benchmarks.driver.session import Session
from benchmarks.driver.wire import WebSocket


class Client(WebSocket):
    """A player or a spectator. It checks that every action is acked once, and in order."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sent = self.acked = 0
        self.told_at = 0.0
        """When the racers' counters last arrived."""
        self._frames: Sequence[bytes] = ()
        self._due: deque[float] = deque()

    @property
    def is_answered(self) -> bool:
        return self.acked == self.sent

    async def connect(self, origin: str, path: str) -> None:
        await self.dial(origin, path)
        self.session.sockets.add(self)
        await self.session.until(lambda: self.is_open, "a WebSocket handshake")

    def leave(self) -> None:
        self.session.sockets.remove(self)
        self.close()

    def begin(self, frames: Sequence[bytes]) -> None:
        """Take up a new game, whose actions are these frames."""
        self._frames, self.sent, self.acked = frames, 0, 0

    def act(self, due: float) -> None:
        self.transport.write(self._frames[self.sent])
        self._due.append(due)
        self.sent += 1

    async def hurry(self, actions: int) -> None:
        """Play some actions all at once, untimed."""
        self.transport.write(b"".join(self._frames[self.sent : self.sent + actions]))
        self._due.extend([0.0] * actions)
        self.sent += actions
        await self.session.until(lambda: self.is_answered, "acks")

    def on_ack(self, seq: int, now: float) -> None:
        if seq != self.acked + 1 or not self._due:
            self.on_fault(f"Action {seq} was acked, with {self.acked} of {self.sent} acked so far.")
            return
        self.acked = seq
        due, timings = self._due.popleft(), self.session.timings
        if due >= timings.since:
            timings.acked.append((now - due) * 1000)

    def on_fault(self, reason: str) -> None:
        if self in self.session.sockets:
            self.session.fail(reason)


class Room(ABC):
    """A room in which everyone plays one game."""

    players: Sequence[Client]

    def __init__(self, game: Game) -> None:
        self.game = game
        self.spectators: list[Client] = []
        self._acted_at = 0.0

    @abstractmethod
    async def add_spectator(self, *, watching: bool) -> None:
        """Add one who follows the counters and, if ``watching``, the first player's board."""

    async def start(self) -> float:
        """Start the race, and return the milliseconds until the last player knew, if timed."""
        return nan

    def act(self, seat: int, due: float) -> None:
        self.players[seat].act(due)
        self._acted_at = due

    @property
    def has_heard_everything(self) -> bool:
        """Whether news has reached everyone since the last action."""
        return all(c.told_at >= self._acted_at for c in (*self.players, *self.spectators))


class Venue(ABC):
    def __init__(self, session: Session, origin: str) -> None:
        self.session, self.origin = session, origin

    @abstractmethod
    async def open_room(self, game: Game, players: int) -> Room: ...

    async def actions_stored(self) -> int | None:
        """Return the server's own count, if it stores any."""
        return None
