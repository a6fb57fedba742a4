"""Per-frame drawing functions for matching railway tile ends and the granted action's token.

In functions with a `board_size` parameter, `rect` is the whole board at the current zoom.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect, Vector2

from nucleum_game.games.nucleum import piece_sprites, sprites
from nucleum_game.games.nucleum.geometry import get_geometry
from nucleum_game.table.animation import particle_effects
from nucleum_game.table.animation.particle_effects import compute_phase
from nucleum_game.table.animation.paths import compute_screen_point
from nucleum_game.table.animation.token_effects import compute_arc_height, quantise_value
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import (
    BLACK,
    BOLD,
    INK,
    PAPER,
    WHITE,
    Colour,
    blend_colours,
    replace_alpha,
)
from nucleum_game.ui.tween import ease_in, ease_in_out, ease_out, ease_out_back
from rules.nucleum.railway import is_wild_railway
from rules.nucleum.state import State

TOKEN_SIZE = Vector2(108, 108)
"""The size of a token with its label, in window units."""
_TOKEN_RADIUS = 38
_TRAIL_LENGTH = 7


@dataclass(frozen=True, slots=True)
class Joint:
    """The contact `point` of two matching ends, in board units, and their link's `angle` in
    degrees.
    """

    point: Vector2
    angle: float
    colour: Colour


@dataclass(frozen=True, slots=True)
class ActionToken:
    """The icons, label and colours of the token that represents an action granted by a match."""

    icon: str
    label: str
    colour: Colour
    seat_icon: str
    seat_colour: Colour


def draw_matched_tiles(
    state: State, space_ids: Sequence[str], canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Redraw the railway tiles on `space_ids` at full brightness and resolution over the magnified
    map.
    """
    map_geometry = get_geometry(state.map)
    zoom = rect.w / map_geometry.size.x
    for space_id in space_ids:
        space_rect = map_geometry.spaces[space_id]
        if railway := state.railways[state.map.space[space_id].index]:
            centre = compute_screen_point(map_geometry.size, rect, Vector2(space_rect.rect.center))
            sprites.draw_tile(
                canvas,
                state.component_index,
                railway.tile,
                FRect((0, 0), sprites.TILE_SIZE).move_to(center=centre),
                space_rect.angle + 180 * railway.turned,
                255 * particle_effects.compute_fade_envelope(progress, 0.06),
                is_wild_railway(state, railway),
                quantise_value(zoom * space_rect.rect.w / sprites.TILE_SIZE.x, 0.06),
            )


def draw_convergence(
    board_size: Vector2, joint: Joint, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw two glows that accelerate along the link and meet at `joint`."""
    position = compute_screen_point(board_size, rect, joint.point)
    offset = Vector2(70 * (1 - ease_in(progress)), 0).rotate(joint.angle)
    points = [position + offset * side * (1 + step / 6) for side in (-1, 1) for step in range(4)]
    canvas.draw_glows(points, 22, replace_alpha(joint.colour, 150 * progress))
    canvas.draw_glows(points[::4], 9, replace_alpha(WHITE, 255 * progress))


def draw_joint(
    board_size: Vector2, joint: Joint, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw a glowing bar in `joint.colour` at the contact point of two matching ends."""
    position = compute_screen_point(board_size, rect, joint.point)
    opacity = min(1, 5 * (1 - progress))

    def draw_content(sprite_canvas: Canvas) -> None:
        area = sprite_canvas.rect
        sprite_canvas.draw_rect(area, joint.colour, INK, 8, 1.5)
        core_colour = blend_colours(joint.colour, WHITE, 0.8)
        sprite_canvas.draw_rect(area.inflate(-14, -12), core_colour, radius=4)

    canvas.draw_glow(position, 44, replace_alpha(joint.colour, 110 * opacity))
    zoom = quantise_value(rect.w / board_size.x * (1.6 - 0.6 * min(1, 8 * progress)), 0.1)
    canvas.draw_sprite(
        ("joint", joint.colour), (19, 50), draw_content, position, joint.angle, 255 * opacity, zoom
    )


def draw_fusion_flash(
    board_size: Vector2,
    joint: Joint,
    chain_index: int,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw a glow, rays, a ring and sparks at `joint`, with a radius that increases with
    `chain_index`.
    """
    position, colour = compute_screen_point(board_size, rect, joint.point), joint.colour
    radius = 150 + 40 * chain_index
    canvas.draw_glow(position, 130, replace_alpha(colour, 230 * (1 - progress) ** 2))
    particle_effects.draw_rays(canvas, position, colour, progress, radius, 10)
    particle_effects.draw_ring(canvas, position, colour, progress, radius * 0.8)
    particle_effects.draw_burst(canvas, position, colour, progress, radius, 24 + 10 * chain_index)


def _draw_token(canvas: Canvas, token: ActionToken, position: Vector2, zoom: float) -> None:
    def draw_content(sprite_canvas: Canvas) -> None:
        area, radius = sprite_canvas.rect, _TOKEN_RADIUS
        centre, colour = Vector2(area.centerx, radius + 4), token.colour
        edge_colour = blend_colours(token.seat_colour, BLACK, 0.55)
        sprite_canvas.draw_circle(centre + Vector2(0, 5), radius, edge_colour, INK, 1.5)
        sprite_canvas.draw_circle(centre, radius, token.seat_colour, INK, 1.5)
        sprite_canvas.draw_circle(centre, radius - 6, blend_colours(INK, colour, 0.25), INK, 2)
        sprite_canvas.draw_icon(token.icon, centre, 44, blend_colours(colour, WHITE, 0.4))
        marker_centre = centre + Vector2(radius, 0).rotate(-45)
        piece_sprites.draw_seat_marker(
            sprite_canvas, token.seat_icon, marker_centre, 18, token.seat_colour
        )
        width = min(area.w, sprite_canvas.measure_text(token.label, 14, BOLD).x + 14)
        label_rect = FRect(0, 0, width, 23).move_to(midbottom=area.midbottom)
        sprite_canvas.draw_rect(label_rect, INK, token.seat_colour, 11, 1.5)
        sprite_canvas.draw_text(
            token.label, label_rect.center, 14, PAPER, BOLD, "center", area.w - 8
        )

    canvas.draw_glow(position - Vector2(0, 12 * zoom), 64, replace_alpha(token.seat_colour, 150))
    canvas.draw_sprite(token, TOKEN_SIZE, draw_content, position, zoom=quantise_value(zoom, 0.15))


@dataclass(frozen=True, slots=True)
class TokenRoute:
    """The motion of a token from `origin` to its position in the row of tokens."""

    board_size: Vector2
    origin: Vector2
    row_centre: Vector2
    """In board units, like `origin`."""
    row_offset: float
    """The horizontal distance from `row_centre`, in window units."""

    def compute_row_position(self, board_rect: FRect) -> Vector2:
        centre = compute_screen_point(self.board_size, board_rect, self.row_centre)
        return centre + Vector2(self.row_offset, 0)


def draw_rising_token(
    token: ActionToken,
    route: TokenRoute,
    rise_fraction: float,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw `token` moving along `route`.

    It stops in the token row when `progress` reaches `rise_fraction`.
    """
    phase = compute_phase(progress, 0, rise_fraction)
    origin = compute_screen_point(route.board_size, rect, route.origin)
    position = origin.lerp(route.compute_row_position(rect), ease_out(phase))
    _draw_token(canvas, token, position, 0.3 + 0.75 * ease_out_back(phase))


def draw_flying_token(
    token: ActionToken, start: Vector2, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw `token` with a trail, moving on an arc from `start` to `rect`."""

    def compute_position(time: float) -> Vector2:
        fraction = ease_in_out(max(0, time))
        return start.lerp(rect.center, fraction) - Vector2(0, 50 * compute_arc_height(fraction))

    trail = [compute_position(progress - 0.03 * step) for step in range(1, _TRAIL_LENGTH + 1)]
    canvas.draw_glows(trail, 22, replace_alpha(token.seat_colour, 110))
    _draw_token(canvas, token, compute_position(progress), 1.05 - 0.6 * ease_in(progress))
