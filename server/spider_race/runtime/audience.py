"""Who is listening to a room, and whose boards they follow."""

from collections.abc import Callable, Sequence

from spider_race.runtime.outbox import Recipient


class Audience:
    def __init__(self) -> None:
        self.seated: dict[str, Recipient] = {}
        self._present: dict[Recipient, None] = {}
        self.watchers: dict[str, set[Recipient]] = {}
        """By the racer that they watch."""
        self._everyone: tuple[Recipient, ...] | None = ()

    @property
    def everyone(self) -> tuple[Recipient, ...]:
        """Those here now: a broadcast must not reach one whose welcome comes after it."""
        if self._everyone is None:
            self._everyone = tuple(self._present)
        return self._everyone

    def __contains__(self, recipient: Recipient) -> bool:
        return recipient in self._present

    def add(self, recipient: Recipient) -> None:
        self._present[recipient] = None
        if recipient.guest.seated:
            self.seated[recipient.guest.id] = recipient
        self._everyone = None

    def remove(self, recipient: Recipient) -> None:
        del self._present[recipient]
        self.seated.pop(recipient.guest.id, None)
        self._everyone = None
        self.watch(recipient, ())

    def watch(self, recipient: Recipient, players: Sequence[str]) -> None:
        for player, watchers in list(self.watchers.items()):
            watchers.discard(recipient)
            if not watchers:
                del self.watchers[player]
        for player in players:
            self.watchers.setdefault(player, set()).add(recipient)

    def keep_watchers(self, allowed: Callable[[Recipient], bool]) -> None:
        kept = ((player, set(filter(allowed, all_))) for player, all_ in self.watchers.items())
        self.watchers = {player: watchers for player, watchers in kept if watchers}
