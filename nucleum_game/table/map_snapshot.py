"""A cached bitmap of the map that is moved and scaled while the camera moves."""

from dataclasses import dataclass

from pygame import FRect, Rect, Surface, transform


@dataclass(frozen=True, slots=True)
class MapSnapshot:
    """A `surface` that shows `area` with the board at `board_rect`, in window pixels."""

    surface: Surface
    area: Rect
    board_rect: Rect

    def compute_extent(self, board_rect: Rect) -> FRect:
        """Return the pixel rectangle of the whole snapshot for a board at `board_rect`."""
        scale = board_rect.w / self.board_rect.w
        x, y, width, height = self.area.move(-self.board_rect.x, -self.board_rect.y)
        return FRect(x * scale, y * scale, width * scale, height * scale).move(board_rect.topleft)

    def draw(self, target: Surface, area: Rect, board_rect: Rect, is_smooth: bool = False) -> None:
        """Draw the snapshot on `target`, scaled so that its board matches `board_rect` and clipped
        to `area`.
        """
        extent = self.compute_extent(board_rect)
        visible = Rect(extent).clip(area).clip(target.get_rect())
        scale = self.surface.width / extent.w
        source_rect = Rect(
            [round(value * scale) for value in FRect(visible).move(-extent.x, -extent.y)]
        ).clip(self.surface.get_rect())
        if visible and source_rect:
            scale_surface = transform.smoothscale if is_smooth else transform.scale
            scale_surface(
                self.surface.subsurface(source_rect), visible.size, target.subsurface(visible)
            )


def list_uncovered_rects(area: Rect, cover: Rect) -> list[Rect]:
    """Return disjoint rectangles that make up the part of `area` outside `cover`."""
    if not (cover := cover.clip(area)):
        return [area]
    rects = (
        Rect(area.x, area.y, area.w, cover.y - area.y),
        Rect(area.x, cover.bottom, area.w, area.bottom - cover.bottom),
        Rect(area.x, cover.y, cover.x - area.x, cover.h),
        Rect(cover.right, cover.y, area.right - cover.right, cover.h),
    )
    return [rect for rect in rects if rect]
