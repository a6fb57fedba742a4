"""Factory functions for guide figures, shared by all games."""

from collections.abc import Callable, Sequence
from math import ceil

from pygame import FRect, Vector2

from nucleum_game.guide.entries import Figure
from nucleum_game.guide.page import FIGURE_WIDTH
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BOLD, BRASS, PAPER, Colour

type FigureItem = Callable[[Canvas, FRect], object]
"""A callback that draws one item of a figure in a rectangle."""


def create_row_figure(
    items: Sequence[FigureItem], caption: Content = "", size: tuple[float, float] = (52, 52)
) -> Figure:
    """Return a figure with `items` of one `size`, wrapped into centred rows."""
    cell_size = Vector2(size) + Vector2(8, 8)
    column_count = int((FIGURE_WIDTH + 8) // cell_size.x)

    def draw_items(canvas: Canvas) -> None:
        for index, draw_item in enumerate(items):
            row_index, column = divmod(index, column_count)
            item_count = min(column_count, len(items) - row_index * column_count)
            x = canvas.rect.centerx + (column - item_count / 2) * cell_size.x + 4
            draw_item(canvas, FRect((x, row_index * cell_size.y), size))

    return Figure(
        (FIGURE_WIDTH, max(1, ceil(len(items) / column_count)) * cell_size.y - 8),
        draw_items,
        caption,
    )


def create_icon_item(name: str, colour: Colour = PAPER) -> FigureItem:
    return lambda canvas, rect: canvas.draw_icon(name, rect.center, min(rect.size) * 0.85, colour)


def create_icon_figure(names: Sequence[str], caption: Content = "") -> Figure:
    """Return a figure with the icons `names` in one row. The name "→" is drawn as text."""
    items = [create_label_item(name) if name == "→" else create_icon_item(name) for name in names]
    return create_row_figure(items, caption, (min(52, (FIGURE_WIDTH + 8) / len(names) - 8.1), 52))


def create_label_item(text: Content) -> FigureItem:
    return lambda canvas, rect: canvas.draw_text(
        text, rect.center, 20, BRASS, BOLD, "center", rect.w
    )
