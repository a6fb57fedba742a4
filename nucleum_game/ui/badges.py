"""Badges and grid layout for panels."""

from pygame import FRect
from pygame.typing import Point

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BOLD, INK, PAPER, Colour


def draw_badge(
    canvas: Canvas,
    content: Content,
    centre: Point,
    fill: Colour = INK,
    text_colour: Colour = PAPER,
    size: float = 11,
) -> FRect:
    """Draw `content` on a pill-shaped background at `centre`, and return its rectangle."""
    extent = canvas.measure_text(content, size, BOLD)
    height = extent.y * 0.95
    badge_rect = FRect(0, 0, max(height, extent.x + height * 0.35), height).move_to(center=centre)
    canvas.draw_rect(badge_rect, fill, radius=height / 2)
    canvas.draw_text(content, badge_rect.center, size, text_colour, BOLD, "center")
    return badge_rect


def split_into_grid(area: FRect, column_count: int, row_count: int, gap: float = 4) -> list[FRect]:
    """Split `area` into equal cells, in row-major order."""
    width, height = (area.w + gap) / column_count, (area.h + gap) / row_count
    return [
        FRect(area.x + column * width, area.y + row * height, width - gap, height - gap)
        for row in range(row_count)
        for column in range(column_count)
    ]
