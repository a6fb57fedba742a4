"""Per-frame draw functions. The last parameters of each are `canvas`, `rect`, `progress`."""

from collections.abc import Sequence

from pygame import FRect, Vector2
from pygame.math import lerp

from nucleum_game.games.powergrid import sprites, town_sprites
from nucleum_game.games.powergrid.geometry import get_house_rect
from nucleum_game.table.animation import particle_effects, paths
from nucleum_game.table.animation.paths import Polyline
from nucleum_game.table.animation.token_effects import compute_arc_height, quantise_value
from nucleum_game.ui import text as typeset
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.text import Content
from nucleum_game.ui.theme import BOLD, ELECTRIC, INK, PAPER, WHITE, Colour, replace_alpha
from nucleum_game.ui.tween import ease_in_out, ease_out, ease_out_back
from rules.powergrid.components import Plant


def _draw_card_sprite(
    canvas: Canvas,
    plant: Plant,
    centre: Vector2,
    zoom: float,
    alpha: float = 255,
    width_scale: float = 1,
    dimmed: bool = False,
) -> None:
    def draw_sprite(sprite_canvas: Canvas) -> None:
        sprites.draw_plant_card(sprite_canvas, plant, sprite_canvas.rect, dimmed)

    canvas.draw_sprite(
        ("plant", plant, dimmed),
        sprites.PLANT_CARD_SIZE,
        draw_sprite,
        centre,
        0,
        alpha,
        quantise_value(zoom, 0.1),
        width_scale,
    )


def _compute_card_zoom(rect: FRect) -> float:
    return min(rect.w / sprites.PLANT_CARD_SIZE[0], rect.h / sprites.PLANT_CARD_SIZE[1])


def draw_sliding_plant(
    plant: Plant, dimmed: bool, canvas: Canvas, rect: FRect, _progress: float
) -> None:
    _draw_card_sprite(canvas, plant, Vector2(rect.center), _compute_card_zoom(rect), dimmed=dimmed)


def draw_bought_plant(plant: Plant, canvas: Canvas, rect: FRect, progress: float) -> None:
    canvas.draw_glow(
        rect.center,
        70,
        replace_alpha(sprites.FUEL_COLOURS[plant.fuel], 120 * compute_arc_height(progress)),
    )
    _draw_card_sprite(
        canvas,
        plant,
        rect.center + Vector2(0, 60 * compute_arc_height(progress)),
        _compute_card_zoom(rect) + 0.9 * compute_arc_height(progress),
    )


def draw_dealt_plant(
    plant: Plant, dimmed: bool, canvas: Canvas, rect: FRect, progress: float
) -> None:
    width_scale = max(0.125, quantise_value(progress, 0.125))
    _draw_card_sprite(
        canvas,
        plant,
        Vector2(rect.center),
        _compute_card_zoom(rect),
        width_scale=width_scale,
        dimmed=dimmed,
    )


def draw_removed_plant(plant: Plant, canvas: Canvas, rect: FRect, progress: float) -> None:
    centre = rect.center + Vector2(-70, 30) * progress * progress
    _draw_card_sprite(
        canvas, plant, centre, _compute_card_zoom(rect), 255 * (1 - progress * progress)
    )


def draw_bought_fuel(icon: str, canvas: Canvas, rect: FRect, progress: float) -> None:
    centre = rect.center - Vector2(0, 46 * compute_arc_height(progress))
    canvas.draw_glow(
        centre, 22, replace_alpha(sprites.FUEL_COLOURS[icon], 130 * compute_arc_height(progress))
    )
    canvas.draw_icon(icon, centre, quantise_value(12 + 14 * compute_arc_height(progress), 2))


def draw_resupplied_fuel(icon: str, canvas: Canvas, rect: FRect, progress: float) -> None:
    canvas.draw_icon(icon, rect.center - Vector2(0, 26 * (1 - progress)), 14, alpha=255 * progress)


def draw_speech_bubble(
    text: Content, colour: Colour, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw a bubble with `text` that slides out from the bottom edge of `rect`."""
    size = canvas.measure_text(text, 17, BOLD) + Vector2(24, 20)

    def draw_sprite(sprite_canvas: Canvas) -> None:
        centre_x, body = size.x / 2, FRect(0, 8, size.x, size.y - 8)
        sprite_canvas.draw_polygon([(centre_x, 0), (centre_x - 7, 12), (centre_x + 7, 12)], colour)
        sprite_canvas.draw_rect(body, INK, colour, body.h / 2, 2)
        sprite_canvas.draw_text(text, body.center, 17, PAPER, BOLD, "center")

    centre = (
        max(rect.centerx, size.x / 2),
        rect.bottom + size.y / 2 - 22 + 24 * ease_out_back(min(1, progress * 5)),
    )
    cache_key = "shout", typeset.create_runs(text, colour, BOLD)
    canvas.draw_sprite(
        cache_key,
        size,
        draw_sprite,
        centre,
        alpha=255 * particle_effects.compute_fade_envelope(progress, 0.1),
    )


def draw_gavel(canvas: Canvas, rect: FRect, progress: float) -> None:
    """Draw a gavel that strikes the sold plant at `rect`."""
    swing_progress = min(1, progress / 0.4)
    angle = quantise_value(lerp(50, 0, swing_progress**3), 5)
    canvas.draw_icon(
        "gavel",
        rect.center,
        58,
        ELECTRIC,
        255 * particle_effects.compute_fade_envelope(progress),
        angle,
    )
    if swing_progress == 1:
        particle_effects.draw_burst(canvas, rect.center, ELECTRIC, (progress - 0.4) / 0.6, 70, 24)


def draw_new_connection(
    board_size: Vector2, polyline: Polyline, canvas: Canvas, rect: FRect, progress: float
) -> None:
    """Draw a new connection extending from the network along `polyline`."""
    points = paths.sample_screen_points(
        board_size, rect, polyline, ease_in_out(min(1, progress * 1.5)), 8
    )
    canvas.draw_glows(points, 9, replace_alpha(polyline.colour, 190 * min(1, 3 * (1 - progress))))
    canvas.draw_glow(points[-1], 26, replace_alpha(WHITE, 200 * (1 - progress)))


def draw_rising_house(
    seat_icon_name: str,
    colour: Colour,
    plot_index: int,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw a house rising from plot `plot_index` of the city at `rect`."""
    house_rect = get_house_rect(rect, plot_index)
    with canvas.clip_to_rect(house_rect):
        house_rect.y += house_rect.h * (1 - progress)
        town_sprites.draw_house(canvas, house_rect, seat_icon_name, colour, False)


def draw_network_current(
    board_size: Vector2,
    polylines: Sequence[Polyline],
    reduced_motion: bool,
    canvas: Canvas,
    rect: FRect,
    progress: float,
) -> None:
    """Draw current flowing along `polylines`, with staggered start times."""
    for index, polyline in enumerate(polylines):
        local_progress = (progress - 0.5 * index / len(polylines)) * 2
        if 0 < local_progress < 1:
            paths.draw_current(
                board_size, polyline, 3, reduced_motion, canvas, rect, local_progress
            )


def draw_powered_house(
    seat_icon_name: str,
    colour: Colour,
    plot_index: int,
    canvas: Canvas,
    rect: FRect,
    _progress: float,
) -> None:
    """Draw the powered house on plot `plot_index` of the city at `rect`."""
    house_rect = get_house_rect(rect, plot_index)
    town_sprites.draw_light_pools(canvas, [house_rect])
    town_sprites.draw_house(canvas, house_rect, seat_icon_name, colour, True)


def draw_city_flash(reduced_motion: bool, canvas: Canvas, rect: FRect, progress: float) -> None:
    """Draw the flash that marks the city at `rect` becoming powered."""
    canvas.draw_glow(
        rect.center,
        62,
        replace_alpha(
            ELECTRIC,
            (70 if reduced_motion else 150)
            * particle_effects.compute_triangle_envelope(progress, 0.15),
        ),
    )
    particle_effects.draw_burst(canvas, rect.center, ELECTRIC, ease_out(progress), 52, 12)
