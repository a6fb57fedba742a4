"""Sprites of towns, houses and power lines, in board units."""

from functools import partial
from zlib import crc32

from pygame import FRect, Vector2
from pygame.typing import Point

from nucleum_game.games.powergrid.geometry import (
    COST_LABEL_SIZE,
    HOUSE_SIZE,
    LABEL_FONT_SIZE,
    NAME_PLATE_HEIGHT,
    PYLON_SIZE,
    TOWN_SIZE,
    get_house_rect,
    measure_name_width,
)
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    BLACK,
    BOLD,
    BRASS,
    ELECTRIC,
    INK,
    PAPER,
    TITLE,
    WHITE,
    Colour,
    blend_colours,
    replace_alpha,
)

_STEEL_COLOUR: Colour = (176, 188, 196)
_WIRE_COLOUR: Colour = (196, 176, 128)
_SKYLINE_COLOUR: Colour = (84, 98, 112)
_TREE_COLOUR: Colour = (52, 104, 76)
_SKYLINES = (
    ((9, 9, 6), (19, 8, 9), (30, 6, 13), (38, 11, 7), (52, 9, 8)),
    ((8, 10, 7), (20, 6, 13), (28, 11, 7), (41, 8, 10), (51, 10, 6)),
    ((9, 9, 8), (20, 11, 6), (33, 8, 9), (43, 6, 13), (51, 10, 7)),
)
"""The variants of a town's background buildings, each as (left, width, wall height)."""
_PLOT_COUNT, _PLOT_CENTRE_Y = 3, 21


def draw_town(canvas: Canvas, name: str, rect: FRect, tint: Colour, open_plot_count: int) -> None:
    """Draw a town without houses in `rect`: its skyline, plots and name plate."""

    def draw_sprite(sprite: Canvas) -> None:
        left = (rect.w - TOWN_SIZE.x) / 2
        _draw_skyline(sprite, left, crc32(name.encode()) % len(_SKYLINES))
        for index in range(_PLOT_COUNT):
            _draw_plot(
                sprite, get_house_rect(sprite.rect, index).centerx, tint, index < open_plot_count
            )
        plate = get_name_plate_rect(name, sprite.rect)
        sprite.draw_rect(plate, blend_colours(tint, PAPER, 0.55), blend_colours(tint, INK, 0.5), 4)

    canvas.draw_sprite(("town", name, tint, open_plot_count), rect.size, draw_sprite, rect.center)
    plate = get_name_plate_rect(name, rect)
    canvas.draw_text(name, plate.center, LABEL_FONT_SIZE, INK, TITLE, "center", plate.w)


def get_name_plate_rect(name: str, city_rect: FRect) -> FRect:
    plate = FRect(0, 0, measure_name_width(name), NAME_PLATE_HEIGHT)
    return plate.move_to(midbottom=city_rect.midbottom)


def _draw_skyline(canvas: Canvas, left: float, variant: int) -> None:
    ground = _PLOT_CENTRE_Y - 1
    canvas.draw_rect((left, ground - 4, TOWN_SIZE.x, 15), replace_alpha(BLACK, 110), radius=8)
    for x in (left + 6, left + TOWN_SIZE.x - 6):
        canvas.draw_polygon([(x - 4.5, ground), (x, ground - 13), (x + 4.5, ground)], _TREE_COLOUR)
    for offset, width, height in _SKYLINES[variant]:
        x, eaves = left + offset, ground - height
        apex = x + width / 2, eaves - 30 / width - 1
        canvas.draw_polygon(
            [(x, ground), (x, eaves), apex, (x + width, eaves), (x + width, ground)],
            _SKYLINE_COLOUR,
            INK,
            0.6,
        )
        canvas.draw_polygon(
            [(apex[0], ground), apex, (x + width, eaves), (x + width, ground)],
            replace_alpha(INK, 90),
        )
        canvas.draw_rect((x + width / 4 - 0.5, eaves + 1, 1.6, 2.4), INK, radius=0)


def _draw_plot(canvas: Canvas, x: float, tint: Colour, is_open: bool) -> None:
    def list_corners(y: float) -> list[Point]:
        return [(x - 11, y), (x, y - 5.5), (x + 11, y), (x, y + 5.5)]

    rim_colour = blend_colours(tint, PAPER, 0.45) if is_open else blend_colours(tint, INK, 0.45)
    fill_colour = blend_colours(INK, tint, 0.45 if is_open else 0.1)
    canvas.draw_polygon(list_corners(_PLOT_CENTRE_Y + 2), blend_colours(tint, INK, 0.6))
    canvas.draw_polygon(list_corners(_PLOT_CENTRE_Y), fill_colour, rim_colour, 1.2)


def draw_house(
    canvas: Canvas, rect: FRect, seat_icon_name: str, colour: Colour, is_powered: bool
) -> None:
    """Draw a house in `rect`, with `seat_icon_name` on a roof of `colour`."""
    canvas.draw_sprite(
        ("house", seat_icon_name, colour, is_powered),
        rect.size,
        partial(_draw_house_sprite, seat_icon_name, colour, is_powered),
        rect.center,
    )


def _draw_house_sprite(
    seat_icon_name: str, colour: Colour, is_powered: bool, sprite: Canvas
) -> None:
    wall_colour = (236, 176, 92) if is_powered else (66, 76, 92)
    window_colour = (255, 252, 214) if is_powered else INK
    with sprite.open_viewport(sprite.rect, (0, 0), sprite.rect.w / HOUSE_SIZE.x) as canvas:
        gable = [(17, 25.5), (17, 14), (20, 3), (22.5, 12), (22.5, 22)]
        canvas.draw_polygon(gable, blend_colours(wall_colour, INK, 0.4), INK, 0.8)
        canvas.draw_polygon([(2.5, 14), (17, 14), (17, 25.5), (2.5, 24)], wall_colour, INK, 0.8)
        for x, y in ((4.6, 17.4), (10.8, 17.9)):
            canvas.draw_rect((x, y, 4.2, 4.8), window_colour, radius=0.5)
        canvas.draw_rect((19, 15.5, 2, 4.4), window_colour, radius=0)
        canvas.draw_line((20, 2), (23, 12), blend_colours(colour, INK, 0.35), 1.6)
        canvas.draw_polygon([(4, 1), (20, 1.6), (17.6, 15.6), (0.6, 14.6)], colour, INK, 0.8)
        canvas.draw_line((4.8, 2), (19, 2.6), blend_colours(colour, WHITE, 0.55))
        canvas.draw_icon(seat_icon_name, (10.6, 8.6), 9, INK)


def draw_light_pools(canvas: Canvas, house_rects: list[FRect]) -> None:
    """Draw a glow at the base of each powered house in `house_rects`."""
    if house_rects:
        centres = [(rect.centerx, rect.y + rect.h * 0.7) for rect in house_rects]
        canvas.draw_glows(centres, house_rects[0].h * 1.9, replace_alpha(ELECTRIC, 190))


def draw_power_line(canvas: Canvas, start: Point, end: Point) -> None:
    """Draw two wires from `start` to `end`, on a dark line that separates them from the terrain."""
    offset = Vector2(0, 1.5).rotate((Vector2(end) - start).angle)
    canvas.draw_uncached_polyline((start, end), INK, 5)
    for side in (offset, -offset):
        canvas.draw_uncached_polyline((side + start, side + end), _WIRE_COLOUR)


def draw_pylon(canvas: Canvas, rect: FRect) -> None:
    def draw_sprite(sprite: Canvas) -> None:
        sprite.draw_rect((0, 17, 12, 3), replace_alpha(BLACK, 110), radius=2)
        frame = [(2.5, 18.5), (6, 1), (9.5, 18.5), (3.6, 13), (7.5, 9)]
        for colour, width in ((INK, 2.2), (_STEEL_COLOUR, 0.9)):
            sprite.draw_polyline(frame, colour, width)
            sprite.draw_line((1.2, 5), (10.8, 5), colour, width)

    canvas.draw_sprite("pylon", PYLON_SIZE, draw_sprite, rect.center)


def draw_connection_cost(
    canvas: Canvas, cost: int, centre: Point, fill_colour: Colour = INK, text_colour: Colour = PAPER
) -> None:
    def draw_sprite(sprite: Canvas) -> None:
        sprite.draw_rect(sprite.rect, fill_colour, blend_colours(fill_colour, BRASS, 0.55), 6)
        sprite.draw_text(
            str(cost), sprite.rect.center, LABEL_FONT_SIZE, text_colour, BOLD, "center"
        )

    canvas.draw_sprite(
        ("connection cost", cost, fill_colour, text_colour), COST_LABEL_SIZE, draw_sprite, centre
    )
