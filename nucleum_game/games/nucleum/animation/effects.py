"""Per-frame effects for moving pieces.

An effect's last parameters are `canvas`, `rect` and `progress`.
"""

import math
from collections.abc import Sequence

from pygame import FRect, Rect, Vector2
from pygame.math import lerp

from nucleum_game.games.nucleum import piece_sprites, sprites
from nucleum_game.table.animation import particle_effects
from nucleum_game.table.animation.particle_effects import compute_phase
from nucleum_game.table.animation.token_effects import compute_arc_height, quantise_value
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import BLACK, URANIUM, Colour, replace_alpha
from nucleum_game.ui.tween import ease_in_out, ease_out
from rules.nucleum.component_index import ComponentIndex, Piece


def draw_lifted_tile(
    canvas: Canvas,
    component_index: ComponentIndex,
    tile_id: str,
    position: Vector2,
    angle: float,
    zoom: float,
    height: float,
) -> None:
    """Draw a tile at `position` with a drop shadow whose offset is scaled by `height`."""
    angle, zoom = quantise_value(angle, 3), quantise_value(zoom, 0.06)

    def draw_shadow(sprite_canvas: Canvas) -> None:
        sprite_canvas.draw_rect(sprite_canvas.rect, replace_alpha(BLACK, 110), radius=8)

    canvas.draw_sprite(
        "tile shadow",
        sprites.TILE_SIZE,
        draw_shadow,
        position + Vector2(5, 11) * height,
        quantise_value(angle, 9) % 180,
        zoom=quantise_value(zoom, 0.18),
    )
    sprites.draw_tile(
        canvas,
        component_index,
        tile_id,
        FRect((0, 0), sprites.TILE_SIZE).move_to(center=position),
        angle,
        zoom=zoom,
    )


def draw_moving_tile(
    component_index: ComponentIndex,
    tile_id: str,
    angle: float,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    rotation = ((angle + 180) % 360 - 180) * progress - 9 * compute_arc_height(progress)
    zoom = min(rect.w / sprites.TILE_SIZE.x, rect.h / sprites.TILE_SIZE.y, 1.1) * (
        1 + 0.45 * compute_arc_height(progress)
    )
    draw_lifted_tile(
        canvas,
        component_index,
        tile_id,
        Vector2(rect.center),
        rotation,
        zoom,
        compute_arc_height(progress),
    )


def draw_railway_tile(
    component_index: ComponentIndex,
    tile_id: str,
    angle: float,
    source: Rect | None,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw a tile that moves from the pixel rectangle `source` and descends onto the
    space `rect`.
    """
    start_rect = canvas.convert_to_unit_rect(source) if source else rect
    travel = ease_in_out(compute_phase(progress, 0, 0.7))
    height = ease_out(compute_phase(progress, 0, 0.6)) - compute_phase(progress, 0.8, 1) ** 2
    position = Vector2(start_rect.center).lerp(rect.center, travel) - Vector2(0, 34 * height)
    start_zoom = min(start_rect.w / sprites.TILE_SIZE.x, start_rect.h / sprites.TILE_SIZE.y)
    zoom = lerp(min(start_zoom, 1.2), rect.w / sprites.TILE_SIZE.x, travel) + 0.8 * height
    rotation = ((angle + 180) % 360 - 180) * travel - 12 * height
    draw_lifted_tile(
        canvas, component_index, tile_id, position, rotation, quantise_value(zoom, 0.12), 3 * height
    )


def draw_tile_dust(angle: float, canvas: Canvas, rect: FRect, progress: float) -> None:
    particle_effects.draw_dust(canvas, rect.center, Vector2(rect.size) * 0.6, angle, progress)


def draw_sliding_tile(
    component_index: ComponentIndex, tile_id: str, canvas: Canvas, rect: FRect, _progress: float
) -> None:
    sprites.draw_tile(canvas, component_index, tile_id, rect)


def draw_dealt_tile(
    component_index: ComponentIndex, tile_id: str, canvas: Canvas, rect: FRect, progress: float
) -> None:
    sprites.draw_tile(
        canvas,
        component_index,
        tile_id,
        rect,
        vertical_scale=max(0.125, quantise_value(progress, 0.125)),
    )


def draw_moving_piece(
    piece: Piece, colour: Colour, canvas: Canvas, rect: FRect, progress: float
) -> None:
    size = quantise_value(34 * (1 + 0.7 * compute_arc_height(progress)), 12)
    sprite_rect = FRect(0, 0, size, size).move_to(center=rect.center)
    piece_sprites.draw_piece(
        canvas,
        piece,
        sprite_rect.move(0, -26 * compute_arc_height(progress)),
        colour,
        alpha=255 * particle_effects.compute_fade_envelope(progress),
    )


def draw_moving_contract(
    component_index: ComponentIndex, contract_id: str, canvas: Canvas, rect: FRect, progress: float
) -> None:
    sprite_rect = FRect(0, 0, quantise_value(rect.w, 8), quantise_value(rect.h, 2)).move_to(
        center=rect.center
    )
    sprites.draw_contract_back(
        canvas,
        component_index,
        contract_id,
        sprite_rect,
        min(255, quantise_value(60 + 600 * progress, 32)),
    )


def draw_falling_nucleum(canvas: Canvas, rect: FRect, progress: float) -> None:
    """Draw a Nucleum falling onto the plant at `rect`."""
    position = rect.center - Vector2(0, 130 * (1 - progress))
    size = quantise_value(lerp(88, rect.h, progress), 4)
    canvas.draw_glow(position, size * 1.3, URANIUM)
    canvas.draw_icon("nucleum", position, size, alpha=min(255, 900 * progress))


def draw_moving_marker(
    icon_name: str,
    colour: Colour,
    space_rects: Sequence[Rect],
    canvas: Canvas,
    _rect: FRect,
    progress: float,
) -> None:
    """Draw a milestone marker moving through `space_rects`, with one arc per space."""
    space_index, fraction = divmod(progress * (len(space_rects) - 1), 1)
    start, end = (
        canvas.convert_to_unit_rect(
            space_rects[min(int(space_index) + offset, len(space_rects) - 1)]
        )
        for offset in (0, 1)
    )
    position = Vector2(start.center).lerp(end.center, fraction) - Vector2(
        0, 9 * math.sin(math.pi * fraction)
    )
    canvas.draw_glow(position, 26, colour)
    sprites.draw_seat_marker(canvas, icon_name, position, 16, colour)
