"""Ambient map animation. It fades out when idle, so that an idle table is not redrawn."""

from abc import ABC, abstractmethod

from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas

_IDLE_TIMEOUT = 5.0
"""Seconds for which the animation runs after the last move or input."""
_FADE_SECONDS = 0.6


class AmbientAnimation(ABC):
    """Base class of a game's ambient map animation."""

    def __init__(self, view: TableViewModel) -> None:
        self._view = view
        self._time = self._intensity = 0.0

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw the animation over the panels, at `_time` and with `_intensity`."""

    def update(self, dt: float, seconds_since_move: float) -> bool:
        """Advance by `dt` seconds, and return whether a redraw is needed."""
        context, previous_intensity = self._view.context, self._intensity
        is_active = (
            min(seconds_since_move, context.scenes.idle_seconds) < _IDLE_TIMEOUT
            and context.scenes.has_window_focus
        )
        is_active &= not context.settings.current.reduced_motion
        self._time += dt
        self._intensity = max(
            0, min(1, previous_intensity + (dt if is_active else -dt) / _FADE_SECONDS)
        )
        return bool(previous_intensity or self._intensity)
