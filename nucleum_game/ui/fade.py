"""The cross-fade between scenes. The new scene receives input from its first frame."""

from pygame import Surface

from nucleum_game.ui.tween import ease_in_out

_INITIAL_PROGRESS = 0.2
"""Progress of the fade in its first frame, so that a click has immediate feedback."""


class CrossFade:
    """A fade-out of the previous scene's last frame over the new scene."""

    def __init__(self) -> None:
        self.enabled = False
        self._previous_frame: Surface | None = None
        self._duration = 0.0
        self._start_time: float | None = None

    @property
    def is_running(self) -> bool:
        """Whether a fade is in progress."""
        return self._previous_frame is not None

    def start_fade(self, current_frame: Surface, duration: float) -> None:
        """Start fading out a copy of `current_frame` over `duration` seconds.

        Does nothing if `enabled` is false or the previous fade has not been drawn yet.
        """
        if self.enabled and not (self.is_running and self._start_time is None):
            self._previous_frame = current_frame.copy()
            self._duration = duration
            self._start_time = None

    def draw(self, surface: Surface, now: float) -> None:
        """Blend the previous frame over `surface` at the opacity for the time `now`."""
        if self._previous_frame is None:
            return
        # Timing starts here, as a scene's first frame can take longer than the whole fade.
        if self._start_time is None:
            self._start_time = now
        progress = _INITIAL_PROGRESS + (now - self._start_time) / self._duration
        if progress >= 1 or self._previous_frame.size != surface.size:
            self._previous_frame = None
        else:
            self._previous_frame.set_alpha(round(255 * (1 - ease_in_out(progress))))
            surface.blit(self._previous_frame)
