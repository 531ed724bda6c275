"""A token bucket."""


class Allowance:
    """Allows ``burst`` uses at once, and refills at ``rate`` a second. Times are milliseconds."""

    __slots__ = ("_at", "_burst", "_left", "_per_ms")

    def __init__(self, rate: float, burst: float) -> None:
        self._per_ms = rate / 1000
        self._burst = self._left = burst
        self._at = 0

    def left(self, now: int) -> float:
        # A clock that is set back refills it too. Otherwise everyone would be shut out meanwhile.
        left = self._left + abs(now - self._at) * self._per_ms
        return left if left < self._burst else self._burst

    def is_full(self, now: int) -> bool:
        return self.left(now) >= self._burst

    def take(self, now: int) -> bool:
        left = self.left(now)
        if left < 1:
            return False
        self._left, self._at = left - 1, now
        return True
