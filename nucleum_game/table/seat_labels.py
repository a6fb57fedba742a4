"""Seat names and icons as rich text."""

from nucleum_game.seats import Seat
from nucleum_game.ui.rich_text import RichText, create_seat_icon
from nucleum_game.ui.text import Icon, Span
from nucleum_game.ui.theme import BOLD, SEAT_COLOURS


def get_seat_icon(seat: Seat) -> Icon:
    return create_seat_icon(seat.colour)


def format_seat_name(seat: Seat) -> RichText:
    return [Span(seat.label, SEAT_COLOURS[seat.colour], BOLD)]
