"""The section headings of the side board."""

from pygame import FRect

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BRASS, MUTED, TITLE

HEADING_HEIGHT = 19


def draw_heading(canvas: Canvas, area: FRect, title: str, status: Content = "") -> FRect:
    """Draw `title` and `status` along the top of `area`, and return the rest of `area`."""
    y = area.y + HEADING_HEIGHT / 2 - 1
    title_rect = canvas.draw_text(title, (area.x + 1, y), 15, BRASS, TITLE, max_width=area.w)
    if status:
        max_width = area.right - title_rect.right - 8
        canvas.draw_text(
            status, (area.right - 1, y), 12, MUTED, anchor="midright", max_width=max_width
        )
    return FRect(area.x, area.y + HEADING_HEIGHT, area.w, area.h - HEADING_HEIGHT)
