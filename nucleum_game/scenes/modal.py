"""The base class of modal menus, and seat widgets that menus share."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from nucleum_game.context import AppContext
from nucleum_game.i18n import N_, _
from nucleum_game.seats import Seat
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Action, ElementKey, Tooltip
from nucleum_game.ui.rich_text import create_seat_icon
from nucleum_game.ui.scene import Scene
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import BRASS, HOVER, INK, SEAT_COLOURS, TITLE, replace_alpha
from nucleum_game.ui.widgets import ButtonStyle, draw_button, draw_panel, measure_button_width

MARGIN = 36
HEADER_HEIGHT = 92
FOOTER_HEIGHT = 84
_COLOUR_NAMES = {
    "red": N_("Red"),
    "teal": N_("Teal"),
    "yellow": N_("Yellow"),
    "blue": N_("Blue"),
    "purple": N_("Purple"),
    "white": N_("White"),
}


def draw_divider(canvas: Canvas, centre: tuple[float, float], width: float) -> None:
    """Draw a horizontal line of `width` with a diamond at `centre`."""
    x, y = centre
    for left in (x - width / 2, x + 12):
        canvas.draw_rect((left, y - 0.5, width / 2 - 12, 1), replace_alpha(BRASS, 120), radius=0)
    canvas.draw_polygon([(x - 5, y), (x, y - 4), (x + 5, y), (x, y + 4)], BRASS)


def _draw_corner_brackets(canvas: Canvas, rect: FRect) -> None:
    """Draw a decorative bracket in each corner of `rect`."""
    for x, dx in ((rect.left, 1), (rect.right, -1)):
        for y, dy in ((rect.top, 1), (rect.bottom, -1)):
            bracket = [(x + 18 * dx, y), (x, y), (x, y + 18 * dy)]
            canvas.draw_polyline(bracket, replace_alpha(BRASS, 150), 1.2)
            canvas.draw_circle((x + 5.5 * dx, y + 5.5 * dy), 1.8, replace_alpha(BRASS, 190))


def draw_colour_picker(
    canvas: Canvas,
    seat: int,
    top_left: tuple[float, float],
    colours: Sequence[str],
    selected_colour: str,
    on_choose: Callable[[str], object],
    taken_colours: Sequence[str] = (),
) -> None:
    """Draw `colours` in a row from `top_left`, keyed `("colour", seat, colour)`."""
    for column, name in enumerate(colours):
        cell = FRect(top_left[0] + 35 * column, top_left[1], 34, 34)
        interaction_state = canvas.add_hotspot(
            ("colour", seat, name),
            cell,
            None if name in taken_colours else partial(on_choose, name),
            tooltip=Tooltip(_(_COLOUR_NAMES[name])),
            disabled_reason=_("Another player has this colour."),
        )
        is_highlighted = name == selected_colour or (
            interaction_state.hovered and name not in taken_colours
        )
        if is_highlighted:
            border_colour = SEAT_COLOURS[name] if name == selected_colour else None
            canvas.draw_circle(cell.center, 17, INK if border_colour else HOVER, border_colour, 2)
        alpha = 255 if is_highlighted else 45 if name in taken_colours else 120
        canvas.draw_icon(create_seat_icon(name).name, cell.center, 19, SEAT_COLOURS[name], alpha)


def format_seat_list(seats: Sequence[Seat], scores: Sequence[int] = ()) -> list[str | Span | Icon]:
    """Return `seats` as one line of rich text, with their icons and any `scores`."""
    line: list[str | Span | Icon] = []
    for index, seat in enumerate(seats):
        line += ["   " if line else "", create_seat_icon(seat.colour), " " + seat.label]
        if scores:
            line.append(Span(f" {scores[index]}", BRASS))
    return line


class ModalScene(Scene):
    """A panel shown over the title screen or the table."""

    is_overlay = True

    def __init__(self, context: AppContext) -> None:
        self.context = context

    def draw_frame(
        self, canvas: Canvas, title: Content, width: float, height: float, has_footer: bool = True
    ) -> FRect:
        """Draw the titled panel around a `width` by `height` body; return the body's rect."""
        size = (
            width + 2 * MARGIN,
            HEADER_HEIGHT + height + (FOOTER_HEIGHT if has_footer else MARGIN),
        )
        panel_rect = FRect((0, 0), size).move_to(center=canvas.rect.center)
        self.draw_background(canvas, panel_rect)
        canvas.draw_text(
            title, (panel_rect.centerx, panel_rect.y + 42), 27, BRASS, TITLE, "center", width
        )
        draw_divider(canvas, (panel_rect.centerx, panel_rect.y + 72), width)
        return FRect(panel_rect.x + MARGIN, panel_rect.y + HEADER_HEIGHT, width, height)

    def draw_background(self, canvas: Canvas, panel_rect: FRect) -> None:
        """Draw the empty panel in `panel_rect`."""
        draw_panel(canvas, panel_rect)
        _draw_corner_brackets(canvas, panel_rect.inflate(-24, -24))

    def draw_back_button(
        self, canvas: Canvas, body: FRect, label: str | None = None, action: Action | None = None
    ) -> None:
        """Draw the Back button below the left edge of `body`, with Esc as its shortcut.

        `action` defaults to popping the scene.
        """
        label = label or _("Back")
        rect = (
            body.x,
            body.bottom + 18,
            max(120, measure_button_width(canvas, label, 14, True)),
            40,
        )
        draw_button(
            canvas,
            ("back",),
            rect,
            label,
            action or self.context.scenes.pop_scene,
            icon="chevron_left",
            size=14,
            shortcut="escape",
        )

    def draw_action_button(
        self,
        canvas: Canvas,
        body: FRect,
        key: ElementKey,
        label: str,
        on_click: Action | None,
        disabled_reason: str | None = None,
        style: ButtonStyle = "primary",
    ) -> FRect:
        """Draw a right-aligned button below `body`, and return its rectangle.

        Enter activates it if `style` is "primary".
        """
        width = max(150, measure_button_width(canvas, label, 14))
        rect = FRect(body.right - width, body.bottom + 18, width, 40)
        draw_button(
            canvas,
            key,
            rect,
            label,
            on_click,
            style=style,
            size=14,
            disabled_reason=disabled_reason,
            shortcut="return" if style == "primary" else None,
        )
        return rect
