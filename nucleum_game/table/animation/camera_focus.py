"""Temporary camera moves that animations request."""

import math
from collections.abc import Callable

from pygame import FRect, Rect, Vector2
from pygame.math import clamp
from pygame.typing import Point

from nucleum_game.table.animation.player import BOARD_KEY, Animation
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey

DEFAULT_MAGNIFICATION = 1.2
_TIME_CONSTANT = 0.11
"""Seconds in which the remaining distance to the target shrinks by a factor of e."""
_CENTRING_FRACTION = 0.5
"""The fraction of its distance to the play area's centre by which the target moves."""
_SNAP_PIXELS = 1.5


class CameraFocus:
    """A magnification of the player's view, which reverts when no animation requests it.

    A pixel `p` of the player's view is displayed at `p * magnification + translation`.
    `MapView` applies this to the map's image, hotspots and element rectangles, so effects that
    are drawn in an element's rectangle follow it.
    """

    def __init__(self) -> None:
        self.magnification = 1.0
        self.translation = Vector2()
        self.is_moving = False
        self._request: tuple[Vector2, float] | None = None
        """The target pixel in the player's view and its magnification, as last requested."""
        self._window_rect = self._play_area = FRect()

    @property
    def is_active(self) -> bool:
        return self.magnification != 1

    def create_animation(
        self,
        element_key: ElementKey = BOARD_KEY,
        get_point: Callable[[FRect, float], Point] | None = None,
        magnification: float = DEFAULT_MAGNIFICATION,
    ) -> Animation:
        """Return an animation that focuses on the centre of `element_key` while it plays.

        To follow a moving point, `get_point(rect, progress)` returns it in window units, given
        the element's current `rect`. Play it with `AnimationPlayer.add_animation`.
        """

        def request_focus(canvas: Canvas, rect: FRect, progress: float) -> None:
            point = get_point(rect, progress) if get_point else rect.center
            pixel = Vector2(canvas.convert_to_pixels(point))
            self._request = (pixel - self.translation) / self.magnification, magnification

        return Animation(request_focus, (element_key,))

    def begin_frame(self, window_rect: FRect, play_area: FRect) -> None:
        """Store the map's pixel rectangles, and discard the previous frame's request."""
        self._window_rect, self._play_area, self._request = window_rect, play_area, None

    def update(self, dt: float, is_paused: bool) -> bool:
        """Move towards the requested view unless `is_paused`; return whether to redraw."""
        was_moving = self.is_moving
        magnification, translation = self._compute_target()
        self.is_moving = not is_paused and (
            (magnification, translation) != (self.magnification, self.translation)
        )
        if self.is_moving:
            remaining_fraction = math.exp(-dt / _TIME_CONSTANT)
            scale_error = (self.magnification - magnification) * remaining_fraction
            offset_error = (self.translation - translation) * remaining_fraction
            if abs(scale_error) * self._window_rect.w + offset_error.length() < 2 * _SNAP_PIXELS:
                scale_error, offset_error = 0, Vector2()
            self.magnification = magnification + scale_error
            self.translation = translation + offset_error
        return self.is_moving or was_moving

    def transform_rect(self, rect: Rect) -> Rect:
        """Return the pixel rectangle `rect` with the current `magnification` and `translation`
        applied.
        """
        x, y, width, height = rect
        scale, offset = self.magnification, self.translation
        # `Rect` truncates, so 0.5 is added to round. This runs for every hotspot in every frame.
        return Rect(
            x * scale + offset.x + 0.5,
            y * scale + offset.y + 0.5,
            width * scale + 0.5,
            height * scale + 0.5,
        )

    def reset_view(self) -> bool:
        """Reset the magnification and translation immediately, and return whether the focus was
        active.
        """
        was_active = self.is_active
        self.magnification, self.translation = 1, Vector2()
        self.is_moving, self._request = False, None
        return was_active

    def _compute_target(self) -> tuple[float, Vector2]:
        """Return the requested magnification and translation, clamped so that the map covers the
        window.

        Returns the identity transform if no point in the play area is requested.
        """
        if self._request is None or not self._play_area.collidepoint(self._request[0]):
            return 1, Vector2()
        (pixel, magnification), window = self._request, self._window_rect
        x, y = pixel.lerp(self._play_area.center, _CENTRING_FRACTION) - pixel * magnification
        shrinkage = 1 - magnification
        return magnification, Vector2(
            round(clamp(x, window.right * shrinkage, window.left * shrinkage)),
            round(clamp(y, window.bottom * shrinkage, window.top * shrinkage)),
        )
