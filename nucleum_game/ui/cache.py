"""An LRU cache limited by total bytes, because surface sizes vary widely."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import ClassVar

from pygame import Surface

MEGABYTE = 1 << 20
_ENTRY_OVERHEAD_BYTES = 512

_remaining_seconds = ContextVar("remaining_seconds", default=math.inf)
"""The CPU time that cache misses may still take in `warm_caches`."""


class _BudgetExceededError(Exception):
    """Raised when cache misses exceed the CPU time budget of `warm_caches`."""


def warm_caches(draw_content: Callable[[], object], budget_seconds: float) -> bool:
    """Call `draw_content` only to fill caches, and return whether it ran to completion.

    It is aborted once `LruCache` misses have taken `budget_seconds` of CPU time. The values
    created so far are kept, so repeated calls make progress.
    """
    with _remaining_seconds.set(budget_seconds):
        try:
            draw_content()
        except _BudgetExceededError:
            return False
    return True


def count_surface_bytes(surface: Surface) -> int:
    """Return the size of the pixel data of `surface`, in bytes."""
    return surface.width * surface.height * 4


class LruCache[T]:
    """An LRU cache limited to `max_bytes * capacity_scale` bytes. The scale is 1 at 1080p."""

    capacity_scale: ClassVar[float] = 1
    """Multiplier of every cache's `max_bytes`, as larger windows need larger surfaces."""

    def __init__(self, max_bytes: int, count_bytes: Callable[[T], int]) -> None:
        self.max_bytes = max_bytes
        self.used_bytes = 0
        self._count_bytes = count_bytes
        self._values: OrderedDict[Hashable, T] = OrderedDict()

    def get_value(self, key: Hashable) -> T | None:
        """Return the value cached under `key`, or None, and mark it as recently used."""
        value = self._values.get(key)
        if value is not None:
            self._values.move_to_end(key)
        return value

    def store_value(self, key: Hashable, value: T) -> T:
        """Store and return `value`, evicting the least recently used entries as needed."""
        if key in self._values:
            self._evict_entry(key)
        self._values[key] = value
        self.used_bytes += self._count_bytes(value) + _ENTRY_OVERHEAD_BYTES
        while self.used_bytes > self.max_bytes * self.capacity_scale and len(self._values) > 1:
            self._evict_entry(next(iter(self._values)))
        return value

    def get_or_create_value(self, key: Hashable, factory: Callable[[], T]) -> T:
        """Return the value cached under `key`, storing the result of `factory()` on a miss.

        Within `warm_caches`, a miss raises `_BudgetExceededError` after storing if the time budget
        is exceeded.
        """
        value = self.get_value(key)
        if value is None:
            budget_seconds, start_time = _remaining_seconds.get(), time.thread_time()
            value = self.store_value(key, factory())
            budget_seconds -= time.thread_time() - start_time
            _remaining_seconds.set(budget_seconds)
            if budget_seconds < 0:
                raise _BudgetExceededError
        return value

    def clear(self) -> None:
        self._values.clear()
        self.used_bytes = 0

    def _evict_entry(self, key: Hashable) -> None:
        self.used_bytes -= self._count_bytes(self._values.pop(key)) + _ENTRY_OVERHEAD_BYTES
