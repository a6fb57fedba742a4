"""The scene that itemizes one score category for every seat."""

from collections.abc import Sequence

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.frontend.history import ScoreSource
from nucleum_game.i18n import _
from nucleum_game.scenes.modal import ModalScene
from nucleum_game.seats import Seat
from nucleum_game.table.delegate import ScoreRow
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import RichText, create_seat_icon, format_signed
from nucleum_game.ui.scroll import SCROLLBAR_WIDTH, ScrollView
from nucleum_game.ui.theme import BOLD, DANGER, ELECTRIC, MUTED, PAPER, RAISED, SEAT_COLOURS, TITLE
from nucleum_game.ui.widgets import draw_tabs

_WIDTH, _HEIGHT = 1120, 440
_TABS_HEIGHT, _HEADER_HEIGHT, _GAP = 34, 38, 12
_POINTS_WIDTH, _PADDING, _FONT_SIZE = 34, 10, 13


class ScoreSourcesScene(ModalScene):
    """A tab for each category, and a column of sources for each seat."""

    def __init__(
        self,
        context: AppContext,
        seats: Sequence[Seat],
        rows: Sequence[ScoreRow],
        sources: Sequence[Sequence[Sequence[ScoreSource]]],
        row_index: int,
    ) -> None:
        """Show the category `rows[row_index]`. `sources` is indexed by seat, then by row."""
        super().__init__(context)
        self._seats, self._rows, self._sources = seats, rows, sources
        self._select_row(row_index)

    def _select_row(self, row_index: int) -> None:
        self._row_index, self._scroll = row_index, ScrollView()

    def draw(self, canvas: Canvas) -> None:
        """Draw the tabs, each seat's total and its scrolling list of sources."""
        body = self.draw_frame(canvas, _("Points by source"), _WIDTH, _HEIGHT)
        tabs = [(index, row[0]) for index, row in enumerate(self._rows)]
        tabs_rect = FRect(body.topleft, (body.w, _TABS_HEIGHT))
        draw_tabs(canvas, ("category",), tabs_rect, tabs, self._row_index, self._select_row)
        header_row = FRect(
            body.x, tabs_rect.bottom + _GAP, body.w - SCROLLBAR_WIDTH, _HEADER_HEIGHT
        )
        headers = split_into_grid(header_row, len(self._seats), 1, _GAP)
        for seat, header in enumerate(headers):
            self._draw_header(canvas, header, seat)
        text_width = headers[0].w - _POINTS_WIDTH - 2 * _PADDING
        columns = [seat_sources[self._row_index] for seat_sources in self._sources]
        heights = [
            [canvas.measure_paragraph(item.label, text_width, _FONT_SIZE) + 8 for item in column]
            for column in columns
        ]
        area = FRect(body.x, header_row.bottom + 4, body.w, body.bottom - header_row.bottom - 4)
        with self._scroll.open_region(
            canvas, ("sources",), area, max(map(sum, heights))
        ) as content:
            for header, column, row_heights in zip(headers, columns, heights, strict=True):
                rect = FRect(header.x, content.y, header.w, 0)
                if not column:
                    canvas.draw_text(_("nothing"), (rect.x + _PADDING, rect.y + 14), 13, MUTED)
                for index, (source, height) in enumerate(zip(column, row_heights, strict=True)):
                    rect = FRect(rect.bottomleft, (rect.w, height))
                    if rect.colliderect(area):
                        _draw_source(canvas, rect, source, text_width, is_shaded=index % 2 == 1)
        self.draw_back_button(canvas, body)

    def _draw_header(self, canvas: Canvas, rect: FRect, seat: int) -> None:
        occupant = self._seats[seat]
        canvas.draw_rect(rect, RAISED, SEAT_COLOURS[occupant.colour], 8)
        name_position = rect.x + _PADDING, rect.centery
        name: RichText = [create_seat_icon(occupant.colour), " " + occupant.label]
        canvas.draw_text(name, name_position, 15, PAPER, BOLD, max_width=rect.w - 60)
        total = format_signed(self._rows[self._row_index][2][seat])
        total_position = rect.right - _PADDING, rect.centery
        canvas.draw_text(total, total_position, 20, ELECTRIC, TITLE, "midright")


def _draw_source(
    canvas: Canvas, rect: FRect, source: ScoreSource, text_width: float, is_shaded: bool
) -> None:
    if is_shaded:
        canvas.draw_rect(rect, RAISED)
    canvas.draw_paragraph(source.label, (rect.x + _PADDING, rect.y + 4, text_width, 0), _FONT_SIZE)
    colour = DANGER if source.points < 0 else PAPER
    position = rect.right - _PADDING, rect.centery
    canvas.draw_text(format_signed(source.points), position, 14, colour, BOLD, "midright")
