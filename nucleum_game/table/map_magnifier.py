"""Application of a `CameraFocus` to the map's image, hotspots and element rectangles."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect, Rect, Surface, Vector2

from nucleum_game.table.animation.player import BOARD_KEY
from nucleum_game.table.map_snapshot import MapSnapshot
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey, Hotspot

_MAX_SMOOTHED_HEIGHT = 1440
"""The tallest window that needs the slow scaler; smaller pixels hide the fast one's artefacts."""
_SETTLE_FRAME_COUNT = 5
"""Motionless frames before the slow scaler is used, as a slow camera pauses between pixels."""


class MapMagnifier:
    """A wrapper of the map's drawing that scales its cached image while the focus is active."""

    def __init__(self, view: TableViewModel) -> None:
        self._view, self._focus = view, view.animator.camera_focus
        self._image: Surface | None = None
        self._cache_key: object = None
        self._hotspots: list[Hotspot] = []
        self._element_rects: dict[ElementKey, Rect] = {}
        """The unmagnified rectangles that the map has recorded."""
        self._magnified_hotspots: list[Hotspot] = []
        self._magnified_rects: dict[ElementKey, Rect] = {}
        self._applied_transform: tuple[float, Vector2] | None = None
        """The magnification and translation of the magnified hotspots and rectangles."""
        self._smoothed_image: Surface | None = None
        """A buffer that is kept between uses, as allocating it takes longer than filling it."""
        self._is_smoothed_image_valid = False
        self._remaining_settle_frames = 0
        self._last_free_position = Vector2()
        """The pointer's position when it last hovered no choice on the map."""

    def update(self, dt: float) -> bool:
        """Advance the focus by `dt` seconds, or reset it under reduced motion.

        Return whether a redraw is needed.
        """
        if self._view.context.settings.current.reduced_motion:
            return self._focus.reset_view()
        focus, was_settling = self._focus, bool(self._remaining_settle_frames)
        changed = focus.update(dt, self._is_pointing_at_choice())
        if not focus.is_active:
            self._remaining_settle_frames = 0
        elif focus.is_moving:
            self._remaining_settle_frames = _SETTLE_FRAME_COUNT
        else:
            self._remaining_settle_frames -= was_settling
        return changed or was_settling

    def close(self) -> None:
        self._image = self._smoothed_image = self._cache_key = None

    def _is_pointing_at_choice(self) -> bool:
        """Return whether a highlighted hotspot is hovered, unless the active focus moved it under a
        stationary pointer.

        If none is hovered, store the pointer's position in `_last_free_position`.
        """
        pointer = self._view.context.scenes.pointer
        if not any(
            hotspot.highlighted and hotspot.key == pointer.hovered for hotspot in self._hotspots
        ):
            self._last_free_position = pointer.position.copy()
            return False
        return pointer.position != self._last_free_position or not self._focus.is_active

    def draw(
        self,
        canvas: Canvas,
        area: Rect,
        play_area: Rect,
        cache_key: object,
        draw_map: Callable[[], Surface | None],
    ) -> None:
        """Draw the map in the pixel rectangle `area`, magnified by the focus.

        `draw_map` must draw the unmagnified map and return its image. While the focus is active,
        `draw_map` is called only when `cache_key` changes.
        """
        focus, element_rects = self._focus, self._view.element_rects
        focus.begin_frame(FRect(area), FRect(play_area))
        first_index = len(canvas.hotspots)
        if not focus.is_active or cache_key != self._cache_key:
            element_rects.update(
                (key, rect) for key, rect in self._element_rects.items() if key in element_rects
            )
            previous_rects = element_rects.copy()
            self._image, self._cache_key = draw_map(), cache_key
            self._is_smoothed_image_valid = False
            self._hotspots, self._magnified_hotspots = canvas.hotspots[first_index:], []
            self._applied_transform = None
            self._element_rects = {
                key: rect
                for key, rect in element_rects.items()
                if key in self._element_rects or rect is not previous_rects.get(key)
            }
        if not (focus.is_active and self._image):
            return
        self._transform_rects(play_area)
        element_rects.update(self._magnified_rects)
        canvas.hotspots[first_index:] = self._magnified_hotspots
        if focus.is_moving:
            self._is_smoothed_image_valid = False
        if self._smoothed_image and self._is_smoothed_image_valid:
            canvas.surface.blit(self._smoothed_image, area)
            return
        is_smooth = not self._remaining_settle_frames and area.h <= _MAX_SMOOTHED_HEIGHT
        snapshot = MapSnapshot(self._image, area, self._element_rects[BOARD_KEY])
        snapshot.draw(canvas.surface, area, element_rects[BOARD_KEY], is_smooth)
        if is_smooth:
            if not self._smoothed_image or self._smoothed_image.size != area.size:
                self._smoothed_image = Surface(area.size, 0, 32)
            self._smoothed_image.blit(canvas.surface, (0, 0), area)
            self._is_smoothed_image_valid = True

    def _transform_rects(self, play_area: Rect) -> None:
        """Recompute the magnified element rectangles and hotspots if the focus transform has
        changed. Hotspots are clipped to `play_area`.
        """
        focus = self._focus
        if self._applied_transform == (transform := (focus.magnification, focus.translation)):
            return
        self._applied_transform, transform_rect = transform, focus.transform_rect
        self._magnified_rects = {
            key: transform_rect(rect) for key, rect in self._element_rects.items()
        }
        self._magnified_hotspots = self._magnified_hotspots or list(map(replace, self._hotspots))
        for hotspot, magnified in zip(self._hotspots, self._magnified_hotspots, strict=True):
            magnified.rect = transform_rect(hotspot.rect).clip(play_area)
            magnified.unclipped_rect = transform_rect(hotspot.unclipped_rect)
