"""Stateless particle and glow effects, each a pure function of its `progress`."""

import math
from functools import cache

from pygame import FRect, Vector2
from pygame.math import clamp
from pygame.typing import Point

from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import WHITE, Colour, blend_colours, replace_alpha
from nucleum_game.ui.tween import ease_out

_GOLDEN_RATIO_CONJUGATE = (math.sqrt(5) - 1) / 2
_DUST_COLOUR: Colour = (208, 190, 158)
_DUST_PUFF_COUNT = 18


def sample_noise(index: float) -> float:
    """Return a deterministic pseudo-random number from 0 to 1 for `index`."""
    return (math.sin(index * 127.1 + 3.7) * 43758.5453) % 1


@cache
def _compute_particle_vectors(count: int) -> list[Vector2]:
    return [
        Vector2(0.35 + 0.65 * sample_noise(index), 0).rotate(index * 360 * _GOLDEN_RATIO_CONJUGATE)
        for index in range(count)
    ]


def compute_phase(progress: float, start: float, end: float) -> float:
    """Return `progress` mapped linearly from [`start`, `end`] to [0, 1], and clamped."""
    return clamp((progress - start) / (end - start), 0, 1)


def compute_triangle_envelope(progress: float, peak_progress: float = 0.2) -> float:
    """Return a linear envelope that is 0 at `progress` 0 and 1, and 1 at `peak_progress`."""
    return min(progress / peak_progress, (1 - progress) / (1 - peak_progress))


def compute_fade_envelope(progress: float, fade_fraction: float = 0.15) -> float:
    """Return the opacity at `progress`, from 0 to 1.

    It rises linearly over the first `fade_fraction`, and falls linearly over the last.
    """
    return min(1, progress / fade_fraction, (1 - progress) / fade_fraction)


def draw_burst(
    canvas: Canvas, origin: Point, colour: Colour, progress: float, max_radius: float, count: int
) -> None:
    """Draw `count` particles that move outwards from `origin`, fall and fade."""
    # Particles start dim, as overlapping additive glows would saturate to white.
    alpha = 255 * min(1, 0.2 + 5 * progress, 2 * (1 - progress))
    distance = max_radius * ease_out(progress)
    centre = Vector2(origin[0], origin[1] + max_radius * 0.3 * progress * progress)
    positions = [centre + direction * distance for direction in _compute_particle_vectors(count)]
    canvas.draw_glows(positions, 9, replace_alpha(colour, alpha))
    canvas.draw_glows(
        [centre + direction * distance * 0.9 for direction in _compute_particle_vectors(count)],
        6,
        replace_alpha(colour, alpha),
    )
    canvas.draw_glows(positions, 3.5, replace_alpha(WHITE, alpha))


def draw_ring(
    canvas: Canvas, origin: Point, colour: Colour, progress: float, max_radius: float
) -> None:
    """Draw a ring of glows that expands from `origin` to `max_radius`."""
    radius = max_radius * (0.15 + 0.85 * ease_out(progress))
    count = max(12, round(radius * 1.3))
    points = [origin + Vector2(radius, 0).rotate(index * 360 / count) for index in range(count)]
    canvas.draw_glows(points, 7, replace_alpha(colour, 220 * (1 - progress)))


def draw_rays(
    canvas: Canvas, origin: Point, colour: Colour, progress: float, max_radius: float, count: int
) -> None:
    """Draw `count` rays that extend from `origin` and rotate."""
    inner_radius, outer_radius = max_radius * progress * 0.6, max_radius * ease_out(progress)
    step_count = max(2, round((outer_radius - inner_radius) / 6))
    points = [
        origin
        + Vector2(
            (inner_radius + (outer_radius - inner_radius) * step / step_count)
            * (0.7 + 0.3 * (beam % 2)),
            0,
        ).rotate(beam * 360 / count + 25 * progress)
        for beam in range(count)
        for step in range(step_count)
    ]
    canvas.draw_glows(points, 8, replace_alpha(colour, 150 * (1 - progress)))


def draw_impact(colour: Colour, canvas: Canvas, rect: FRect, progress: float) -> None:
    """Draw a glow and a particle burst where a piece arrives at `rect`."""
    size = min(max(rect.size), 60)
    canvas.draw_glow(rect.center, size * 0.6 + 16, replace_alpha(colour, 170 * (1 - progress)))
    draw_burst(
        canvas, rect.center, blend_colours(colour, WHITE, 0.3), progress, size * 0.6 + 14, 14
    )


def draw_pulse(colour: Colour, canvas: Canvas, rect: FRect, progress: float) -> None:
    """Highlight `rect` with a glow and an expanding ring."""
    size = min(max(rect.size), 60)
    canvas.draw_glow(rect.center, size * 0.5 + 30, replace_alpha(colour, 200 * (1 - progress)))
    draw_ring(canvas, rect.center, colour, progress, size * 0.5 + 30)


def draw_shockwave(colour: Colour, canvas: Canvas, rect: FRect, progress: float) -> None:
    canvas.draw_glow(rect.center, 110, replace_alpha(colour, 255 * (1 - progress)))
    draw_ring(canvas, rect.center, colour, progress, 170)
    draw_ring(canvas, rect.center, WHITE, min(1, progress * 1.5), 90)
    draw_burst(canvas, rect.center, colour, progress, 110, 36)


def draw_smoke_particle(
    canvas: Canvas, centre: Point, radius: float, colour: Colour, opacity: float
) -> None:
    """Draw a soft-edged disc of dust or smoke. `opacity` is from 0 to 1."""

    def draw_content(sprite_canvas: Canvas) -> None:
        area = sprite_canvas.rect
        for fraction in (0.5, 0.42, 0.34, 0.24):
            sprite_canvas.draw_circle(area.center, area.w * fraction, replace_alpha(colour, 85))

    size = 6 * max(1, round(radius / 3))
    canvas.draw_sprite(("puff", colour), (size, size), draw_content, centre, alpha=255 * opacity)


def draw_dust(canvas: Canvas, centre: Point, radii: Point, angle: float, progress: float) -> None:
    """Draw dust that expands from the ellipse with `radii`, rotated by `angle` degrees."""
    for index in range(_DUST_PUFF_COUNT):
        direction = Vector2(1, 0).rotate(index * 360 / _DUST_PUFF_COUNT)
        distance = (14 + 30 * sample_noise(index)) * ease_out(progress)
        offset = (direction.elementwise() * Vector2(radii) + direction * distance).rotate(angle)
        offset.y -= 12 * progress
        radius = 5 + (6 + 9 * sample_noise(index + 0.5)) * ease_out(progress)
        draw_smoke_particle(
            canvas, centre + offset, radius, _DUST_COLOUR, 0.85 * (1 - progress) ** 1.5
        )


def shake_canvas(max_amplitude: float, canvas: Canvas, _rect: FRect, progress: float) -> None:
    amplitude = max_amplitude * (1 - progress) ** 2
    canvas.shift_pixels(
        canvas.rect, (amplitude * math.sin(progress * 41), amplitude * math.cos(progress * 29))
    )


def dim_canvas(canvas: Canvas, _rect: FRect, progress: float) -> None:
    """Darken `canvas` temporarily, to increase the contrast of glow effects."""
    canvas.darken_rect(canvas.rect, 0.42 * compute_fade_envelope(progress, 0.12))


def draw_sweep(colour: Colour, canvas: Canvas, rect: FRect, progress: float) -> None:
    """Draw a highlight that moves from left to right across `rect`."""
    leading_x = rect.x + rect.w * progress
    canvas.draw_glows(
        [
            (leading_x - offset, rect.centery)
            for offset in range(0, 50, 10)
            if leading_x - offset > rect.x
        ],
        16,
        replace_alpha(colour, 150 * compute_fade_envelope(progress)),
    )
