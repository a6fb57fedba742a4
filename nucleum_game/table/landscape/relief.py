"""The low-resolution images of a landscape: shaded ground, and the overlay of tints."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

import pygame
from pygame import FRect, Surface, draw, transform

from nucleum_game.table.landscape import greyscale
from nucleum_game.table.landscape.geography import RegionTint
from nucleum_game.table.landscape.greyscale import apply_ramp, create_grey, fill_through_mask
from nucleum_game.table.landscape.layout import MASK_STEP, LandLayout
from nucleum_game.ui import raster
from nucleum_game.ui.theme import BLACK, INK, WHITE, get_alpha

# Surface colours in full light; `_LIGHT_RAMP` darkens them.
_MEADOW_RAMP = ((60, (112, 128, 76)), (115, (76, 114, 76)), (170, (58, 100, 78)))
_FOREST_FLOOR, _CLEARING, _WET_MEADOW = (34, 70, 62), (104, 122, 84), (66, 124, 96)
_ROCK = (134, 130, 132)
_LIGHT_RAMP = (
    (100, (50, 62, 92)),
    (119, (94, 106, 128)),
    (128, (132, 140, 146)),
    (137, (176, 168, 152)),
    (158, (246, 204, 168)),
)
"""The light by slope: blue in the shade, and warm on slopes that face the sunset."""
_SEA_RAMP = ((0, (15, 37, 56)), (40, (19, 50, 71)), (140, (33, 80, 96)))
_RIM_OPACITY = 135
_VIGNETTE_SIZE = 48, 28
_TINT_MARGIN = 7 * MASK_STEP
"""The distance, in texels, by which blurring and interpolation can spread a tint."""


def render_ground(layout: LandLayout, rng: Random) -> Surface:
    """Return the shaded ground and the sea, at one pixel per texel."""
    albedo = apply_ramp(layout.fertility, *_MEADOW_RAMP)
    for mask, colour, opacity in (
        (layout.free_mask, _CLEARING, 0.55),
        (layout.dry_mask, _WET_MEADOW, 1),
    ):
        inverse = apply_ramp(greyscale.blur_field(mask, 2), (0, WHITE), (255, BLACK))
        fill_through_mask(albedo, inverse, colour, opacity)
    fill_through_mask(albedo, layout.mountain_mask, _ROCK, 0.72)
    fill_through_mask(albedo, transform.box_blur(layout.forest_mask, 1), _FOREST_FLOOR, 0.85)
    ground = transform.smoothscale(albedo, layout.size)
    slopes = greyscale.compute_slopes(_create_heights(layout, rng))
    greyscale.multiply_surface(ground, apply_ramp(slopes, *_LIGHT_RAMP))
    if layout.coast:
        depths = greyscale.blur_field(layout.land_mask, 5)
        swell = greyscale.create_fractal_noise(layout.mask_size, rng, ((14, 20), (3, 9)))
        depths.blit(swell, special_flags=pygame.BLEND_RGB_ADD)
        sea = transform.smoothscale(apply_ramp(depths, *_SEA_RAMP), layout.size)
        draw.polygon(sea, BLACK, layout.coast)
        sea.set_colorkey(BLACK)
        ground.blit(sea)
    return ground


def _create_heights(layout: LandLayout, rng: Random) -> Surface:
    """Return ridged noise, whose amplitude is high in the mountains and low in valleys."""
    heights = greyscale.create_fractal_noise(
        layout.size, rng, ((58, 132), (26, 70), (13, 40)), is_ridged=True
    )
    amplitudes = apply_ramp(layout.mountain_mask, (0, create_grey(84)), (255, WHITE))
    valleys = apply_ramp(
        greyscale.blur_field(layout.dry_mask, 2), (0, create_grey(90)), (255, WHITE)
    )
    greyscale.multiply_surface(amplitudes, valleys)
    greyscale.multiply_surface(heights, transform.smoothscale(amplitudes, layout.size))
    return heights


@cache
def _render_vignette() -> Surface:
    vignette = raster.create_transparent_surface(_VIGNETTE_SIZE)
    width, height = _VIGNETTE_SIZE
    for x in range(width):
        for y in range(height):
            dx, dy = abs(2 * x / (width - 1) - 1), abs(2 * y / (height - 1) - 1)
            opacity = max(min(1, 0.55 * (dx**2 + dy**2) ** 1.5), max(dx, dy) ** 12)
            vignette.set_at((x, y), (*INK[:3], round(255 * opacity)))
    return vignette.premul_alpha()


def compute_tint_bounds(layout: LandLayout, tint: RegionTint) -> FRect:
    """Return a rectangle that contains every texel that `tint` affects."""
    points = layout.convert_path(point for polygon in tint.polygons for point in polygon)
    rects = [FRect(point, (0, 0)) for point in points] or [FRect()]
    return rects[0].unionall(rects).inflate(2 * _TINT_MARGIN, 2 * _TINT_MARGIN)


def render_overlay(layout: LandLayout, tints: Sequence[RegionTint]) -> Surface:
    """Return `tints` under a vignette that is opaque at the edges, with premultiplied alpha."""
    vignette = transform.smoothscale(_render_vignette(), layout.size)
    if not tints:
        return vignette
    overlay = raster.create_transparent_surface(layout.mask_size)
    for tint in tints:
        overlay.blit(_render_tint(layout, tint), special_flags=pygame.BLEND_RGBA_ADD)
    overlay = transform.smoothscale(overlay, layout.size)
    overlay.blit(vignette, special_flags=pygame.BLEND_PREMULTIPLIED)
    return overlay


@lru_cache(maxsize=10)
def _render_tint(layout: LandLayout, tint: RegionTint) -> Surface:
    """Return a premultiplied surface of `tint` at mask resolution, with rounded corners and a more
    opaque border.
    """
    mask = layout.create_mask()
    for polygon in tint.polygons:
        if len(polygon) > 2:
            draw.polygon(mask, WHITE, [point / MASK_STEP for point in layout.convert_path(polygon)])
    opacity = get_alpha(tint.colour)
    opacities = apply_ramp(
        greyscale.blur_field(mask, 2),
        (96, BLACK),
        (160, create_grey(max(opacity, _RIM_OPACITY))),
        (250, create_grey(opacity)),
    )
    greyscale.multiply_surface(opacities, transform.box_blur(layout.land_mask, 1))
    pixels = bytearray([*tint.colour[:3], 0]) * (mask.width * mask.height)
    pixels[3::4] = greyscale.read_values(opacities)
    return raster.premultiply_alpha(pygame.image.frombuffer(pixels, mask.size, "RGBA"))
