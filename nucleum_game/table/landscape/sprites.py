"""Generated sprites of trees and peaks, lit from the left, with premultiplied alpha."""

from functools import cache, lru_cache
from itertools import pairwise
from random import Random
from typing import Literal

import pygame
from pygame import Surface, Vector2, draw, transform

from nucleum_game.ui import raster
from nucleum_game.ui.theme import Colour, blend_colours

type SpriteKind = Literal["conifer", "broadleaf", "peak"]

VARIANT_COUNT = 6
BASELINE = 0.86
"""The fraction of a sprite's height at which it meets the ground."""
ASPECT_RATIOS: dict[SpriteKind, float] = {"conifer": 0.9, "broadleaf": 1.2, "peak": 1.75}

_SHADE: Colour = (13, 30, 38)
_CAST_SHADOW = (2, 6, 10, 84)
_CONIFER_COLOURS = (
    (40, 88, 66), (48, 98, 70), (34, 78, 66), (58, 104, 68), (38, 84, 74), (44, 92, 60),
)  # fmt: skip
_BROADLEAF_COLOURS = (
    (66, 104, 58), (78, 110, 58), (56, 98, 62), (104, 108, 54), (62, 100, 54), (122, 98, 52),
)  # fmt: skip


def _draw_conifer(surface: Surface, variant: int) -> None:
    colour = _CONIFER_COLOURS[variant]
    draw.polygon(surface, _CAST_SHADOW, ((16, 52), (36, 46), (57, 60), (28, 60)))
    draw.rect(surface, (38, 32, 28), (26, 46, 5, 10))
    for top, bottom, half_width, light in ((22, 50, 17, 0), (11, 37, 13, 0.05), (0, 24, 9, 0.12)):
        lit_colour = blend_colours(colour, (220, 200, 130), light)
        for side, face in ((-1, lit_colour), (1, blend_colours(colour, _SHADE, 0.62))):
            corner = 28 + side * half_width, bottom - 2
            draw.polygon(surface, face, ((28, top), corner, (29, bottom + 1)))


def _draw_broadleaf(surface: Surface, variant: int) -> None:
    colour = _BROADLEAF_COLOURS[variant]
    draw.ellipse(surface, _CAST_SHADOW, (24, 46, 52, 17))
    draw.rect(surface, (42, 34, 28), (35, 42, 6, 14))
    for darkness, shift, radius in ((0.62, 0, 16), (0.28, 3, 12), (0, 6, 7)):
        for x, y in ((38, 18), (27, 32), (49, 32)):
            shaded_colour = blend_colours(colour, _SHADE, darkness)
            draw.circle(surface, shaded_colour, (x - shift, y - shift), radius)


def _create_jagged_line(start: Vector2, end: Vector2, rng: Random) -> list[Vector2]:
    """Return a line from `start` to `end` after three passes of midpoint displacement."""
    points = [start, end]
    for _ in range(3):
        points = [start] + [
            point
            for a, b in pairwise(points)
            for point in (a.lerp(b, 0.5) + (b - a).rotate(90) * rng.uniform(-0.17, 0.17), b)
        ]
    return points


def _draw_peak(surface: Surface, variant: int) -> None:
    rng, (width, height) = Random(variant), surface.size
    side = 1 if variant % 2 else -1
    for x, y, half_width in (
        (0.5 + side * 0.19, rng.uniform(0.25, 0.4), 0.3),
        (0.5, 0.03, 0.44),
        (0.5 - side * 0.2, rng.uniform(0.42, 0.55), 0.28),
    ):
        summit = Vector2(x * width, y * height)
        spurs = [
            _create_jagged_line(summit, Vector2((x + spread * half_width) * width, height), rng)
            for spread in (-1, -0.55, -0.3, rng.uniform(0, 0.2), 0.5, 0.68, 1)
        ]
        faces = (
            (106, 98, 92),
            (74, 76, 79),
            (91, 87, 86),
            (36, 45, 58),
            (50, 58, 72),
            (30, 39, 52),
        )
        for index, (colour, (left, right)) in enumerate(zip(faces, pairwise(spurs), strict=True)):
            draw.polygon(surface, colour, [*left, *reversed(right)])
            if y < 0.1:
                snow = (158, 142, 134) if index < 3 else (70, 81, 104)
                draw.polygon(surface, snow, [*left[: 3 + index % 2], *reversed(right[:3])])
    fade = raster.create_transparent_surface((1, 7))
    for row, value in enumerate((255, 255, 255, 255, 230, 130, 0)):
        fade.set_at((0, row), [value] * 4)
    surface.blit(transform.smoothscale(fade, surface.size), special_flags=pygame.BLEND_RGBA_MULT)


@cache
def _render_master(kind: SpriteKind, variant: int) -> Surface:
    height = 190 if kind == "peak" else 64
    surface = raster.create_transparent_surface((round(height * ASPECT_RATIOS[kind]), height))
    {"conifer": _draw_conifer, "broadleaf": _draw_broadleaf, "peak": _draw_peak}[kind](
        surface, variant
    )
    return surface


@lru_cache(maxsize=72)
def render_sprite(kind: SpriteKind, variant: int, height: int) -> Surface:
    """Return the sprite of `kind` and `variant`, `height` pixels tall."""
    return transform.smoothscale(
        _render_master(kind, variant), (round(height * ASPECT_RATIOS[kind]), height)
    )
