"""New-game option widgets, shared by the setup screen and the lobby."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from nucleum_game.frontend.game_frontend import Frontends
from nucleum_game.frontend.setup import GameOption
from nucleum_game.game_registry import GAMES
from nucleum_game.i18n import _, ngettext
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.hotspots import Tooltip
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BOLD,
    BRASS,
    HOVER,
    INK,
    LINE,
    MUTED,
    PAPER,
    RAISED,
    TITLE,
    blend_colours,
)
from nucleum_game.ui.widgets import draw_button, draw_tabs

_ARROW_BUTTON_WIDTH = 34


def format_player_range(game: str) -> str:
    """Return the range of player counts of `game` as text."""
    seat_counts = GAMES[game].SEATS
    template = ngettext("{least} to {most} player", "{least} to {most} players", seat_counts[-1])
    return template.format(least=seat_counts[0], most=seat_counts[-1])


def draw_game_tiles(
    canvas: Canvas,
    area: FRect,
    frontends: Frontends,
    selected_game: str,
    on_choose: Callable[[str], object],
) -> None:
    """Draw a row with one tile per game, each keyed `("game", name)`."""
    width = (area.w + 10) / len(GAMES) - 10
    for column, (name, definition) in enumerate(GAMES.items()):
        tile = FRect(area.x + column * (width + 10), area.y, width, area.h)
        is_selected = name == selected_game
        interaction_state = canvas.add_hotspot(("game", name), tile, partial(on_choose, name))
        fill_colour = (
            blend_colours(INK, BRASS, 0.2)
            if is_selected
            else HOVER
            if interaction_state.hovered
            else RAISED
        )
        canvas.draw_rect(tile, fill_colour, BRASS if is_selected else None, radius=10)
        radio_centre = (tile.x + 28, tile.centery)
        canvas.draw_circle(
            radio_centre, 12, BRASS if is_selected else INK, None if is_selected else LINE, 1.5
        )
        if is_selected:
            canvas.draw_icon("check", radio_centre, 14, INK)
        left, title_y = tile.x + 54, tile.centery - 10
        canvas.draw_text(
            _(definition.TITLE), (left, title_y), 19, BRASS if is_selected else PAPER, TITLE
        )
        players_text: Content = [Icon("people"), " " + format_player_range(name)]
        canvas.draw_text(players_text, (tile.right - 16, title_y), 13, PAPER, anchor="midright")
        canvas.draw_text(
            frontends[name].setup.get_description(),
            (left, title_y + 23),
            12,
            MUTED,
            max_width=tile.w - 70,
        )


def draw_option_selector(
    canvas: Canvas,
    rect: FRect,
    option: GameOption,
    selected_value: str,
    on_choose: Callable[[str], object],
) -> None:
    """Draw the choices of `option` as tabs keyed `(name, value)`.

    If they do not fit in `rect`, draw only `selected_value`, between two arrow buttons.
    """
    required_width = sum(
        canvas.measure_text(label, 13, BOLD).x + 20 for _value, label in option.choices
    )
    if required_width <= rect.w:
        draw_tabs(canvas, (option.name,), rect, option.choices, selected_value, on_choose)
        return
    values = [value for value, _label in option.choices]
    index = values.index(selected_value)
    canvas.draw_rect(rect, INK, LINE, radius=rect.h / 2)
    label = option.choices[index][1]
    canvas.draw_text(
        label, rect.center, 13, PAPER, BOLD, "center", rect.w - 2 * _ARROW_BUTTON_WIDTH
    )
    for step, icon, x, tooltip_text in (
        (-1, "chevron_left", rect.x, _("Previous")),
        (1, "chevron_right", rect.right - _ARROW_BUTTON_WIDTH, _("Next")),
    ):
        on_click = partial(on_choose, values[(index + step) % len(values)])
        button_rect = (x, rect.y, _ARROW_BUTTON_WIDTH, rect.h)
        draw_button(
            canvas,
            (option.name, step),
            button_rect,
            "",
            on_click,
            style="quiet",
            icon=icon,
            tooltip=Tooltip(tooltip_text),
        )
