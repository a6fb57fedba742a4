"""The isometric models of buildings, mines, turbines and power plants.

Each `add_` function that models a piece returns the projected position of its owner's seat icon.
"""

from dataclasses import dataclass
from typing import assert_never

from pygame import Vector2

from nucleum_game.games.nucleum.isometric import (
    Box,
    IsometricModel,
    Vertex,
    darken_colour,
    lighten_colour,
)
from nucleum_game.ui.theme import (
    BLACK,
    BRASS,
    INK,
    PAPER,
    URANIUM,
    Colour,
    blend_colours,
    replace_alpha,
)
from rules.nucleum.component_index import Piece

ROTOR_CENTRE = Vector2(0, -15)
"""The projected centre of a turbine's rotor."""
REACTOR_CENTRE = Vector2(5, -17)
"""The projected centre of a plant's Nucleum."""
PLANT_CHIMNEY_TOP = Vector2(-12, -42)

_DARK_WALL: Colour = (92, 104, 128)
_DARK_WINDOW: Colour = (20, 26, 40)
_LIT_WINDOW: Colour = (255, 250, 190)
_BRICK: Colour = (168, 92, 66)
_CONCRETE: Colour = (150, 158, 168)


@dataclass(frozen=True, slots=True)
class _Palette:
    """The colours of a building whose floors are lit up to `lit_fraction`."""

    roof: Colour
    lit_fraction: float

    def get_wall_colour(self, lit_colour: Colour) -> Colour:
        return blend_colours(_DARK_WALL, lit_colour, self.lit_fraction)

    def get_window_colour(self, floor_index: int, floor_count: int) -> Colour:
        return _LIT_WINDOW if floor_index < self.lit_fraction * floor_count else _DARK_WINDOW


def _add_floors(
    model: IsometricModel,
    box: Box,
    palette: _Palette,
    wall_colour: Colour,
    floor_count: int,
    column_count: int,
) -> None:
    model.add_box(box, wall_colour, palette.roof)
    pitch = (box.height - 2) / floor_count
    for index in range(floor_count):
        colour = palette.get_window_colour(index, floor_count)
        model.add_window_row(box, 1 + pitch * (index + 0.18), pitch * 0.62, column_count, colour)


def _add_flag(model: IsometricModel, base: Vertex) -> None:
    """Add the flag that identifies a government building."""
    x, y, z = base
    model.add_beam(PAPER, 0.9, base, (x, y, z + 11))
    model.add_face(BRASS, (x, y, z + 11.5), (x + 5, y - 5, z + 8.5), (x, y, z + 5.5))


def _add_chimney(model: IsometricModel, base: Vertex, height: float, colour: Colour) -> None:
    model.add_cylinder(base, 2.9, height - 4, colour, colour)
    model.add_cylinder((base[0], base[1], base[2] + height - 4), 3.2, 4, PAPER, INK)


def _add_residence(model: IsometricModel, piece: Piece, palette: _Palette) -> Vector2:
    level, wall_colour = piece.row + 1, palette.get_wall_colour((226, 160, 84))
    extent = 7.5 + 0.5 * level
    box = Box(-extent, -extent, extent, extent, 6 + 5 * level)
    _add_floors(model, box, palette, wall_colour, level, 2 if level < 3 else 3)
    model.add_gable_roof(box, 10, palette.roof, wall_colour)
    if "government" in piece.icons:
        _add_flag(model, (extent - 2, 0, box.top + 10))
    elif level > 1:
        model.add_box(Box(3, -1.5, 6, 1.5, 5, box.top + 9), _BRICK, INK)
    return model.project_vertex((0, extent / 2 + 0.5, box.top + 5))


def _add_factory(model: IsometricModel, piece: Piece, palette: _Palette) -> Vector2:
    level, wall_colour = piece.row + 1, palette.get_wall_colour((214, 120, 66))
    extent = 8.5 + 0.5 * level
    box = Box(-extent, -extent, extent, extent, 6 + 3.5 * level)
    _add_floors(model, box, palette, wall_colour, (level + 1) // 2, 3)
    top, chimney_colour = box.top, blend_colours(wall_colour, _BRICK, 0.6)
    for index in range((level + 1) // 2):
        _add_chimney(model, (2 - extent + 8 * index, 2 - extent, top), 19, chimney_colour)
    # A sawtooth roof: each tooth is a slope with a glazed face.
    for index in range(2):
        x0, x1 = extent * (index - 1), extent * index
        back, front = (x0, -extent, top + 7), (x0, extent, top + 7)
        model.add_face(palette.roof, back, front, (x1, extent, top), (x1, -extent, top))
        model.add_face(
            darken_colour(palette.roof, 0.4), (x0, extent, top), front, (x1, extent, top)
        )
    if "government" in piece.icons:
        _add_flag(model, (extent - 1, 1 - extent, top))
    return model.project_vertex((extent / 2 - 1, 0, top + 4))


def _add_laboratory(model: IsometricModel, piece: Piece, palette: _Palette) -> Vector2:
    level, wall_colour = piece.row + 1, palette.get_wall_colour((222, 178, 112))
    extent, radius = 7.5 + 0.6 * level, 9 + 0.6 * level
    box = Box(-extent, -extent, extent, extent, 5 + 4.5 * level)
    _add_floors(model, box, palette, wall_colour, level, 2)
    model.add_cylinder((0, 0, box.top), radius, 3, lighten_colour(wall_colour), wall_colour)
    model.add_dome((0, 0, box.top + 3), radius, palette.roof)
    apex = (0, 0, box.top + 3 + radius * 1.1)
    if "government" in piece.icons:
        _add_flag(model, apex)
    else:
        model.add_beam(BRASS, 1.2, apex, (0, 0, apex[2] + 5))
        model.add_ellipse(model.project_vertex((0, 0, apex[2] + 6)), (1.8, 1.8), BRASS, INK)
    return model.project_vertex((0, 0, box.top + 6.5))


def _add_government(model: IsometricModel, palette: _Palette) -> Vector2:
    stone_colour = lighten_colour(palette.get_wall_colour((232, 200, 140)))
    model.add_box(Box(-11, -11, 11, 11, 3), stone_colour, lighten_colour(stone_colour))
    hall = Box(-8, -8, 8, 8, 14, 3)
    model.add_box(hall, palette.get_window_colour(0, 1))
    for offset in (-9, -3, 3, 9):
        for x, y in ((offset, 9), (9, offset)):
            model.add_beam(stone_colour, 2.2, (x, y, 3.5), (x, y, 16))
    cornice = Box(-10, -10, 10, 10, 2.5, hall.top - 1)
    model.add_box(cornice, stone_colour)
    model.add_gable_roof(cornice, 7, palette.roof, stone_colour)
    _add_flag(model, (0, 0, cornice.top + 7))
    return model.project_vertex((0, 5, cornice.top + 3))


def _add_mine(model: IsometricModel, piece: Piece, colour: Colour) -> Vector2:
    height = 29 + 1.5 * piece.row
    frame_colour = lighten_colour(colour, 0.1)
    model.add_beam(darken_colour(colour, 0.2), 2.6, (-4, 4, height), (3, -11, 0))
    for foot in ((-9, 10, 0), (2, 5, 0)):
        model.add_beam(frame_colour, 3.2, foot, (-4, 4, height))
    model.add_beam(frame_colour, 1.4, (-8, 8.8, 5), (-0.5, 4.6, 11), (-6, 6.4, 15), (-2.3, 4.3, 19))
    hub = model.project_vertex((-4, 4, height + 1))
    model.add_ellipse(hub, (7, 7), INK)
    model.add_path(
        f"M{hub.x - 4} {hub.y - 4}l8 8m0 -8l-8 8M{hub.x} {hub.y - 6}v12m-6 -6h12", None, colour, 1
    )
    model.add_ellipse(hub, (5.6, 5.6), None, PAPER, 1.6)
    shed = Box(-2, -12, 11, 2, 12)
    model.add_box(shed, (184, 156, 122))
    model.add_gable_roof(shed, 9, colour, (184, 156, 122))
    return model.project_vertex((4.5, -1, 16))


def _add_turbine(model: IsometricModel, colour: Colour) -> Vector2:
    model.add_box(Box(-8, -8, 8, 8, 4), _CONCRETE, darken_colour(_CONCRETE, 0.15))
    centre = ROTOR_CENTRE * model.height_fraction
    radii = 14.5, max(1, 14.5 * model.height_fraction)
    for offset, fraction in ((Vector2(5, -3), 0.5), (Vector2(2.5, -1.5), 0.3)):
        model.add_ellipse(centre + offset, radii, darken_colour(colour, fraction), INK)
    model.add_ellipse(centre, radii, colour, INK)
    model.add_box(Box(2, 2, 10, 10, 6), darken_colour(colour, 0.1), colour)
    return model.project_vertex((8, 8, 5.5))


def _add_shadow(model: IsometricModel) -> None:
    for radius in (21, 17):
        model.add_ellipse((3, 3), (radius, radius * 0.58), replace_alpha(BLACK, 55))


def add_piece(model: IsometricModel, piece: Piece, colour: Colour, lit_fraction: float) -> Vector2:
    """Add `piece` to `model` in `colour`, with `lit_fraction` of its floors lit.

    Return the projected position of the seat icon.
    """
    _add_shadow(model)
    palette = _Palette(darken_colour(colour, 0.14 * (1 - lit_fraction)), lit_fraction)
    match piece.kind:
        case "residence":
            return _add_residence(model, piece, palette)
        case "factory":
            return _add_factory(model, piece, palette)
        case "laboratory":
            return _add_laboratory(model, piece, palette)
        case "government":
            return _add_government(model, palette)
        case "mine":
            return _add_mine(model, piece, colour)
        case "turbine":
            return _add_turbine(model, colour)
        case _:
            assert_never(piece.kind)


def add_plant(model: IsometricModel, is_coal_only: bool, has_nucleum: bool) -> None:
    """Add a power plant, with a reactor dome unless `is_coal_only`."""
    _add_shadow(model)
    wall_colour = _BRICK if is_coal_only else _CONCRETE
    if has_nucleum:
        wall_colour = blend_colours(wall_colour, URANIUM, 0.35)
    hall = Box(-12, -11, 11, 11, 13)
    model.add_box(hall, wall_colour, darken_colour(wall_colour, 0.45))
    model.add_window_row(hall, 3, 7, 4, (226, 255, 200) if has_nucleum else (255, 190, 96))
    _add_chimney(model, (-9, -5, 13), 24, _BRICK)
    _add_chimney(model, (-8, 4, 13), 27, _BRICK)
    if is_coal_only:
        _add_chimney(model, (0, -8, 13), 21, _BRICK)
        model.add_dome((5, 4, 13), 8, (38, 40, 48))
        return
    dome_colour = darken_colour(URANIUM, 0.55) if has_nucleum else lighten_colour(_CONCRETE)
    model.add_cylinder((4, -1, 13), 11, 4, wall_colour, wall_colour)
    model.add_dome((4, -1, 17), 11, dome_colour)
