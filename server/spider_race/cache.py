"""Building something once, however many ask for it at the same time."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """Builds one value at a time, and keeps the latest few for as long as they are fresh."""

    def __init__(self, size: int, is_fresh: Callable[[T], bool] = lambda _: True) -> None:
        self._size, self._is_fresh = size, is_fresh
        self._kept: dict[Hashable, T] = {}
        self._building = asyncio.Lock()

    async def get(self, key: Hashable, build: Callable[[], Awaitable[T]]) -> T:
        if self._has(key):
            return self._kept[key]
        async with self._building:
            if self._has(key):
                return self._kept[key]
            if self._is_fresh(value := await build()):
                self._kept[key] = value
            if len(self._kept) > self._size:
                del self._kept[next(iter(self._kept))]
            return value

    def _has(self, key: Hashable) -> bool:
        return key in self._kept and self._is_fresh(self._kept[key])
