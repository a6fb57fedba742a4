"""Drawing functions for the Baron's portrait, stopblock, die and Logic card."""

from pygame import FRect, Vector2

from nucleum_game.games.nucleum.text import baron_messages as messages
from nucleum_game.i18n import _
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    BLACK,
    BOLD,
    BRASS,
    DANGER,
    INK,
    PAPER,
    RAISED,
    Colour,
    blend_colours,
)
from rules.nucleum.baron_components import LogicCard

_PIP_OFFSETS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
}


def draw_portrait(canvas: Canvas, rect: FRect, colour: Colour) -> None:
    """Draw the Baron's portrait with a brass border. Requires `rect.h >= rect.w`."""
    border_width = max(1, rect.w / 50)
    canvas.draw_rect(rect, blend_colours(INK, colour, 0.16), radius=rect.w / 9)
    icon_size = rect.w - 2 * border_width
    canvas.draw_icon(
        "baron", (rect.centerx, rect.bottom - border_width - icon_size / 2), icon_size, colour
    )
    canvas.draw_rect(rect, None, BRASS, rect.w / 9, border_width)


def draw_stopblock(canvas: Canvas, rect: FRect) -> None:
    """Draw the stopblock: a buffer stop on the back of the Baron's Directive."""
    canvas.draw_rect(rect, BLACK, BRASS, rect.h * 0.12)
    beam_rect = FRect(0, 0, rect.w * 0.76, rect.h * 0.3).move_to(center=rect.center)
    beam_rect.y -= rect.h * 0.1
    for x in (0.2, 0.72):
        post_rect = (
            beam_rect.x + beam_rect.w * x,
            beam_rect.bottom,
            beam_rect.w * 0.08,
            rect.h * 0.3,
        )
        canvas.draw_rect(post_rect, BRASS, radius=0)
    for stripe_index in range(5):
        stripe_rect = (
            beam_rect.x + beam_rect.w * stripe_index / 5,
            beam_rect.y,
            beam_rect.w / 5,
            beam_rect.h,
        )
        canvas.draw_rect(stripe_rect, PAPER if stripe_index % 2 else DANGER, radius=0)


def draw_die(canvas: Canvas, rect: FRect, roll: int) -> None:
    canvas.draw_rect(rect, PAPER, radius=rect.w / 5)
    for pip_offset in _PIP_OFFSETS.get(roll, ()):
        canvas.draw_circle(rect.center + Vector2(pip_offset) * rect.w / 4, rect.w / 10, INK)
    if roll not in _PIP_OFFSETS:
        canvas.draw_text(str(roll), rect.center, rect.h / 2, INK, BOLD, "center")


def draw_logic_card(canvas: Canvas, rect: FRect, card: LogicCard) -> None:
    canvas.draw_rect(rect, RAISED, BRASS, 7)
    content_rect = rect.inflate(-16, -8)
    canvas.draw_text(_("Logic card"), (content_rect.x, content_rect.y + 9), 11, BRASS, BOLD)
    y = content_rect.y + 19
    for row in messages.format_logic_card(card):
        y += canvas.draw_paragraph(row, (content_rect.x, y, content_rect.w, 0), 12) + 1
