"""The state of the final score bar animation, as a function of its `time`."""

from collections.abc import Sequence

from pygame.math import clamp, lerp

from nucleum_game.ui.tween import ease_in_out

_START_DELAY = 0.6
_GROW_SECONDS = 0.85
_REORDER_SECONDS = 0.4
_CATEGORY_SECONDS = _GROW_SECONDS + _REORDER_SECONDS + 0.15


class ScoreAnimation:
    """An animation in which each category extends the bars and then reorders the rows."""

    def __init__(
        self,
        points: Sequence[Sequence[int]],
        winners: Sequence[int],
        tie_breaks: Sequence[Sequence[int]] = (),
    ) -> None:
        """Initialize the animation.

        `points` and `tie_breaks` have one row per category and one column per seat.
        """
        self.time = 0.0
        self.duration = _START_DELAY + _CATEGORY_SECONDS * len(points)
        self._points = points
        totals = [0] * len(points[0])
        self._orders = [list(range(len(totals)))]
        self.max_total = 1
        """The highest running total of any seat."""
        for row in points:
            totals = [total + gain for total, gain in zip(totals, row, strict=True)]
            self.max_total = max(self.max_total, *totals)
            self._orders.append(sorted(self._orders[-1], key=totals.__getitem__, reverse=True))
        self._ranking_keys = [
            (seat in winners, total, *(row[seat] for row in tie_breaks))
            for seat, total in enumerate(totals)
        ]
        self._orders[-1].sort(key=self._ranking_keys.__getitem__, reverse=True)

    def get_rank(self, seat: int) -> int:
        """Return the final rank of `seat`, from 1. Tied seats have the same rank."""
        return 1 + sum(other_key > self._ranking_keys[seat] for other_key in self._ranking_keys)

    @property
    def is_finished(self) -> bool:
        """Whether every category has been animated."""
        return self.time >= self.duration

    @property
    def category(self) -> int:
        """The index of the current category: -1 before the first, and the last when finished."""
        return min(len(self._points) - 1, int((self.time - _START_DELAY) // _CATEGORY_SECONDS))

    def _compute_progress(self, category: int, delay: float, duration: float) -> float:
        elapsed = self.time - _START_DELAY - category * _CATEGORY_SECONDS - delay
        return ease_in_out(clamp(elapsed / duration, 0, 1))

    def list_displayed_points(self, seat: int) -> list[float]:
        """Return the points shown for `seat` in each category that has started."""
        started_rows = self._points[: self.category + 1]
        return [
            row[seat] * self._compute_progress(index, 0, _GROW_SECONDS)
            for index, row in enumerate(started_rows)
        ]

    def get_row_position(self, seat: int) -> float:
        """Return the row index of `seat`, from 0 at the top; fractional during a reorder."""
        category = max(0, self.category)
        previous_order, next_order = self._orders[category : category + 2]
        return lerp(
            previous_order.index(seat),
            next_order.index(seat),
            self._compute_progress(category, _GROW_SECONDS, _REORDER_SECONDS),
        )
