"""Per-frame effects on the map: construction, fuel delivery, Energize and trains.

Functions with a `board_size` parameter take the whole board's `rect` at the current zoom.
"""

from collections.abc import Sequence

from pygame import FRect, Vector2
from pygame.math import lerp

from nucleum_game.games.nucleum import piece_sprites, sprites
from nucleum_game.games.nucleum.geometry import RotatedRect
from nucleum_game.table.animation import banners, particle_effects
from nucleum_game.table.animation.particle_effects import compute_fade_envelope, compute_phase
from nucleum_game.table.animation.paths import (
    Polyline,
    compute_screen_point,
    compute_screen_rect,
    sample_screen_points,
)
from nucleum_game.table.animation.token_effects import compute_arc_height, quantise_value
from nucleum_game.ui.badges import draw_badge
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content, Icon
from nucleum_game.ui.theme import (
    BRASS,
    ELECTRIC,
    INK,
    PAPER,
    WHITE,
    Colour,
    blend_colours,
    replace_alpha,
)
from nucleum_game.ui.tween import ease_in, ease_out, ease_out_back
from rules.nucleum.component_index import ComponentIndex, Piece
from rules.nucleum.position import Railway

LIT_PROGRESS = 0.45
"""The progress of `draw_building_lights` at which all floors are lit."""
_WAGON_PITCH = 37
_SMOKE_PUFF_COUNT = 18


def draw_fuel_delivery(
    board_size: Vector2,
    path: Polyline,
    token_count: int,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw `token_count` wagons or cubes moving along `path`, with a glowing trail."""
    spacing = min(0.4 / token_count, 30 * board_size.x / rect.w / path.length)
    lead_fraction = progress * (1 + spacing * (token_count - 1))
    canvas.draw_glows(
        sample_screen_points(board_size, rect, path, min(1, lead_fraction), 9),
        7,
        replace_alpha(path.colour, 120 * compute_fade_envelope(progress)),
    )
    positions = [
        compute_screen_point(board_size, rect, path.get_point_at(fraction))
        for index in range(token_count)
        if 0 <= (fraction := lead_fraction - index * spacing) <= 1
    ]
    canvas.draw_glows(positions, 26, replace_alpha(path.colour, 150))
    for position in positions:
        if path.icon == "coal":
            canvas.draw_icon(
                "wagon", position + Vector2(0, -1), 32, blend_colours(BRASS, PAPER, 0.5)
            )
        else:
            canvas.draw_icon(path.icon, position, 26)


def draw_plant_spin_up(
    power: int, colour: Colour, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw an accelerating turbine at `rect`, and a counter that rises to `power`."""
    intensity, position = compute_fade_envelope(progress), Vector2(rect.center)
    canvas.draw_glow(position, 46 + 2 * min(power, 12), replace_alpha(colour, 255 * intensity))
    particle_positions = [
        position
        + Vector2(58 * (1 - (progress * 3 + index / 10) % 1), 0).rotate(
            index * 137.5 + progress * 260
        )
        for index in range(10)
    ]
    canvas.draw_glows(
        particle_positions, 6, replace_alpha(blend_colours(colour, WHITE, 0.5), 255 * intensity)
    )
    rotation = (
        round(420 * (0.4 * progress + ease_in(progress)) / 5) * 5 % piece_sprites.TURBINE_PERIOD
    )
    canvas.draw_icon("piece_turbine", position, 36, colour, 255 * intensity, rotation)
    label: Content = [str(round(power * min(1, progress * 1.8))), Icon("power")]
    if intensity > 0.5:
        draw_badge(canvas, label, position - Vector2(0, 40), INK, ELECTRIC, 20)


def _compute_enlarged_rect(site_rect: FRect, zoom: float) -> FRect:
    """Return `site_rect` scaled by `zoom` about its plot's centre, quantised to limit the number of
    cached sprites.
    """
    plot_centre = piece_sprites.convert_model_point(site_rect)
    size = quantise_value(site_rect.h, 4) * quantise_value(zoom, 0.25)
    return piece_sprites.compute_piece_rect(plot_centre, size)


def draw_construction(
    board_size: Vector2,
    site_rect: FRect,
    piece: Piece,
    colour: Colour,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw `piece` rising enlarged from the plot of `site_rect`, then shrinking to fit it."""
    piece_rect = compute_screen_rect(board_size, rect, site_rect)
    plot_centre = piece_sprites.convert_model_point(piece_rect)
    canvas.draw_glow(plot_centre, 70, replace_alpha(colour, 200 * compute_fade_envelope(progress)))
    particle_effects.draw_ring(canvas, plot_centre, colour, progress, 90)
    particle_effects.draw_dust(
        canvas, plot_centre, (piece_rect.w / 2, piece_rect.h / 4), 0, progress
    )
    piece_sprites.draw_piece(
        canvas,
        piece,
        _compute_enlarged_rect(piece_rect, 2 - compute_phase(progress, 0.8, 1)),
        colour,
        height_fraction=max(0.1, ease_out_back(compute_phase(progress, 0, 0.7) ** 1.5)),
    )


def draw_building_lights(
    board_size: Vector2,
    site_rect: FRect,
    building: Piece,
    colour: Colour,
    max_zoom: float,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw `building` enlarged by up to `max_zoom`, with all floors lit once `progress` reaches
    `LIT_PROGRESS`.
    """
    piece_rect = compute_screen_rect(board_size, rect, site_rect)
    lit_fraction = quantise_value(compute_phase(progress, 0.04, LIT_PROGRESS), 1 / 4)
    envelope = ease_out(compute_fade_envelope(progress, 0.12))
    glow_colour = replace_alpha(ELECTRIC, 220 * lit_fraction * envelope)
    canvas.draw_glow(piece_rect.center, 90, glow_colour)
    enlarged_rect = _compute_enlarged_rect(piece_rect, lerp(1, max_zoom, envelope))
    piece_sprites.draw_piece(canvas, building, enlarged_rect, colour, lit_fraction=lit_fraction)


def draw_energize_flash(
    power_fraction: float, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw a glow, rays, a ring and sparks at `rect`, with a radius that increases with
    `power_fraction`.
    """
    position, radius = Vector2(rect.center), 110 + 130 * power_fraction
    intensity = particle_effects.compute_triangle_envelope(progress, 0.12)
    canvas.draw_glow(
        position, quantise_value(radius * 0.7, 24), replace_alpha(ELECTRIC, 200 * intensity)
    )
    particle_effects.draw_rays(canvas, position, ELECTRIC, progress, radius, 12)
    particle_effects.draw_ring(canvas, position, WHITE, progress, radius * 0.8)
    spark_count = 20 + round(36 * power_fraction)
    particle_effects.draw_burst(canvas, position, ELECTRIC, progress, radius, spark_count)


def draw_map_headline(
    board_size: Vector2,
    point: Vector2,
    y_offset: float,
    text: str,
    size: float,
    colour: Colour,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw `text` at `point`, in board units, moved down by `y_offset` window units."""
    position = compute_screen_point(board_size, rect, point) + Vector2(0, y_offset)
    banners.draw_headline(canvas, text, position, size, colour, progress)


def draw_tile_flip(
    board_size: Vector2,
    space_rect: RotatedRect,
    component_index: ComponentIndex,
    railway: Railway,
    colour: Colour,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw the tile of `railway` lifting and flipping from its face to its track side."""
    screen_rect, angle = compute_screen_rect(board_size, rect, space_rect.rect), space_rect.angle
    width, height = quantise_value(screen_rect.w, 8), compute_arc_height(progress)
    tile_rect = FRect(0, 0, width, width / 2).move_to(center=screen_rect.center)
    piece_sprites.draw_space_outline(canvas, tile_rect.inflate(10, 10), angle, INK, colour)
    lifted_rect = tile_rect.move(0, -22 * height)
    vertical_scale = max(1, round(5 * abs(1 - 2 * progress))) / 5
    if progress < 0.5:
        sprites.draw_tile(
            canvas,
            component_index,
            railway.tile,
            lifted_rect,
            angle + 180 * railway.turned,
            zoom=1 + quantise_value(0.3 * height, 0.1),
            vertical_scale=vertical_scale,
        )
    else:
        piece_sprites.draw_track(canvas, lifted_rect, colour, angle, vertical_scale)


def draw_new_rails(
    board_size: Vector2, path: Polyline, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw a pair of rails along `path`, from its start to the fraction `progress`."""
    start, end = (
        compute_screen_point(board_size, rect, path.get_point_at(fraction))
        for fraction in (0, progress)
    )
    normal_offset = (
        (path.points[1] - path.points[0]).normalize().rotate(90) * 4.5 * rect.w / board_size.x
    )
    for offset in (normal_offset, -normal_offset):
        canvas.draw_uncached_polyline((start + offset, end + offset), PAPER, 1.4)
    canvas.draw_glow(end, 24, BRASS)


def draw_train(
    board_size: Vector2,
    path: Polyline,
    wagon_colours: Sequence[Colour],
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw a train moving along `path`, with one wagon for each of `wagon_colours`.

    `path` must have two points, ordered from left to right.
    """
    start, end = (compute_screen_point(board_size, rect, point) for point in path.points)
    length, angle = (end - start).as_polar()
    direction = Vector2(1, 0).rotate(angle)
    normal = direction.rotate(-90)
    total_distance = length + _WAGON_PITCH * len(wagon_colours)
    for index in range(_SMOKE_PUFF_COUNT):
        emission_progress = index / _SMOKE_PUFF_COUNT
        age, distance = 3 * (progress - emission_progress), emission_progress * total_distance
        if 0 < age < 1 and distance < length:
            position = start + direction * (distance + 12) + normal * 36 - Vector2(0, 34 * age)
            opacity = (1 - age) * compute_fade_envelope(progress)
            particle_effects.draw_smoke_particle(canvas, position, 6 + 14 * age, PAPER, opacity)
    for index, colour in enumerate((PAPER, *wagon_colours)):
        distance = progress * total_distance - index * _WAGON_PITCH
        if not 0 < distance < length:
            continue
        alpha = 255 * min(1, distance / 14, (length - distance) / 14)
        icon, size = ("wagon", 34) if index else ("train", 50)
        position = start + direction * distance + normal * size * 0.3
        canvas.draw_icon(icon, position + Vector2(1, 2), size + 4, INK, alpha, angle)
        canvas.draw_icon(icon, position, size, colour, alpha, angle)
        if not index:
            canvas.draw_glow(position + direction * 34, 30, replace_alpha(ELECTRIC, alpha))
