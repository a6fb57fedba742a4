"""Drawing functions for a city's plots, site icons and name plate."""

from pygame import FRect
from pygame.typing import Point

from nucleum_game.games.nucleum import piece_sprites
from nucleum_game.games.nucleum.isometric import IsometricModel, darken_colour
from nucleum_game.games.nucleum.sprites import CITY_COLOURS
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content, Icon, Span
from nucleum_game.ui.theme import (
    BLACK,
    BOLD,
    BRASS,
    DANGER,
    INK,
    MUTED,
    PAPER,
    TITLE,
    URANIUM,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.nucleum.map_index import City, Site
from rules.nucleum.position import Position

RED_BORDER_COLOUR = blend_colours(DANGER, INK, 0.3)
RED_FILL_COLOUR: Colour = (104, 36, 38)
_NAME_FONT_SIZE = 18

_PLOT_FILL_COLOUR: Colour = (34, 39, 48)
_PRINT_COLOUR = blend_colours(MUTED, PAPER, 0.6)
_PLOT_THICKNESS = 4


def get_city_colour(city: City) -> Colour:
    return CITY_COLOURS[city.colour] if city.colour else BRASS


def draw_plot(canvas: Canvas, rect: FRect, rim_colour: Colour, is_red: bool = False) -> None:
    """Draw the plot under the piece rectangle `rect`."""

    def draw_content(model_canvas: Canvas) -> None:
        model, format_path = IsometricModel(), piece_sprites.format_plot_path
        model.add_path(format_path(0, _PLOT_THICKNESS + 3), replace_alpha(BLACK, 80), None)
        side_colour = darken_colour(rim_colour, 0.55)
        for y_offset in (_PLOT_THICKNESS, _PLOT_THICKNESS / 2):
            model.add_path(format_path(1, y_offset), side_colour, side_colour, 1.5)
        model.add_path(format_path(1), rim_colour, rim_colour, 1)
        model.add_path(format_path(4.5), RED_FILL_COLOUR if is_red else _PLOT_FILL_COLOUR, None)
        piece_sprites.draw_model(model_canvas, model)

    piece_sprites.draw_model_sprite(canvas, ("plot", rim_colour, is_red), rect, draw_content)


def draw_site_print(canvas: Canvas, site: Site, rect: FRect, red_fee: int) -> None:
    """Draw the icons of the empty `site` in `rect`: its piece kinds, or its uranium bonus.

    A red site also shows a Thaler icon, preceded by `red_fee` if the site has no other icons.
    """
    icons = site.icons if site.ground == "urban" else (site.ground,)

    def draw_content(model_canvas: Canvas) -> None:
        if site.bonus:
            model_canvas.draw_icon("mine", (-14, 0), 15, _PRINT_COLOUR)
            model_canvas.draw_text(f"+{site.bonus}", (6, -1), 16, URANIUM, BOLD, "center")
        else:
            size = 23 if len(icons) == 1 else 18
            for index, icon in enumerate(icons):
                x = (index - (len(icons) - 1) / 2) * size * 0.92
                model_canvas.draw_icon(icon, (x, -2), size, _PRINT_COLOUR)
        if site.red and icons:
            # The coin icon distinguishes a red site from a black one without relying on colour.
            model_canvas.draw_icon("thaler", (0, 15), 13)
        elif site.red:
            fee: Content = [str(red_fee), Icon("thaler")]
            model_canvas.draw_text(fee, (1, -1), 15, PAPER, BOLD, "center")

    key = "site print", icons, site.bonus, site.red, red_fee
    piece_sprites.draw_model_sprite(canvas, key, rect, draw_content)


def format_name_plate(state: Position, city: City) -> Content:
    """Return the rich text of the name plate of `city`: its colour symbol and name.

    Where applicable, it includes the city's number for solo games, the capital's multiplier and a
    coal route icon.
    """
    content: list[str | Span | Icon] = [
        Icon(f"colour_{city.colour or 'wild'}", INK),
        f"\N{THIN SPACE}{city.name}",
    ]
    if any(player.is_baron for player in state.players):
        # Before the symbol, the number would read as 10 times itself in a white city.
        content.insert(1, Span(f"\N{THIN SPACE}{city.number}.", INK, BOLD))
    if city.colour is None:
        multiplier = state.component_index.boards.scoring.capital_multiplier
        content.append(Span(f" ×{multiplier}", INK, BOLD))
    if any(area.cities & city.bit for area in state.map.coal):
        content += ["\N{THIN SPACE}", Icon("wagon", INK)]
    return content


def compute_name_plate_rect(
    canvas: Canvas, content: Content, midtop: Point, font_size: float = _NAME_FONT_SIZE
) -> FRect:
    """Return the padded rectangle at `midtop` that fits `content` at `font_size`, as measured on
    `canvas`.
    """
    size = canvas.measure_text(content, font_size, TITLE)
    return FRect(0, 0, size.x + 10, size.y + 1).move_to(midtop=midtop)


def draw_name_plate(
    canvas: Canvas,
    content: Content,
    midtop: Point,
    colour: Colour,
    font_size: float = _NAME_FONT_SIZE,
) -> None:
    rect = compute_name_plate_rect(canvas, content, midtop, font_size)
    canvas.draw_rect(rect.move(0, 3), darken_colour(colour, 0.65), radius=6)
    canvas.draw_rect(rect, blend_colours(colour, PAPER, 0.15), radius=6)
    canvas.draw_text(content, rect.center, font_size, INK, TITLE, "center")
