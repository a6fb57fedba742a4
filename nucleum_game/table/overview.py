"""The overview: pages over the table that compare all seats side by side.

A game returns its pages from `TableScene.list_overview_pages`. Most pages pass a list of
`OverviewRow` to `draw_seat_table`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from nucleum_game.i18n import _
from nucleum_game.table.standings import Standings, list_leaders
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui import bindings
from nucleum_game.ui.badges import split_into_grid
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip, TooltipSource
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BODY,
    BOLD,
    BRASS,
    FAINT,
    INK,
    MUTED,
    PANEL,
    PAPER,
    TITLE,
    WHITE,
    blend_colours,
    replace_alpha,
)
from nucleum_game.ui.widgets import draw_button, draw_panel, draw_tabs

_MAX_SIZE = 1480, 800
_TITLE_HEIGHT, _SEAT_HEADER_HEIGHT, _MAX_ROW_SCALE = 52, 30, 1.4


class OverviewPage(NamedTuple):
    """A tab of the overview. `draw` fills a rectangle of at least 1228 by 564 units."""

    title: str
    draw: Callable[[Canvas, FRect], object]


class OverviewRow(NamedTuple):
    """A row of a seat table, or a heading if `draw_cell` is None.

    `draw_cell` receives the canvas, a seat and its cell. `height` is scaled to fit the page.
    """

    label: Content
    draw_cell: Callable[[Canvas, int, FRect], object] | None = None
    height: float = 24
    tooltip: TooltipSource = None


def create_text_row(label: Content, format_cell: Callable[[int], Content]) -> OverviewRow:
    """Return a row that shows `format_cell(seat)` for each seat."""

    def draw_cell(canvas: Canvas, seat: int, rect: FRect) -> None:
        canvas.draw_text(format_cell(seat), rect.midleft, 14, max_width=rect.w)

    return OverviewRow(label, draw_cell)


def create_race_row(
    view: TableViewModel,
    label: Content,
    standings: Standings,
    target: int | None = None,
    tooltip: TooltipSource = None,
) -> OverviewRow:
    """Return a row with a progress bar for each seat in `standings`, and a crown icon for each
    leader.

    A bar's maximum is `target`, or the highest value if `target` is None.
    """
    leaders, maximum = list_leaders(standings), target or max([1, *standings.values()])

    def draw_cell(canvas: Canvas, seat: int, rect: FRect) -> None:
        if seat not in standings:
            canvas.draw_text("–", rect.midleft, 14, FAINT)
            return
        colour, is_leader = view.get_seat_colour(seat), seat in leaders
        text = f"{standings[seat]}/{target}" if target else str(standings[seat])
        canvas.draw_text(text, rect.midleft, 14, PAPER, BOLD if is_leader else BODY, max_width=46)
        bar_rect = FRect(rect.x + 50, rect.centery - 4, rect.w - 74, 8)
        bar_colour = colour if is_leader else blend_colours(colour, INK, 0.45)
        canvas.draw_progress_bar(bar_rect, standings[seat] / maximum, bar_colour)
        if is_leader:
            canvas.draw_icon("crown", (rect.right - 9, rect.centery), 17, colour)

    return OverviewRow(label, draw_cell, tooltip=tooltip)


def draw_seat_table(
    canvas: Canvas,
    view: TableViewModel,
    area: FRect,
    rows: Sequence[OverviewRow],
    label_width: float = 136,
) -> None:
    """Draw `rows` in `area`, with their labels on the left and a column for each seat."""
    scale = min(_MAX_ROW_SCALE, (area.h - _SEAT_HEADER_HEIGHT) / sum(row.height for row in rows))
    columns_rect = FRect(area.x + label_width, area.y, area.w - label_width, area.h)
    columns = split_into_grid(columns_rect, len(view.match.seats), 1, 6)
    for seat, column in enumerate(columns):
        colour = view.get_seat_colour(seat)
        canvas.draw_rect(column, blend_colours(PANEL, colour, 0.09), radius=8)
        header_rect = FRect(column.topleft, (column.w, _SEAT_HEADER_HEIGHT - 2))
        canvas.draw_rect(header_rect, colour, radius=8)
        name: Content = [Icon(view.get_seat_icon_name(seat)), " " + view.match.seats[seat].label]
        position = header_rect.x + 8, header_rect.centery
        canvas.draw_text(name, position, 15, INK, BOLD, max_width=column.w - 16)
    y = area.y + _SEAT_HEADER_HEIGHT
    for index, row in enumerate(rows):
        row_rect = FRect(area.x, y, area.w, row.height * scale)
        y = row_rect.bottom
        if row.draw_cell is None:
            canvas.draw_rect(row_rect, PANEL, radius=0)
            canvas.draw_text(row.label, row_rect.midleft, 15, BRASS, TITLE, max_width=area.w)
            continue
        if index:
            canvas.draw_rect((area.x, row_rect.y, area.w, 1), replace_alpha(WHITE, 16), radius=0)
        if row.tooltip:
            label_rect = row_rect.topleft, (label_width, row_rect.h)
            canvas.add_hotspot(("overview", "row", index), label_rect, tooltip=row.tooltip)
        line_count = max(1, int(row_rect.h // 18))
        text_height = min(canvas.measure_paragraph(row.label, label_width - 8), line_count * 18)
        text_rect = area.x, row_rect.centery - text_height / 2, label_width - 8, 0
        canvas.draw_paragraph(row.label, text_rect, 13, MUTED, max_lines=line_count)
        for seat, column in enumerate(columns):
            cell = FRect(column.x, row_rect.y, column.w, row_rect.h)
            row.draw_cell(canvas, seat, cell.inflate(-16, -6))


class OverviewScene(Scene):
    """The overview's frame: its title, a tab for each page and the close button."""

    is_overlay = True

    def __init__(
        self, view: TableViewModel, list_pages: Callable[[], Sequence[OverviewPage]]
    ) -> None:
        self._view = view
        self._list_pages = list_pages
        self._page_index = 0
        self._cache_token = object()
        """Distinguishes this scene's cached layer from that of another game's overview."""

    def _select_page(self, page_index: int) -> None:
        self._page_index = page_index

    def draw(self, canvas: Canvas) -> None:
        close_scene, pages = self._view.context.scenes.pop_scene, self._list_pages()
        canvas.add_hotspot(("backdrop",), canvas.rect, close_scene, mouse_only=True)
        panel_rect = canvas.rect.inflate(-20, -20).clip(
            FRect((0, 0), _MAX_SIZE).move_to(center=canvas.rect.center)
        )
        draw_panel(canvas, panel_rect)
        area = panel_rect.inflate(-32, 0)
        title_y = area.y + _TITLE_HEIGHT / 2 + 2
        canvas.draw_text(_("Overview"), (area.x, title_y), 22, BRASS, TITLE)
        if len(pages) > 1:
            draw_tabs(
                canvas,
                ("overview", "page"),
                FRect(0, 0, 170 * len(pages), 32).move_to(center=(area.centerx, title_y)),
                [(index, page.title) for index, page in enumerate(pages)],
                self._page_index,
                self._select_page,
                size=14,
            )
        draw_button(
            canvas,
            ("back",),
            FRect(0, 0, 32, 32).move_to(midright=(area.right, title_y)),
            on_click=close_scene,
            icon="close",
            tooltip=Tooltip(_("Close")),
            shortcut=(*bindings.BACK.keys, *bindings.OVERVIEW.keys),
        )
        body = FRect(area.x, area.y + _TITLE_HEIGHT, area.w, area.h - _TITLE_HEIGHT - 14)
        page = pages[self._page_index]
        cache_key = self._cache_token, self._view.cache_key, page.title
        canvas.draw_layer("overview", cache_key, body, lambda _canvas: page.draw(canvas, body))
