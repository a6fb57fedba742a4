"""A `Geography` converted to texels, with a mask for each terrain type."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

import pygame
from pygame import FRect, Surface, Vector2, draw, transform
from pygame.typing import Point

from nucleum_game.table.landscape import greyscale
from nucleum_game.table.landscape.geography import Geography, smooth_path
from nucleum_game.ui.theme import BLACK, WHITE, Colour

MASK_STEP = 3
"""Texels per pixel of a mask."""
_BOARD_TEXEL_COUNT = 170_000
"""The board's area in texels, which sets the size of trees and fields relative to any board."""
_MIN_ASPECT_RATIO = 2
_ROUTE_STEP_COUNT = 12
_MAX_STREAM_WIDTH = 5
"""The width, in texels, above which a river bends around clearings."""


class LandLayout:
    """Features in texels, which are the pixels of the relief image, and their masks."""

    def __init__(self, geography: Geography, rng: Random) -> None:
        bounds = FRect(*geography.bounds)
        self.texel_size = max(
            math.sqrt(bounds.w * bounds.h / _BOARD_TEXEL_COUNT), bounds.w / 760, bounds.h / 420
        )
        """The side of a texel, in board units."""
        height = bounds.h / self.texel_size + 210
        width = max(bounds.w / self.texel_size + 340, height * _MIN_ASPECT_RATIO)
        self.mask_size = round(width / MASK_STEP), round(height / MASK_STEP)
        self.size = self.mask_size[0] * MASK_STEP, self.mask_size[1] * MASK_STEP
        self.origin = bounds.center - Vector2(self.size) * self.texel_size / 2
        """The board point of the first texel."""
        self.clearings = [
            FRect(self.convert_path([(x, y)])[0], Vector2(w, h) / self.texel_size)
            for x, y, w, h in geography.clearings
        ]
        self.links = [self.convert_path(link) for link in geography.links]
        coast = self.convert_path(geography.coast)
        self.coast = smooth_path([*coast, coast[0]], 2) if coast else []
        if geography.rivers is None:
            rivers = [(self._find_route(rng, axis=1), 8.0)]
        else:
            rivers = [
                (self.convert_path(river.path), river.width / self.texel_size)
                for river in geography.rivers
            ]
        self.rivers = [(_add_meanders(path, rng), width) for path, width in rivers if len(path) > 1]
        """Each river's centre line and width."""
        for path, river_width in self.rivers:
            if river_width > _MAX_STREAM_WIDTH:
                for clearing in self.clearings * 2:  # one detour may enter an earlier clearing
                    _divert_path(path, clearing.inflate(river_width, river_width))
        ridges = (
            [self._find_route(rng, axis=0)]
            if geography.ridges is None
            else [self.convert_path(ridge) for ridge in geography.ridges]
        )
        self.land_mask = self.create_mask(BLACK if coast else WHITE)
        if coast:
            draw.polygon(self.land_mask, WHITE, [point / MASK_STEP for point in self.coast])
        self.dry_mask = self._create_dry_mask()
        """White at a distance from rivers and the sea."""
        self.free_mask = self._create_free_mask()
        """White at a distance from water, clearings and links."""
        self.mountain_mask = self._create_mountain_mask(ridges, rng)
        self.fertility = greyscale.create_fractal_noise(
            self.mask_size, rng, ((17, 130), (8, 85), (3, 40))
        )
        """Noise that is high in forests and low in farmland."""
        self.forest_mask = greyscale.apply_ramp(self.fertility, (122, BLACK), (146, WHITE))
        for mask, ramp in (
            (self.free_mask, ((190, BLACK), (250, WHITE))),
            (self.mountain_mask, ((110, WHITE), (230, greyscale.create_grey(20)))),
        ):
            greyscale.multiply_surface(self.forest_mask, greyscale.apply_ramp(mask, *ramp))

    def convert_path(self, points: Iterable[Point]) -> list[Vector2]:
        """Convert `points` from board units to texels."""
        return [(Vector2(point[0], point[1]) - self.origin) / self.texel_size for point in points]

    def create_mask(self, colour: Colour = BLACK) -> Surface:
        return greyscale.create_surface(self.mask_size, colour)

    def sample_mask(self, mask: Surface, point: Point) -> int:
        """Return the value of `mask` at `point`, in texels, or 0 if `point` is out of bounds."""
        position = int(point[0] // MASK_STEP), int(point[1] // MASK_STEP)
        return mask.get_at(position).g if mask.get_rect().collidepoint(position) else 0

    def _find_route(self, rng: Random, axis: int) -> list[Vector2]:
        """Return a random path across the landscape along `axis`, choosing points far from the
        centres of `clearings`.
        """
        centres = [Vector2(clearing.center) for clearing in self.clearings]
        route: list[Vector2] = []
        lateral = self.size[1 - axis] * rng.uniform(0.5, 0.62)
        for index in range(_ROUTE_STEP_COUNT + 1):
            distance = self.size[axis] * index / _ROUTE_STEP_COUNT
            offsets = [lateral + rng.uniform(-40, 40) for _ in range(6)]
            point = max(
                (Vector2((offset, distance) if axis else (distance, offset)) for offset in offsets),
                key=lambda candidate: min([70, *map(candidate.distance_to, centres)]),
            )
            route.append(point)
            lateral = point[1 - axis]
        return route

    def _create_dry_mask(self) -> Surface:
        mask = self.land_mask.copy()
        for path, width in self.rivers:
            _stroke_path(mask, path[::2], BLACK, width + 2)
        return transform.box_blur(mask, 1)

    def _create_free_mask(self) -> Surface:
        mask = self.create_mask(WHITE)
        for clearing in self.clearings:
            rect = clearing.inflate(6, 6).move(0, 2)
            draw.rect(mask, BLACK, [value / MASK_STEP for value in rect], border_radius=4)
        for link in self.links:
            _stroke_path(mask, [point + Vector2(0, 2) for point in link], BLACK, 11)
        mask = transform.box_blur(mask, 1)
        greyscale.multiply_surface(mask, self.dry_mask)
        return mask

    def _create_mountain_mask(self, ridges: Iterable[list[Vector2]], rng: Random) -> Surface:
        mask = self.create_mask()
        for ridge in ridges:
            _stroke_path(mask, ridge, WHITE, 84)
        for path, width in self.rivers:
            _stroke_path(mask, path[::4], BLACK, width * 3)
        greyscale.multiply_surface(mask, self.land_mask)
        mask = greyscale.blur_field(mask, 5)
        noise = greyscale.create_fractal_noise(self.mask_size, rng, ((9, 70),))
        mask.blit(noise, special_flags=pygame.BLEND_RGB_SUB)
        return greyscale.apply_ramp(mask, (0, BLACK), (200, WHITE))


def _stroke_path(mask: Surface, path: Sequence[Vector2], colour: Colour, width: float) -> None:
    """Draw `path`, of `width` texels, on `mask` with round joins."""
    points, radius = [point / MASK_STEP for point in path], width / MASK_STEP / 2
    for start, end in pairwise(points):
        draw.line(mask, colour, start, end, max(1, round(2 * radius)))
    for point in points:
        draw.circle(mask, colour, point, radius)


def _add_meanders(path: Sequence[Vector2], rng: Random) -> list[Vector2]:
    """Return a smoothed copy of `path` with each segment's midpoint randomly displaced."""
    points = [path[0]]
    for start, end in pairwise(path):
        points += [start.lerp(end, 0.5) + (end - start).rotate(90) * rng.uniform(-0.13, 0.13), end]
    return smooth_path(points, 3)


def _divert_path(path: list[Vector2], obstacle: FRect) -> None:
    """Displace `path` in place, moving its innermost point to the boundary of the ellipse inscribed
    in `obstacle` if it lies inside.
    """
    (x, y), radii = obstacle.center, Vector2(obstacle.size) / 2
    nearest = min(
        path, key=lambda point: math.hypot((point.x - x) / radii.x, (point.y - y) / radii.y)
    )
    offset = nearest - (x, y)
    distance = math.hypot(offset.x / radii.x, offset.y / radii.y)
    if 0 < distance < 1:
        shift = offset * (1 / distance - 1)
        path[:] = [
            point + shift * math.exp(-point.distance_squared_to(nearest) / radii.length_squared())
            for point in path
        ]
