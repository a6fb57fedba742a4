"""Scalar fields stored as greyscale surfaces, so that pygame does the per-pixel arithmetic."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

import pygame
from pygame import Surface, transform

from nucleum_game.ui.raster import Size
from nucleum_game.ui.theme import BLACK, WHITE, Colour, blend_colours

type Ramp = tuple[tuple[int, Colour], ...]
"""Colour stops at ascending values from 0 to 255."""


def create_surface(size: Size, colour: Colour = BLACK) -> Surface:
    surface = Surface(size, 0, 32)
    surface.fill(colour)
    return surface


def create_grey(value: float) -> Colour:
    return round(value), round(value), round(value)


def read_values(field: Surface) -> bytes:
    """Return one byte per pixel of `field`, row by row."""
    return field.get_buffer().raw[1::4]


@lru_cache(maxsize=64)
def _build_palette(ramp: Ramp) -> list[Colour]:
    stops = ((0, ramp[0][1]), *ramp, (256, ramp[-1][1]))
    return [
        blend_colours(start_colour, end_colour, (value - start) / (end - start))
        for (start, start_colour), (end, end_colour) in pairwise(stops)
        for value in range(start, end)
    ]


def _colourise_values(values: bytes, size: Size, ramp: Ramp) -> Surface:
    indexed = pygame.image.frombuffer(values, size, "P")
    indexed.set_palette(_build_palette(ramp))
    surface = Surface(size, 0, 32)
    surface.blit(indexed)
    return surface


def apply_ramp(field: Surface, *ramp: tuple[int, Colour]) -> Surface:
    """Return `field` with each value replaced by its colour, interpolated in `ramp`."""
    return _colourise_values(read_values(field), field.size, ramp)


def create_white_noise(size: Size, rng: Random, *ramp: tuple[int, Colour]) -> Surface:
    return _colourise_values(rng.randbytes(size[0] * size[1]), size, ramp)


def create_fractal_noise(
    size: Size, rng: Random, octaves: Sequence[tuple[float, int]], is_ridged: bool = False
) -> Surface:
    """Return the sum of `octaves` of value noise, each a wavelength in pixels and an amplitude.

    If `is_ridged`, each octave is folded at its mean, which forms sharp crests.
    """
    total = create_surface(size)
    for wavelength, amplitude in octaves:
        columns, rows = int(size[0] / wavelength) + 2, int(size[1] / wavelength * 1.25) + 2
        peak = create_grey(amplitude)
        noise = create_white_noise(
            (columns, rows), rng, (0, BLACK), (255, WHITE if is_ridged else peak)
        )
        if wavelength > 8:  # removes the creases of bilinear interpolation
            noise = transform.box_blur(transform.smoothscale_by(noise, 5), 2)
        noise = transform.smoothscale(noise, size)
        if is_ridged:
            noise = apply_ramp(noise, (20, BLACK), (128, peak), (236, BLACK))
        total.blit(noise, special_flags=pygame.BLEND_RGB_ADD)
    return total


def compute_slopes(heights: Surface) -> Surface:
    """Return a hillshade of `heights` lit from the north-west: 128 plus half the height difference
    to the pixel at offset (2, 2).
    """
    slopes = apply_ramp(heights, (0, create_grey(128)), (255, BLACK))
    raised = apply_ramp(heights, (0, BLACK), (255, create_grey(128)))
    raised.scroll(-2, -2)
    slopes.blit(raised, special_flags=pygame.BLEND_RGB_ADD)
    return slopes


def multiply_surface(target: Surface, factor: Surface) -> None:
    target.blit(factor, special_flags=pygame.BLEND_RGB_MULT)


def fill_through_mask(target: Surface, mask: Surface, colour: Colour, opacity: float = 1) -> None:
    """Blend `colour` into `target` in proportion to `mask` and `opacity`."""
    multiply_surface(target, apply_ramp(mask, (0, WHITE), (255, create_grey(255 * (1 - opacity)))))
    addend = apply_ramp(mask, (0, BLACK), (255, blend_colours(BLACK, colour, opacity)))
    target.blit(addend, special_flags=pygame.BLEND_RGB_ADD)


def blur_field(field: Surface, radius: int) -> Surface:
    return transform.box_blur(transform.box_blur(field, radius), radius)
