"""The map camera and its zoom buttons."""

from functools import partial

from pygame import FRect, Vector2
from pygame.math import clamp
from pygame.typing import Point

from nucleum_game.i18n import _
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.widgets import draw_button

_MARGIN = 10
_ZOOM_FACTORS = (1, 1.4, 2, 2.8)


class Camera:
    """Pan and zoom state. Zoom levels are discrete, as each is rasterised separately."""

    def __init__(self, board_size: Vector2) -> None:
        self.zoom_level = 0
        self.board_bounds = FRect((0, 0), board_size)
        """The rectangle, in board units, that fits the viewport at zoom level 0."""
        self._centre = board_size / 2

    @property
    def can_zoom_in(self) -> bool:
        return self.zoom_level < len(_ZOOM_FACTORS) - 1

    def compute_zoom(self, viewport: FRect) -> float:
        fit_scale = min(
            (viewport.w - _MARGIN) / self.board_bounds.w,
            (viewport.h - _MARGIN) / self.board_bounds.h,
        )
        return fit_scale * _ZOOM_FACTORS[self.zoom_level]

    def compute_offset(self, viewport: FRect) -> Vector2:
        """Return the screen position of the board's origin."""
        return viewport.center - self._clamp_centre(viewport) * self.compute_zoom(viewport)

    def _clamp_centre(self, viewport: FRect) -> Vector2:
        half_extent = Vector2(viewport.size) / self.compute_zoom(viewport) / 2
        max_offsets = (
            Vector2(self.board_bounds.size) / 2
            - half_extent
            + Vector2(60, 60) * bool(self.zoom_level)
        )
        x, y = (
            middle + clamp(coordinate - middle, -max(0, max_offset), max(0, max_offset))
            for coordinate, middle, max_offset in zip(
                self._centre, self.board_bounds.center, max_offsets, strict=True
            )
        )
        return Vector2(x, y)

    def pan_viewport(self, viewport: FRect, dx: float, dy: float) -> None:
        self._centre = self._clamp_centre(viewport) - Vector2(dx, dy) / self.compute_zoom(viewport)

    def zoom_viewport(self, viewport: FRect, steps: int, anchor: Point | None = None) -> None:
        """Change the zoom level by `steps`, keeping the board point at `anchor` fixed."""
        anchor_offset = Vector2(anchor or viewport.center) - viewport.center
        board_point = self._clamp_centre(viewport) + anchor_offset / self.compute_zoom(viewport)
        self.zoom_level = int(clamp(self.zoom_level + steps, 0, len(_ZOOM_FACTORS) - 1))
        self._centre = board_point - anchor_offset / self.compute_zoom(viewport)

    def register_hotspot(self, canvas: Canvas, viewport: FRect) -> None:
        """Register a hotspot on `viewport` that zooms by wheel and pans by dragging."""
        canvas.add_hotspot(
            ("map",),
            viewport,
            on_wheel=lambda steps: self.zoom_viewport(
                viewport, 1 if steps > 0 else -1, canvas.pointer.position
            ),
            on_pan=partial(self.pan_viewport, viewport),
        )

    def draw_buttons(self, canvas: Canvas, viewport: FRect, row: FRect) -> None:
        zoom_buttons = (
            ("minus", -1, self.zoom_level > 0, ("-", "[-]"), _("Zoom out")),
            ("plus", 1, self.can_zoom_in, ("=", "+", "shift+=", "[+]"), _("Zoom in")),
            ("fit", -self.zoom_level, self.zoom_level > 0, ("0",), _("Show the whole map")),
        )
        for cell, (icon, steps, enabled, keys, title) in zip(
            split_into_grid(row, 3, 1), zoom_buttons, strict=True
        ):
            on_click = partial(self.zoom_viewport, viewport, steps) if enabled else None
            tooltip = Tooltip(title, [_("The wheel zooms too, and dragging moves the map.")])
            draw_button(
                canvas,
                ("zoom", icon),
                cell,
                on_click=on_click,
                icon=icon,
                tooltip=tooltip,
                shortcut=keys,
            )
