"""Sorting and drawing of standings, which map each seat to its value in one category."""

from collections.abc import Mapping

from pygame import FRect
from pygame.typing import Point

from nucleum_game.table.view_model import TableViewModel
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.rich_text import RichText
from nucleum_game.ui.text import Icon
from nucleum_game.ui.theme import BOLD, INK, PAPER

type Standings = Mapping[int, int]
"""Values by seat. The highest value leads."""

_HEIGHT, _ICON_SIZE, _PADDING = 15, 10, 2.5


def sort_seats(standings: Standings) -> list[int]:
    """Return the seats by descending value, and in seat order if tied."""
    return sorted(standings, key=lambda seat: (-standings[seat], seat))


def list_leaders(standings: Standings) -> list[int]:
    """Return the seats with the highest value, or an empty list if that value is 0."""
    highest_value = max(standings.values(), default=0)
    return [seat for seat, value in standings.items() if value == highest_value > 0]


def list_standings_lines(view: TableViewModel, standings: Standings) -> list[RichText]:
    """Return a tooltip line for each seat, with its name and value."""
    return [
        [
            Icon(view.get_seat_icon_name(seat), view.get_seat_colour(seat)),
            " ",
            *view.format_seat_name(seat),
            f": {standings[seat]}",
        ]
        for seat in sort_seats(standings)
    ]


def _measure_entry_width(canvas: Canvas, value: int) -> float:
    return _ICON_SIZE + 2 + canvas.measure_text(str(value), 12, BOLD).x + 2 * _PADDING


def measure_standings_width(canvas: Canvas, standings: Standings) -> float:
    return sum(_measure_entry_width(canvas, value) for value in standings.values())


def draw_standings(
    canvas: Canvas, view: TableViewModel, standings: Standings, midleft: Point
) -> FRect:
    """Draw each seat's icon and value in a row at `midleft`, in descending order, and return the
    row's rectangle.

    A leader's entry is filled with its seat colour.
    """
    rect = FRect(0, 0, measure_standings_width(canvas, standings), _HEIGHT).move_to(midleft=midleft)
    canvas.draw_rect(rect, INK, radius=4)
    x, leaders = rect.x, list_leaders(standings)
    for seat in sort_seats(standings):
        width, colour = _measure_entry_width(canvas, standings[seat]), view.get_seat_colour(seat)
        is_leader = seat in leaders
        if is_leader:
            canvas.draw_rect((x, rect.y, width - 1, rect.h), colour, radius=4)
        icon_centre = x + _PADDING + _ICON_SIZE / 2, rect.centery
        canvas.draw_icon(
            view.get_seat_icon_name(seat), icon_centre, _ICON_SIZE, INK if is_leader else colour
        )
        text_position = x + _PADDING + _ICON_SIZE + 1, rect.centery
        canvas.draw_text(str(standings[seat]), text_position, 12, INK if is_leader else PAPER, BOLD)
        x += width
    return rect
