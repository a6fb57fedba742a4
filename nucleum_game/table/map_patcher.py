"""Partial redraws of the cached map, limited to the regions in which pieces have changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from pygame import FRect, Surface

from nucleum_game.table.map_snapshot import list_uncovered_rects
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.painter import DrawnText


class PieceRegion(NamedTuple):
    """A rectangle, in board units, and a value that changes whenever its content does."""

    rect: FRect
    cache_key: object


@dataclass(frozen=True, slots=True)
class _Frame:
    view_key: object
    regions: Sequence[PieceRegion]
    texts: list[DrawnText]


class MapPatcher:
    """Compares the regions of consecutive frames, to reuse the pixels outside the changed ones."""

    _latest_frame: ClassVar[_Frame | None] = None
    """The frame in the layer's surface, which all map views share."""

    def __init__(self) -> None:
        self._frame: _Frame | None = None

    def _find_dirty_rect(self, view_key: object, regions: Sequence[PieceRegion]) -> FRect | None:
        """Return the bounding box of the changed `regions`, or None if none changed or the previous
        frame cannot be reused.
        """
        frame = self._frame
        if not frame or frame is not MapPatcher._latest_frame or frame.view_key != view_key:
            return None
        if len(frame.regions) != len(regions):
            return None
        rects = [new.rect for old, new in zip(frame.regions, regions, strict=True) if old != new]
        return rects[0].unionall(rects) if rects else None

    def draw_scenery(
        self,
        canvas: Canvas,
        previous_surface: Surface | None,
        view_key: object,
        regions: Sequence[PieceRegion],
        draw_landscape: Callable[[Canvas], None],
        draw_pieces: Callable[[Canvas], None],
    ) -> None:
        """Draw the map on `canvas`, in board units, copying unchanged areas from the last frame's
        `previous_surface` where possible.

        `view_key` must include every input to the image other than `regions`.
        """
        first_text, dirty_rect = len(canvas.texts), self._find_dirty_rect(view_key, regions)
        if dirty_rect and previous_surface and self._frame:
            area = canvas.surface.get_clip()
            dirty_area = canvas.convert_to_pixel_rect(dirty_rect).clip(area)
            with canvas.clip_to_rect(dirty_rect):
                draw_landscape(canvas)
            # The pieces are culled, not clipped, as clipping changes the antialiasing of lines.
            canvas.rect = dirty_rect
            draw_pieces(canvas)
            for rect in list_uncovered_rects(area, dirty_area):
                canvas.surface.blit(previous_surface, rect, rect.move(-area.x, -area.y))
            canvas.texts[first_text:] = [
                *(text for text in self._frame.texts if not text.rect.colliderect(dirty_area)),
                *(text for text in canvas.texts[first_text:] if text.rect.colliderect(dirty_area)),
            ]
        else:
            draw_landscape(canvas)
            draw_pieces(canvas)
        MapPatcher._latest_frame = self._frame = _Frame(
            view_key, regions, canvas.texts[first_text:]
        )
