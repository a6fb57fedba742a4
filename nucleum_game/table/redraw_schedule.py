"""Scheduling that distributes panel redraws over several frames after a move invalidates all
panels.
"""

from enum import IntEnum


class RedrawDelay(IntEnum):
    """The number of frames by which a panel group's redraw is delayed after a move."""

    SIDE_PANELS = 1
    PLAYER_BOARD = 2
    SEAT_CARDS = 3


class RedrawSchedule:
    """Counts the frames since the displayed revision changed."""

    def __init__(self) -> None:
        self._elapsed_frames = self._max_delay = 0

    @property
    def is_pending(self) -> bool:
        return self._elapsed_frames < self._max_delay

    def is_deferred(self, delay: RedrawDelay) -> bool:
        """Return whether the panels of `delay` keep their cached image in this frame."""
        return self._elapsed_frames < delay <= self._max_delay

    def advance_frame(self, has_new_revision: bool, is_animating: bool) -> bool:
        """Begin a frame, and return whether it must be drawn.

        Unless `is_animating`, only `RedrawDelay.SIDE_PANELS` are deferred.
        """
        was_pending = self.is_pending
        self._elapsed_frames = 0 if has_new_revision else self._elapsed_frames + 1
        if not is_animating:
            self._max_delay = RedrawDelay.SIDE_PANELS if has_new_revision else 0
        elif has_new_revision:
            self._max_delay = max(RedrawDelay)
        return was_pending or has_new_revision

    def cancel_delays(self) -> bool:
        """Cancel all redraw delays, and return whether any redraw was pending."""
        was_pending, self._max_delay = self.is_pending, 0
        return was_pending
