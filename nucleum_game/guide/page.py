"""Layout of a guide entry's paragraphs, tables and figures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from nucleum_game.guide.entries import (
    LINK_COLOUR,
    Block,
    Columns,
    Figure,
    GuideEntry,
    Heading,
    Link,
    NumberedList,
    Table,
)
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import convert_to_rich_text
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BODY,
    BOLD,
    BRASS,
    LAND_DARK,
    LINE,
    MUTED,
    PAPER,
    RAISED,
    TITLE,
    Colour,
    Font,
    replace_alpha,
)

FIGURE_WIDTH = 270
"""The maximum width of a figure."""

_FONT_SIZES = (16, 15, 14, 13, 12, 11)
_DEFAULT_FONT_SIZE = 14
"""The font size of pages that scroll, and the largest at which figures are unscaled."""
_ZOOM_STEP = 0.16
_FIGURE_PADDING = 12
_GUTTER = 26
_CELL_GAP = 18
_MAX_COLUMN_PADDING = 50
_MAX_LINE_WIDTH = 900


class _TextBlock(NamedTuple):
    content: Content
    rect: FRect
    size: float
    colour: Colour
    font: Font


class Page:
    """An entry laid out from the origin at one font size."""

    def __init__(self, canvas: Canvas, entry: GuideEntry, width: float, size: float) -> None:
        self._canvas, self._size = canvas, size
        self._texts: list[_TextBlock] = []
        self._stripes: list[FRect] = []
        self._figures: list[tuple[Figure, FRect]] = []
        self._zoom = 1 + max(0, size - _DEFAULT_FONT_SIZE) * _ZOOM_STEP
        self.height = 0.0
        if entry.figures:
            figure_column_width = FIGURE_WIDTH * self._zoom + 2 * _FIGURE_PADDING
            self.height = self._lay_out_figures(
                entry.figures, FRect(width - figure_column_width, 0, figure_column_width, 0)
            )
            width -= figure_column_width + _GUTTER
        top = 0.0
        if not any(isinstance(block, Columns) for block in entry.body):
            width = min(width, _MAX_LINE_WIDTH)
            title: Content = [Icon(entry.icon), " ", entry.title]
            top = self._add_text(title, FRect(0, 0, width, 0), 23, BRASS, TITLE) + 8
        self.height = max(self.height, self._lay_out_blocks(entry.body, FRect(0, top, width, 0)))

    @classmethod
    def create_fitted_page(cls, canvas: Canvas, entry: GuideEntry, available_rect: FRect) -> Page:
        """Lay out `entry` at the largest font size that fits, or else at the default size."""
        pages = (cls(canvas, entry, available_rect.w, size) for size in _FONT_SIZES)
        fitting_page = next((page for page in pages if page.height <= available_rect.h), None)
        return fitting_page or cls(canvas, entry, available_rect.w, _DEFAULT_FONT_SIZE)

    def _add_text(
        self, content: Content, rect: FRect, size: float, colour: Colour = PAPER, font: Font = BODY
    ) -> float:
        """Add `content` at the top of `rect`, and return its bottom coordinate."""
        height = self._canvas.measure_paragraph(content, rect.w, size, font)
        self._texts.append(
            _TextBlock(content, FRect(rect.topleft, (rect.w, height)), size, colour, font)
        )
        return rect.y + height

    def _lay_out_blocks(self, blocks: Sequence[Block], area: FRect) -> float:
        cursor_rect, size = area.copy(), self._size
        gap = size * 0.55
        for block in blocks:
            if isinstance(block, Heading):
                cursor_rect.y += gap / 2 * (cursor_rect.y > area.y)
                cursor_rect.y = (
                    self._add_text(block.text, cursor_rect, size + 2, BRASS, TITLE) - gap / 2
                )
            elif isinstance(block, NumberedList):
                for number, item in enumerate(block.items, 1):
                    self._add_text(
                        str(number),
                        FRect(cursor_rect.x + 4, cursor_rect.y, 22, 0),
                        size,
                        BRASS,
                        BOLD,
                    )
                    cursor_rect.y = (
                        self._add_text(
                            item,
                            FRect(cursor_rect.x + 26, cursor_rect.y, cursor_rect.w - 26, 0),
                            size,
                        )
                        + 3
                    )
            elif isinstance(block, Table):
                cursor_rect.y = self._lay_out_table(block, cursor_rect) + 2
            elif isinstance(block, Columns):
                columns = zip(
                    block.columns,
                    split_into_grid(cursor_rect, len(block.columns), 1, _GUTTER),
                    strict=True,
                )
                cursor_rect.y = max(
                    self._lay_out_blocks(column, column_rect) for column, column_rect in columns
                )
            else:
                cursor_rect.y = self._add_text(block, cursor_rect, size)
            cursor_rect.y += gap
        return cursor_rect.y - gap

    def _lay_out_table(self, table: Table, area: FRect) -> float:
        size = self._size - 1
        rows = [table.header, *table.rows] if table.header else list(table.rows)
        natural_widths = [
            max(self._canvas.measure_text(cell, size, BOLD).x for cell in column) + 2
            for column in zip(*rows, strict=True)
        ]
        widths = _distribute_column_widths(natural_widths, area.w - _CELL_GAP * len(natural_widths))
        y = area.y
        for row_index, row in enumerate(rows):
            style = (MUTED, BOLD) if table.header and not row_index else (PAPER, BODY)
            x, bottom = area.x + _CELL_GAP / 2, y
            for cell, width in zip(row, widths, strict=True):
                bottom = max(
                    bottom, self._add_text(cell, FRect(x, y + 2, width, 0), size, *style) + 2
                )
                x += width + _CELL_GAP
            if row_index % 2 == bool(table.header):
                self._stripes.append(FRect(area.x, y, area.w, bottom - y))
            y = bottom
        return y

    def _lay_out_figures(self, figures: Sequence[Figure], column: FRect) -> float:
        y = 0.0
        for figure in figures:
            bottom = y + _FIGURE_PADDING + figure.size[1] * self._zoom
            if figure.caption:
                caption_rect = FRect(
                    column.x + _FIGURE_PADDING, bottom + 8, column.w - 2 * _FIGURE_PADDING, 0
                )
                bottom = self._add_text(figure.caption, caption_rect, self._size - 2, MUTED)
            self._figures.append(
                (figure, FRect(column.x, y, column.w, bottom + _FIGURE_PADDING - y))
            )
            y = bottom + _FIGURE_PADDING + 10
        return y - 10

    def draw(self, canvas: Canvas, origin: Vector2, on_link: Callable[[str], object]) -> None:
        """Draw the page at `origin`. A link's hotspot key is `("link", index, topic)`."""
        for stripe in self._stripes:
            canvas.draw_rect(stripe.move(origin), RAISED, radius=4)
        for figure, frame in self._figures:
            canvas.draw_rect(frame.move(origin), LAND_DARK, LINE, 8)
            figure_origin = (
                frame.midtop + origin + Vector2(-figure.size[0] * self._zoom / 2, _FIGURE_PADDING)
            )
            with canvas.open_viewport(frame.move(origin), figure_origin, self._zoom) as viewport:
                viewport.rect = FRect((0, 0), figure.size)
                figure.draw(viewport)
        first_link_index = 0
        for text_block in self._texts:
            text = text_block._replace(rect=text_block.rect.move(origin))
            canvas.draw_paragraph(text.content, text.rect, text.size, text.colour, text.font)
            if links := [
                part for part in convert_to_rich_text(text.content) if isinstance(part, Link)
            ]:
                _draw_links(canvas, text, links, first_link_index, on_link)
                first_link_index += len(links)


def _distribute_column_widths(
    natural_widths: Sequence[float], available_width: float
) -> list[float]:
    """Return column widths for `available_width`.

    Narrow columns retain their `natural_widths`, and wide columns share the remainder.
    """
    for index, width in enumerate(sorted(natural_widths)):
        limit = available_width / (len(natural_widths) - index)
        if width > limit:
            return [min(natural_width, limit) for natural_width in natural_widths]
        available_width -= width
    return [
        natural_width + min(available_width / len(natural_widths), _MAX_COLUMN_PADDING)
        for natural_width in natural_widths
    ]


def _draw_links(
    canvas: Canvas,
    text: _TextBlock,
    links: Sequence[Link],
    first_link_index: int,
    on_link: Callable[[str], object],
) -> None:
    # Wrapping splits links and drops spaces, so runs are mapped to links by character count.
    link_indices = [
        index for index, link in enumerate(links) for _character in "".join(link.text.split())
    ]
    character_count = 0
    for run, rect in canvas.iter_run_rects(text.content, text.rect, text.size, text.font):
        if run.colour == LINK_COLOUR and run.text.strip():
            index = link_indices[min(character_count, len(link_indices) - 1)]
            character_count += len("".join(run.text.split()))
            topic = links[index].topic
            interaction = canvas.add_hotspot(
                ("link", first_link_index + index, topic), rect, partial(on_link, topic)
            )
            underline = (rect.x, rect.bottom - 2, rect.w, 1)
            canvas.draw_rect(
                underline,
                LINK_COLOUR if interaction.hovered else replace_alpha(LINK_COLOUR, 80),
                radius=0,
            )
