"""A vertically scrolling view."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pygame import FRect
from pygame.math import clamp
from pygame.typing import RectLike

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import ElementKey
from nucleum_game.ui.theme import FAINT, INK, MUTED

SCROLLBAR_WIDTH = 10
_WHEEL_STEP = 44


class ScrollView:
    """The scroll state of a region. In a layer, include `offset` in the cache key.

    With `follow_end`, a region that is scrolled to its end stays there as its content grows.
    """

    def __init__(self, follow_end: bool = False) -> None:
        self.offset = 0.0
        self._max_offset = 0.0
        self._follow_end = follow_end

    def scroll_content(self, distance: float) -> None:
        """Scroll down by `distance`, clamped to the content."""
        self.offset = clamp(self.offset + distance, 0, self._max_offset)

    @contextmanager
    def open_region(
        self,
        canvas: Canvas,
        key: ElementKey,
        rect: RectLike,
        content_height: float,
        visible_range: tuple[float, float] | None = None,
    ) -> Iterator[FRect]:
        """Clip to `rect`, and yield the layout rectangle for content of `content_height`.

        `visible_range` is the top and bottom of a part of the content to scroll into view.
        """
        area = FRect(rect)
        at_end = self._follow_end and self.offset >= self._max_offset
        self._max_offset = max(0, content_height - area.h)
        self.scroll_content(self._max_offset if at_end else 0)
        if visible_range:
            self._scroll_into_view(*visible_range, area.h)
        if self._max_offset:
            canvas.add_hotspot(
                key,
                area,
                on_wheel=lambda steps: self.scroll_content(-steps * _WHEEL_STEP),
                smooth_wheel=True,
                on_pan=lambda _dx, dy: self.scroll_content(-dy),
            )
        content = FRect(
            area.x,
            area.y - self.offset,
            area.w - (SCROLLBAR_WIDTH if self._max_offset else 0),
            content_height,
        )
        first_index = len(canvas.hotspots)
        with canvas.clip_to_rect(area):
            yield content
        for hotspot in canvas.hotspots[first_index:]:
            top = canvas.convert_to_units(hotspot.unclipped_rect.topleft).y - content.y
            hotspot.scroll_into_view = partial(
                self._scroll_into_view, top, top + hotspot.unclipped_rect.h / canvas.scale, area.h
            )
        if self._max_offset:
            if not any(hotspot.focusable for hotspot in canvas.hotspots[first_index:]):
                # Without a focusable hotspot in the content, the arrow keys scroll it.
                canvas.hotspots[first_index - 1].on_arrow = self._handle_arrow
            self._draw_scrollbar(canvas, key, area, content_height)

    def _handle_arrow(self, _dx: int, dy: int) -> bool:
        previous_offset = self.offset
        self.scroll_content(dy * _WHEEL_STEP)
        return self.offset != previous_offset

    def _scroll_into_view(self, top: float, bottom: float, viewport_height: float) -> None:
        self.scroll_content(min(top, max(self.offset, bottom - viewport_height)) - self.offset)

    def _draw_scrollbar(
        self, canvas: Canvas, key: ElementKey, area: FRect, content_height: float
    ) -> None:
        track = FRect(area.right - 5, area.y, 5, area.h)
        thumb_length = min(area.h / 1.1, max(24, area.h * area.h / content_height))
        thumb_range = area.h - thumb_length
        thumb = FRect(
            track.x, area.y + thumb_range * self.offset / self._max_offset, track.w, thumb_length
        )
        interaction = canvas.add_hotspot(
            (*key, "bar"),
            (area.right - SCROLLBAR_WIDTH, area.y, SCROLLBAR_WIDTH, area.h),
            on_pan=lambda _dx, dy: self.scroll_content(dy * self._max_offset / thumb_range),
        )
        canvas.draw_rect(track, INK, radius=2.5)
        canvas.draw_rect(thumb, MUTED if interaction.hovered else FAINT, radius=2.5)
