"""Cached sprites of the map's pieces, at any size.

A piece is drawn in a square whose side represents `PIECE_SIZE` model units.
"""

from collections.abc import Callable, Hashable

from pygame import FRect, Vector2
from pygame.typing import Point

from nucleum_game.games.nucleum import piece_models
from nucleum_game.games.nucleum.isometric import IsometricModel, darken_colour
from nucleum_game.ui import raster
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    BLACK,
    BRASS,
    INK,
    MUTED,
    SEAT_COLOURS,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.nucleum.component_index import Piece

NEUTRAL_COLOUR: Colour = (176, 168, 150)
TURBINE_PERIOD = 45
"""The rotational symmetry of the turbine icon, in degrees."""
PIECE_SIZE = 56
PLOT_SIZE = Vector2(70, 44)
"""The diagonals of a plot, in model units."""
GROUND_OFFSET = Vector2(0, 13)
"""The offset from the centre of a piece's rectangle to the centre of its plot."""
TRACK_GAUGE = 9
BALLAST_COLOUR: Colour = (44, 36, 32)
RAIL_COLOUR: Colour = (226, 222, 210)
SLEEPER_COLOUR = blend_colours(INK, BRASS, 0.72)

_MODEL_BOUNDS = FRect(-38, -56, 76, 86)
_FRACTION_STEP_COUNT = 12
"""The number of cached steps of a height fraction or a lit fraction."""
_SEAT_ICON_BY_COLOUR = {colour: f"seat_{name}" for name, colour in SEAT_COLOURS.items()}


def convert_model_point(rect: FRect, point: Point = (0, 0)) -> Vector2:
    """Return the canvas position of the projected model `point` for a piece in `rect`."""
    return rect.center + (GROUND_OFFSET + point) * (rect.h / PIECE_SIZE)


def compute_piece_rect(plot_centre: Point, size: float) -> FRect:
    """Return the rectangle of a piece of `size` whose plot is at `plot_centre`."""
    centre = plot_centre - GROUND_OFFSET * (size / PIECE_SIZE)
    return FRect(0, 0, size, size).move_to(center=centre)


def draw_model_sprite(
    canvas: Canvas,
    key: Hashable,
    rect: FRect,
    draw_content: Callable[[Canvas], object],
    alpha: float = 255,
) -> None:
    """Draw a cached sprite for `rect`. `draw_content` draws in projected model coordinates."""
    zoom = rect.h / PIECE_SIZE

    def draw_sprite(sprite_canvas: Canvas) -> None:
        origin = -Vector2(_MODEL_BOUNDS.topleft) * zoom
        with sprite_canvas.open_viewport(sprite_canvas.rect, origin, zoom) as model_canvas:
            draw_content(model_canvas)

    size, centre = Vector2(_MODEL_BOUNDS.size) * zoom, _MODEL_BOUNDS.center
    canvas.draw_sprite(key, size, draw_sprite, convert_model_point(rect, centre), alpha=alpha)


def draw_model(canvas: Canvas, model: IsometricModel) -> None:
    """Rasterise `model` at the origin of a sprite's `canvas`."""
    x, y = canvas.convert_to_pixels((0, 0))
    transform = f"translate({x} {y}) scale({canvas.scale})"
    surface = raster.rasterise_elements(
        f'<g transform="{transform}">{"".join(model.elements)}</g>', canvas.surface.size
    )
    raster.blit_premultiplied_surface(canvas.surface, raster.premultiply_alpha(surface), (0, 0))


def _quantise_fraction(fraction: float) -> float:
    return round(max(0, fraction) * _FRACTION_STEP_COUNT) / _FRACTION_STEP_COUNT


def draw_piece(
    canvas: Canvas,
    piece: Piece,
    rect: FRect,
    colour: Colour,
    energized: bool = False,
    alpha: float = 255,
    *,
    height_fraction: float = 1,
    lit_fraction: float = 0,
) -> None:
    """Draw `piece` in `rect` in `colour`, with the icon of the seat that has that colour, if any.

    `height_fraction` scales its height and may exceed 1. `lit_fraction` is the fraction of floors
    lit, from the bottom; `energized` overrides it with 1.
    """
    height_fraction = _quantise_fraction(height_fraction)
    lit_fraction = 1 if energized else min(1, _quantise_fraction(lit_fraction))

    def draw_content(model_canvas: Canvas) -> None:
        model = IsometricModel(height_fraction)
        shape_centre = piece_models.add_piece(model, piece, colour, lit_fraction)
        draw_model(model_canvas, model)
        if piece.kind == "turbine":
            rotor_centre = piece_models.ROTOR_CENTRE * height_fraction
            model_canvas.draw_icon("piece_turbine", rotor_centre, 27 * height_fraction, colour)
        if icon_name := _SEAT_ICON_BY_COLOUR.get(colour):
            model_canvas.draw_icon(icon_name, shape_centre, 10.5, INK)

    key = "piece", piece.kind, piece.row, piece.icons, colour, height_fraction, lit_fraction
    draw_model_sprite(canvas, key, rect, draw_content, alpha)


def draw_rotor(canvas: Canvas, rect: FRect, colour: Colour, angle: float, alpha: float) -> None:
    """Draw the rotor of the turbine in `rect`, rotated by `angle` degrees."""
    centre = convert_model_point(rect, piece_models.ROTOR_CENTRE)
    canvas.draw_icon("piece_turbine", centre, rect.h * 27 / PIECE_SIZE, colour, alpha, angle)


def draw_plant(canvas: Canvas, rect: FRect, is_coal_only: bool, has_nucleum: bool) -> None:
    def draw_content(model_canvas: Canvas) -> None:
        model = IsometricModel()
        piece_models.add_plant(model, is_coal_only, has_nucleum)
        draw_model(model_canvas, model)
        if has_nucleum:
            model_canvas.draw_icon("nucleum", piece_models.REACTOR_CENTRE, 30)
        elif not is_coal_only:
            model_canvas.draw_icon("nucleum_slot", piece_models.REACTOR_CENTRE, 15, INK)

    draw_model_sprite(canvas, ("plant", is_coal_only, has_nucleum), rect, draw_content)


def get_smoke_origin(piece: Piece | None) -> Vector2:
    """Return the model point that emits the smoke of `piece`, or of a plant if it is None."""
    if piece is None:
        return piece_models.PLANT_CHIMNEY_TOP
    if piece.kind == "factory":
        return Vector2(0, -37 - 4 * piece.row)
    return Vector2(4, -22 - 5 * piece.row)


def draw_smoke(canvas: Canvas, rect: FRect, piece: Piece | None) -> None:
    """Draw static smoke above `piece` in `rect`, or above a power plant if `piece` is None."""
    zoom = rect.h / PIECE_SIZE * (0.7 if piece and piece.kind != "factory" else 1)

    def draw_sprite(sprite_canvas: Canvas) -> None:
        for index, (x, y) in enumerate(((5, 25), (7, 20), (11, 15), (17, 11), (24, 8))):
            colour = replace_alpha((214, 218, 224), 120 - 22 * index)
            sprite_canvas.draw_circle((x * zoom, y * zoom), (3 + 1.1 * index) * zoom, colour)

    centre = convert_model_point(rect, get_smoke_origin(piece)) + Vector2(11, -14) * zoom
    canvas.draw_sprite("smoke", Vector2(32, 30) * zoom, draw_sprite, centre)


def format_plot_path(inset: float = 0, y_offset: float = 0) -> str:
    """Return the SVG path of a plot's diamond, `inset` model units narrower on each side."""
    x, y = PLOT_SIZE / 2 * (1 - 2 * inset / PLOT_SIZE.x)
    return f"M{-x} {y_offset}L0 {y_offset - y}L{x} {y_offset}L0 {y_offset + y}Z"


def draw_site_outline(
    canvas: Canvas,
    rect: FRect,
    fill: Colour | None,
    border: Colour,
    border_width: float,
) -> None:
    """Draw the diamond of the plot under the piece in `rect`."""

    def draw_content(model_canvas: Canvas) -> None:
        model = IsometricModel()
        model.add_path(format_plot_path(3), fill, border, border_width * PIECE_SIZE / rect.h)
        draw_model(model_canvas, model)

    draw_model_sprite(canvas, ("plot outline", fill, border, border_width), rect, draw_content)


def draw_track(
    canvas: Canvas, rect: FRect, colour: Colour, angle: float, vertical_scale: float = 1
) -> None:
    """Draw a track segment in `rect`, rotated by `angle` degrees, on ballast tinted
    with `colour`.
    """

    def draw_sprite(sprite_canvas: Canvas) -> None:
        width, height = sprite_canvas.rect.size
        bed_colour = blend_colours(BALLAST_COLOUR, colour, 0.2)
        sprite_canvas.draw_rect((0, height * 0.22, width, height * 0.56), bed_colour, radius=0)
        for index in range(9):
            sleeper_rect = width * (index + 0.3) / 9, height * 0.27, width * 0.04, height * 0.46
            sprite_canvas.draw_rect(sleeper_rect, SLEEPER_COLOUR, radius=0)
        for y in (0.36, 0.59):
            sprite_canvas.draw_rect((0, height * y, width, height * 0.05), RAIL_COLOUR, radius=0)

    canvas.draw_sprite(
        ("track", colour), rect.size, draw_sprite, rect.center, angle, height_scale=vertical_scale
    )


def draw_space_outline(
    canvas: Canvas,
    rect: FRect,
    angle: float,
    fill: Colour | None,
    border: Colour,
    border_width: float = 2,
) -> None:
    """Draw the outline of a railway space, rotated by `angle` degrees."""

    def draw_sprite(sprite_canvas: Canvas) -> None:
        sprite_canvas.draw_rect(sprite_canvas.rect, fill, border, 6, border_width)

    canvas.draw_sprite(
        ("slab", fill, border, border_width), rect.size, draw_sprite, rect.center, angle
    )


def draw_worker(canvas: Canvas, centre: Point, size: float, colour: Colour) -> None:
    """Draw a worker at `centre` in `colour`, with the icon of the seat that has that colour, if
    any.
    """

    def draw_sprite(sprite_canvas: Canvas) -> None:
        middle = Vector2(sprite_canvas.rect.center)
        shadow_rect = FRect(0, 0, size, size * 0.26).move_to(
            center=middle + Vector2(0, size * 0.45)
        )
        sprite_canvas.draw_rect(shadow_rect, replace_alpha(BLACK, 110), radius=size)
        side_centre = middle + Vector2(0.07, -0.04) * size
        sprite_canvas.draw_icon("worker", side_centre, size, darken_colour(colour, 0.45))
        sprite_canvas.draw_icon("worker", middle, size, colour)
        if icon_name := _SEAT_ICON_BY_COLOUR.get(colour):
            sprite_canvas.draw_icon(icon_name, middle + Vector2(0, size * 0.08), size * 0.33, INK)

    canvas.draw_sprite(("worker", colour), (size * 1.2, size * 1.2), draw_sprite, centre)


def draw_seat_marker(
    canvas: Canvas, icon_name: str, centre: Point, size: float, colour: Colour
) -> None:
    """Draw `icon_name` in `colour` at `centre`, with a dark outline for contrast."""
    canvas.draw_icon(icon_name, centre, size * 1.4, INK)
    canvas.draw_icon(icon_name, centre, size, colour)


def draw_uranium_cubes(
    canvas: Canvas, cube_count: int, capacity: int, centre: Point, size: float
) -> None:
    """Draw a row of `capacity` slots: `cube_count` uranium cubes, then a dot per empty slot."""
    pitch = size * 0.9
    tray_rect = FRect(0, 0, pitch * capacity + size * 0.2, size * 1.1).move_to(center=centre)
    canvas.draw_rect(tray_rect, replace_alpha(INK, 225), radius=size / 2)
    for index in range(capacity):
        position = (centre[0] + (index - (capacity - 1) / 2) * pitch, centre[1])
        if index < cube_count:
            canvas.draw_icon("uranium", position, size * 1.1)
        else:
            canvas.draw_circle(position, size * 0.18, MUTED)
