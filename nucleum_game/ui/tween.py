"""Easing functions, tweens and timelines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

type Easing = Callable[[float], float]


def ease_linear(t: float) -> float:
    """Return `t` unchanged."""
    return t


def ease_in(t: float) -> float:
    """Return the cubic ease-in of `t`, which accelerates."""
    return t**3


def ease_out(t: float) -> float:
    """Return the cubic ease-out of `t`, which decelerates."""
    return 1 - (1 - t) ** 3


def ease_in_out(t: float) -> float:
    """Return the smoothstep of `t`, which accelerates and then decelerates."""
    return t * t * (3 - 2 * t)


def ease_out_back(t: float) -> float:
    """Return an ease-out of `t` that exceeds 1 before it returns to 1."""
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


@dataclass(slots=True)
class Tween:
    """A `value` interpolated from 0 to 1 over `duration` seconds, after `delay` seconds."""

    duration: float
    easing: Easing = ease_out
    delay: float = 0
    elapsed: float = 0

    @property
    def remaining_seconds(self) -> float:
        """The time until the tween ends."""
        return max(0, self.delay + self.duration - self.elapsed)

    @property
    def has_started(self) -> bool:
        """Whether `delay` has elapsed."""
        return self.elapsed >= self.delay

    @property
    def is_finished(self) -> bool:
        """Whether the tween has ended."""
        return not self.remaining_seconds

    @property
    def value(self) -> float:
        """The eased progress."""
        if self.is_finished:
            return 1
        return self.easing((self.elapsed - self.delay) / self.duration) if self.has_started else 0

    def update(self, dt: float) -> bool:
        """Advance by `dt` seconds, and return whether the tween was unfinished before this call."""
        was_running = not self.is_finished
        self.elapsed += dt
        return was_running

    def skip_to_end(self) -> bool:
        """Finish the tween, and return whether it was running."""
        was_running = not self.is_finished
        self.elapsed = self.delay + self.duration
        return was_running


class Timeline[T]:
    """Animated items and their tweens. Iteration yields (item, value) for started ones.

    If more than `max_backlog` seconds are queued, playback speeds up proportionally.
    """

    def __init__(self, max_backlog: float = 2) -> None:
        self.max_backlog = max_backlog
        self._entries: list[tuple[T, Tween]] = []
        self._speed = 1.0

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __iter__(self) -> Iterator[tuple[T, float]]:
        return ((item, tween.value) for item, tween in self._entries if tween.has_started)

    @property
    def pending_items(self) -> list[T]:
        """The items that have not ended, including those that have not started."""
        return [item for item, _tween in self._entries]

    @property
    def remaining_seconds(self) -> float:
        """The time until every tween has ended, at normal speed."""
        return max((tween.remaining_seconds for _item, tween in self._entries), default=0)

    def add_item(
        self, item: T, duration: float, delay: float = 0, easing: Easing = ease_out
    ) -> Tween:
        """Animate `item` for `duration` seconds, starting in `delay` seconds."""
        tween = Tween(duration, easing, delay)
        self._entries.append((item, tween))
        return tween

    def update(self, dt: float) -> bool:
        """Advance the tweens by `dt` seconds, scaled by the playback speed, and remove finished
        ones.

        Returns whether any item was pending before this call.
        """
        was_running = bool(self._entries)
        self._speed = max(self._speed, self.remaining_seconds / self.max_backlog)
        for _item, tween in self._entries:
            tween.update(dt * self._speed)
        self._entries = [entry for entry in self._entries if not entry[1].is_finished]
        if not self._entries:
            self._speed = 1
        return was_running

    def skip_to_end(self) -> bool:
        """Finish every tween, and return whether any item was pending."""
        was_running = bool(self._entries)
        for _item, tween in self._entries:
            tween.skip_to_end()
        self.update(0)
        return was_running
