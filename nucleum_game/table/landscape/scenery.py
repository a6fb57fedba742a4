"""Placement, in texels, of a landscape's full-resolution details: sprites, fields and water."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from pygame import FRect, Surface, Vector2

from nucleum_game.table.landscape import greyscale
from nucleum_game.table.landscape.layout import MASK_STEP, LandLayout
from nucleum_game.table.landscape.sprites import ASPECT_RATIOS, BASELINE, VARIANT_COUNT, SpriteKind
from nucleum_game.ui.theme import Colour, blend_colours

type SpriteStyle = tuple[SpriteKind, int, float]
"""A sprite's kind, variant and height."""

_TREE_HEIGHTS: dict[SpriteKind, tuple[float, ...]] = {
    "conifer": (6.5, 8, 9.5),
    "broadleaf": (5, 6.5),
}
_PEAK_HEIGHTS = (30, 22, 15)
_CROP_COLOURS = ((128, 112, 58), (88, 110, 56), (104, 78, 52), (66, 102, 62), (140, 126, 76))
_FIELD_AXES = Vector2(11, 5), Vector2(-8.5, 5.5)
_RIVER_BANDS = (
    (1, 2.4, (30, 48, 42)),
    (1, 1.2, (88, 92, 70)),
    (1, 0, (24, 56, 74)),
    (0.72, 0, (31, 74, 98)),
    (0.34, 0, (38, 86, 110)),
)
"""From the outside in: each band's fraction of the river's width, its margin and its colour."""
_WAVE_COUNT = 700
_CHUNK_LENGTH = 12
"""The number of segments per shape of a river or coast, so that a tile draws only its own part."""


class Shape(NamedTuple):
    """A filled polygon. With two `points`, it is a line one pixel wide."""

    points: Sequence[Vector2]
    colour: Colour
    furrow_colour: Colour | None = None
    """The colour of the stripes across a quadrilateral field."""

    def compute_bounds(self) -> FRect:
        xs, ys = zip(*self.points, strict=True)
        return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(3, 3)


def _create_sprite_rect(style: SpriteStyle, x: float, y: float) -> FRect:
    kind, _variant, height = style
    width = height * ASPECT_RATIOS[kind]
    return FRect(x - width / 2, y - height * BASELINE, width, height)


def place_sprites(layout: LandLayout, rng: Random) -> list[tuple[FRect, SpriteStyle]]:
    """Return the rectangles and styles of all peaks and trees, from back to front."""
    peaks = _place_peaks(layout, rng)
    peak_rects = [rect.inflate(-rect.w * 0.4, -rect.h * 0.2) for rect, _style in peaks]
    trees = [tree for tree in _place_trees(layout, rng) if tree[0].collidelist(peak_rects) < 0]
    return sorted(peaks + trees, key=lambda sprite: sprite[0].bottom)


def _place_peaks(layout: LandLayout, rng: Random) -> list[tuple[FRect, SpriteStyle]]:
    peaks: list[tuple[FRect, SpriteStyle]] = []
    obstacles = list(layout.clearings)
    points = [
        (x + rng.uniform(0, 8), y + rng.uniform(0, 8))
        for y in range(0, layout.size[1], 8)
        for x in range(0, layout.size[0], 8)
        if layout.sample_mask(layout.mountain_mask, (x, y)) > 170
    ]
    rng.shuffle(points)
    for height in _PEAK_HEIGHTS:
        for x, y in points:
            style: SpriteStyle = "peak", rng.randrange(VARIANT_COUNT), height
            rect = _create_sprite_rect(style, x, y)
            core = rect.scale_by(0.55, 0.5)
            probes = (
                rect.midtop,
                core.midleft,
                core.midright,
                core.bottomleft,
                core.bottomright,
                core.center,
                (x, y),
            )
            if core.collidelist(obstacles) < 0 and all(
                layout.sample_mask(layout.free_mask, probe) > 200 for probe in probes
            ):
                obstacles.append(core)
                peaks.append((rect, style))
    return peaks


def _place_trees(layout: LandLayout, rng: Random) -> Iterator[tuple[FRect, SpriteStyle]]:
    """Yield the rectangle and style of at most one tree per free mask pixel, with a probability
    that increases with forest density.
    """
    conifers, broadleaves = (
        [(kind, variant, height) for variant in range(VARIANT_COUNT) for height in heights]
        for kind, heights in _TREE_HEIGHTS.items()
    )
    forest, free, fertility = map(
        greyscale.read_values, (layout.forest_mask, layout.free_mask, layout.fertility)
    )
    random = rng.random
    for index, density in enumerate(forest):
        if free[index] > 235 and random() * 520 < density + 1.5:
            row, column = divmod(index, layout.mask_size[0])
            styles = conifers if fertility[index] > 112 + 36 * random() else broadleaves
            style = styles[int(random() * len(styles))]
            x, y = (column + random()) * MASK_STEP, (row + random()) * MASK_STEP
            yield _create_sprite_rect(style, x, y), style


def generate_fields(layout: LandLayout, ground: Surface, rng: Random) -> Iterator[Shape]:
    """Yield field polygons from a warped grid's cells on farmland, with colours blended from
    `ground`.
    """
    width, height = layout.size
    middle, radius = Vector2(width, height) / 2, round(width / 40 + height / 20)

    @cache
    def get_vertex(column: int, row: int) -> Vector2:
        point = (
            middle
            + _FIELD_AXES[0] * (column + 0.3 * math.sin(column * 2.1))
            + _FIELD_AXES[1] * (row + 0.3 * math.sin(row * 1.7))
        )
        return point + Vector2(9 * math.sin(point.y / 37), 9 * math.sin(point.x / 53))

    for column in range(-radius, radius):
        for row in range(-radius, radius):
            corner = get_vertex(column, row)
            if not 0 < layout.sample_mask(layout.fertility, corner) < 112 or rng.random() < 0.14:
                continue
            corners = [
                corner,
                *(get_vertex(column + dx, row + dy) for dx, dy in ((1, 0), (1, 1), (0, 1))),
            ]
            centre = corner.lerp(corners[2], 0.5)
            if (
                layout.sample_mask(layout.mountain_mask, centre) > 50
                or layout.sample_mask(layout.free_mask, centre) < 120
                or any(layout.sample_mask(layout.dry_mask, point) < 200 for point in corners)
            ):
                continue
            red, green, blue, _alpha = ground.get_at(centre)
            colour = blend_colours(
                (red, green, blue), rng.choice(_CROP_COLOURS), rng.uniform(0.16, 0.38)
            )
            turn = rng.randrange(2)
            a, b, c, d = (point.lerp(centre, 0.1) for point in corners[turn:] + corners[:turn])
            yield Shape((a, b, c, d), colour, blend_colours(colour, (20, 30, 26), 0.22))


def _generate_band(
    path: Sequence[Vector2], half_widths: Sequence[float], colour: Colour
) -> Iterator[Shape]:
    """Yield the polygons of a band that extends `half_widths` to each side of `path`."""
    normals = [
        Vector2(half_width, 0).rotate((after - before).angle + 90)
        for before, after, half_width in zip(
            [path[0], *path[:-1]], [*path[1:], path[-1]], half_widths, strict=True
        )
    ]
    left = [point + normal for point, normal in zip(path, normals, strict=True)]
    right = [point - normal for point, normal in zip(path, normals, strict=True)]
    for start in range(0, len(path) - 1, _CHUNK_LENGTH):
        chunk = slice(start, start + _CHUNK_LENGTH + 2)
        yield Shape([*left[chunk], *reversed(right[chunk])], colour)


def generate_water(layout: LandLayout, rng: Random) -> Iterator[Shape]:
    """Yield the shoreline, waves, and the rivers with their banks and ripples."""
    if coast := layout.coast:
        for half_width, colour in ((1.5, (52, 100, 110)), (0.7, (126, 120, 90))):
            yield from _generate_band(coast, [half_width] * len(coast), colour)
        for _ in range(_WAVE_COUNT):
            start = Vector2(rng.uniform(0, layout.size[0]), rng.uniform(0, layout.size[1]))
            end = start + Vector2(rng.uniform(3, 9), 0)
            if not any(layout.sample_mask(layout.land_mask, point) for point in (start, end)):
                yield Shape((start, end), (36, 72, 94))
                yield Shape((start + Vector2(2, 1.5), end + Vector2(1, 1.5)), (27, 58, 78))
    for fraction, margin, colour in _RIVER_BANDS:
        for path, width in layout.rivers:
            half_widths = [
                (
                    width * fraction / 2 * (1 + 0.16 * math.sin(index / 7))
                    + margin * min(1, width / 9)
                )
                * min(1, 0.2 + index / 30)
                for index in range(len(path))
            ]
            if width > 4 or fraction > 0.5:
                yield from _generate_band(path, half_widths, colour)
    for path, width in layout.rivers:
        for start, end in pairwise(path):
            if width > 4 and rng.random() < 0.4:
                offset = Vector2(width * rng.uniform(-0.3, 0.3), 0).rotate((end - start).angle + 90)
                yield Shape((start + offset, end + offset), (78, 124, 142))
