"""Generation of a landscape, and its rendering in cached tiles at any zoom."""

import math
from functools import cache, lru_cache, partial
from random import Random

import pygame
from pygame import FRect, Rect, Surface, Vector2, draw, transform
from pygame.math import clamp

from nucleum_game.table.landscape import greyscale, relief, scenery, sprites
from nucleum_game.table.landscape.geography import Geography, RegionTint
from nucleum_game.table.landscape.layout import LandLayout
from nucleum_game.ui.cache import MEGABYTE, LruCache, count_surface_bytes
from nucleum_game.ui.canvas import Canvas
from nucleum_game.ui.theme import INK, WHITE

_SEED = 1890
_TILE_SIZE = 256
"""The largest side of a tile in pixels, unless one texel is larger."""

_tile_cache: LruCache[Surface] = LruCache(15 * MEGABYTE, count_surface_bytes)


@cache
def _render_grain() -> Surface:
    """Return a tile of white noise that masks the interpolation artefacts of the
    upscaled ground.
    """
    size = _TILE_SIZE + 1, _TILE_SIZE + 1
    return greyscale.create_white_noise(size, Random(_SEED), (0, (232, 234, 232)), (255, WHITE))


class Landscape:
    """The ground and scenery of `geography`. Equal geographies give equal images."""

    def __init__(self, geography: Geography) -> None:
        rng = Random(_SEED)
        self._layout = layout = LandLayout(geography, rng)
        self._ground = relief.render_ground(layout, rng)
        self._shapes = [
            *scenery.generate_fields(layout, self._ground, rng),
            *scenery.generate_water(layout, rng),
        ]
        self._shape_rects = [shape.compute_bounds() for shape in self._shapes]
        placed_sprites = scenery.place_sprites(layout, rng)
        self._sprite_rects = [rect for rect, _style in placed_sprites]
        self._sprite_styles = [style for _rect, style in placed_sprites]
        self._tints: tuple[RegionTint, ...] = ()
        self._overlay: Surface | None = None
        self._tile_key = object()
        """The part of the tiles' cache keys that identifies this landscape."""
        self._id_by_tint: dict[RegionTint, int] = {}
        self._tint_extents: list[tuple[int, FRect]] = []
        """The id of each of `_tints`, and the texels that it may affect."""

    def draw(self, canvas: Canvas, tints: tuple[RegionTint, ...] = ()) -> None:
        """Draw the landscape with `tints` in the clip area of `canvas`, which uses board units.

        Missing tiles are rendered and cached.
        """
        if tints != self._tints:
            self._set_tints(tints)
        scale, clip = canvas.scale * self._layout.texel_size, canvas.surface.get_clip()
        left, top = map(round, canvas.convert_to_pixels(self._layout.origin))
        # Interpolation needs one texel beyond each tile.
        extent = Rect(0, 0, self._ground.width - 1, self._ground.height - 1)
        if not _scale_rect(extent, scale).move(left, top).contains(clip):
            canvas.surface.fill(INK)
        step = max(1, int(_TILE_SIZE / scale))
        columns, rows = (
            range(
                int(clamp((start - 1) / scale // step * step, 0, limit)),
                int(clamp(math.ceil(end / scale) + 1, 0, limit)),
                step,
            )
            for start, end, limit in (
                (clip.left - left, clip.right - left, extent.w),
                (clip.top - top, clip.bottom - top, extent.h),
            )
        )
        for y in rows:
            for x in columns:
                texels = Rect(x, y, step, step).clip(extent)
                tint_ids = [id_ for id_, rect in self._tint_extents if rect.colliderect(texels)]
                tile = _tile_cache.get_or_create_value(
                    (self._tile_key, scale, x, y, bool(tints), *tint_ids),
                    partial(self._render_tile, texels, scale),
                )
                canvas.surface.blit(tile, _scale_rect(texels, scale).move(left, top))

    def _set_tints(self, tints: tuple[RegionTint, ...]) -> None:
        """Replace the tints. Tiles that no changed tint overlaps stay cached."""
        self._tints, self._overlay = tints, None
        self._tint_extents = [
            (
                self._id_by_tint.setdefault(tint, len(self._id_by_tint)),
                relief.compute_tint_bounds(self._layout, tint),
            )
            for tint in tints
        ]

    def _render_tile(self, texels: Rect, scale: float) -> Surface:
        """Render the rectangle `texels` at `scale` pixels per texel."""
        pixels = _scale_rect(texels, scale)
        source_rect = Rect(texels.topleft, (texels.w + 1, texels.h + 1))
        tile = transform.smoothscale(self._ground.subsurface(source_rect), pixels.size)
        corner, bounds = Vector2(pixels.topleft), FRect(texels)
        for index in bounds.collidelistall(self._shape_rects):
            shape = self._shapes[index]
            _draw_shape(tile, shape, [point * scale - corner for point in shape.points])
        greyscale.multiply_surface(tile, _render_grain())
        blits = []
        for index in bounds.inflate(2, 2).collidelistall(self._sprite_rects):
            rect, (kind, variant, height) = self._sprite_rects[index], self._sprite_styles[index]
            position = round(rect.x * scale) - pixels.x, round(rect.y * scale) - pixels.y
            blits.append((sprites.render_sprite(kind, variant, round(height * scale)), position))
        self._overlay = self._overlay or relief.render_overlay(self._layout, self._tints)
        # The vignette alone is so gradual that it needs no interpolation.
        scale_surface = transform.smoothscale if self._tints else transform.scale
        blits.append((scale_surface(self._overlay.subsurface(source_rect), pixels.size), (0, 0)))
        tile.fblits(blits, pygame.BLEND_PREMULTIPLIED)
        return tile


def _draw_shape(tile: Surface, shape: scenery.Shape, pixels: list[Vector2]) -> None:
    """Draw `shape` on `tile`, using `pixels` as the pixel coordinates of its points."""
    if len(pixels) == 2:  # `aalines` is not deterministic for two points
        draw.aaline(tile, shape.colour, pixels[0], pixels[1])
        return
    draw.polygon(tile, shape.colour, pixels)
    draw.aalines(tile, shape.colour, True, pixels)
    if shape.furrow_colour:
        a, b, c, d = pixels
        for fraction in (0.2, 0.4, 0.6, 0.8):
            draw.aaline(tile, shape.furrow_colour, a.lerp(b, fraction), d.lerp(c, fraction))


def _scale_rect(rect: Rect, scale: float) -> Rect:
    """Return `rect` multiplied by `scale`, leaving no gap between adjacent rectangles."""
    left, top = round(rect.left * scale), round(rect.top * scale)
    return Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)


@lru_cache(maxsize=2)
def get_landscape(geography: Geography) -> Landscape:
    return Landscape(geography)
