"""Layout and background of the seat cards. Each game draws their content."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from nucleum_game.table.extension import STATUS_STRIP_HEIGHT, SeatStatusProvider
from nucleum_game.table.floating_panel import draw_floating_panel
from nucleum_game.table.layout import GAP
from nucleum_game.table.redraw_schedule import RedrawDelay
from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas

_MAX_CARD_WIDTH = 340


def draw_seat_cards(
    canvas: Canvas,
    view: TableViewModel,
    area: FRect,
    seat_status: SeatStatusProvider | None,
    draw_card: Callable[[int, FRect], object],
    get_cache_key: Callable[[int], object],
    positions: Sequence[float] | None = None,
) -> None:
    """Draw a row of floating cards in seat order, each over its LAN status strip, if any.

    `draw_card(seat, rect)` is called when `view.cache_key` or `get_cache_key(seat)` changes.
    `positions` overrides each seat's index in the row.
    """
    seat_count = len(view.match.seats)
    width = min(_MAX_CARD_WIDTH, (area.w + GAP) / seat_count - GAP)
    for seat, position in enumerate(positions or range(seat_count)):
        rect = FRect(area.x + position * (width + GAP), area.y, width, area.h)
        if seat_status:
            strip_rect = FRect(rect.x + 4, rect.bottom, rect.w - 8, STATUS_STRIP_HEIGHT)
            seat_status.draw_status_strip(canvas, seat, strip_rect)
        draw_floating_panel(
            canvas,
            ("seat", seat),
            rect,
            partial(_draw_unpadded_card, draw_card, seat, rect),
            (view.cache_key, get_cache_key(seat)),
            accent=view.get_seat_colour(seat) if view.is_active(seat) else None,
            deferred=view.redraw_schedule.is_deferred(RedrawDelay.SEAT_CARDS),
        )


def _draw_unpadded_card(
    draw_card: Callable[[int, FRect], object], seat: int, rect: FRect, _content_rect: FRect
) -> None:
    draw_card(seat, rect)
