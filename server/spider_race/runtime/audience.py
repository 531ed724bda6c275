"""Who is listening to a room, and whose boards they follow."""

from collections.abc import Callable, Sequence

from spider_race.runtime.outbox import Recipient


class Audience:
    def __init__(self) -> None:
        self.by_id: dict[str, Recipient] = {}
        self.watchers: dict[str, set[Recipient]] = {}
        """By the racer that they watch."""
        self._everyone: tuple[Recipient, ...] | None = ()

    @property
    def everyone(self) -> tuple[Recipient, ...]:
        """Those here now: a broadcast must not reach one whose welcome comes after it."""
        if self._everyone is None:
            self._everyone = tuple(self.by_id.values())
        return self._everyone

    def __contains__(self, recipient: Recipient) -> bool:
        return self.by_id.get(recipient.guest.id) is recipient

    def add(self, recipient: Recipient) -> None:
        self.by_id[recipient.guest.id] = recipient
        self._everyone = None

    def remove(self, recipient: Recipient) -> None:
        del self.by_id[recipient.guest.id]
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
