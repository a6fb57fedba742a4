"""A solver that positions cities and coal areas on a board of any aspect ratio.

The map's positions are scaled to the board and then relaxed iteratively. Each iteration separates
overlapping elements, and lengthens links that are too short for their railway spaces.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from pygame import FRect, Vector2

from nucleum_game.games.nucleum.city_layout import SPACE_SIZE, Footprint, compute_city_footprint
from rules.nucleum.map_index import Link, MapIndex

SPACE_PITCH = SPACE_SIZE.x + 2

_REFERENCE_AREA, _REFERENCE_FONT_SIZE = 1400 * 820, 20
"""The smallest text in board units, on a board of this area in the smallest window."""
_COAL_AREA_SIZE = Vector2(7.2, 2.6)
"""Relative to the font size."""
_GROWTH_FACTOR, _MAX_GROWTH_COUNT = 1.03, 30
_ITERATION_COUNT = 60
"""The number of iterations after which the board grows by `_GROWTH_FACTOR`."""
_TOLERANCE = 2
"""The accepted penetration depth, in board units."""
_GAP = 4
_AXIS_BIAS = 2
"""The exponent of the stretch factors that weight a link's push."""


@dataclass(frozen=True, slots=True)
class BoardLayout:
    """A board's `size`, and the `positions` and `footprints` of its cities followed by its coal
    areas.
    """

    size: Vector2
    positions: list[Vector2]
    footprints: list[Footprint]

    def compute_free_segment(self, link: Link) -> tuple[Vector2, Vector2, float]:
        """Return the midpoint, unit direction and length of the part of `link` between its cities'
        footprints.
        """
        first, second = (city.index for city in link.cities)
        start, offset = self.positions[first], self.positions[second] - self.positions[first]
        direction = offset.normalize() if offset else Vector2(1, 0)
        near = self.footprints[first].get_exit_distance(direction)
        far = offset.length() - self.footprints[second].get_exit_distance(-direction)
        return start + direction * (near + far) / 2, direction, far - near


def _list_footprints(map_index: MapIndex, size: Vector2) -> list[Footprint]:
    font_size = _REFERENCE_FONT_SIZE * max(1, sqrt(size.x * size.y / _REFERENCE_AREA))
    coal_rect = FRect((0, 0), _COAL_AREA_SIZE * font_size).move_to(center=(0, 0))
    return [
        compute_city_footprint(
            city, font_size, any(area.cities & city.bit for area in map_index.coal)
        )
        for city in map_index.cities
    ] + [Footprint([coal_rect]) for _area in map_index.coal]


def _compute_separation(first: FRect, second: FRect) -> Vector2:
    """Return the shortest translation that moves `first` out of `second`."""
    x = min(second.right - first.x, second.x - first.right, key=abs)
    y = min(second.bottom - first.y, second.y - first.bottom, key=abs)
    return Vector2(x, 0) if abs(x) < abs(y) else Vector2(0, y)


def _relax_layout(map_index: MapIndex, layout: BoardLayout) -> float:
    """Update `layout.positions` by one relaxation step, and return the largest constraint violation
    found, in board units.
    """
    positions, violations = layout.positions, [0.0]
    axis_weights = (layout.size.elementwise() / Vector2(map_index.size)).elementwise() ** _AXIS_BIAS
    # A collider is a rectangle and the indices of the positions that move it.
    rects: list[FRect] = []
    owners: list[tuple[int, ...]] = []
    for link in map_index.links:
        first, second = (city.index for city in link.cities)
        midpoint, direction, length = layout.compute_free_segment(link)
        deficit = len(link.spaces) * SPACE_PITCH + _GAP - length
        if deficit > 0:
            violations.append(deficit)
            # Move mostly along the board's long axis, where there is more room.
            push = direction.elementwise() * axis_weights
            push *= 0.6 * deficit / max(push.dot(direction), 0.3 * push.length())
            positions[first] -= push
            positions[second] += push
        # Each half of a space is a square, enlarged for the corners of a rotated one.
        side = SPACE_SIZE.y * (1 + 0.7 * abs(direction.x * direction.y))
        for index in range(2 * len(link.spaces)):
            centre = midpoint + direction * (index + 0.5 - len(link.spaces)) * SPACE_PITCH / 2
            rects.append(FRect(centre.x - side / 2, centre.y - side / 2, side, side))
            owners.append((first, second))
    for index, footprint in enumerate(layout.footprints):
        rects += [rect.move(positions[index]).inflate(_GAP, _GAP) for rect in footprint.rects]
        owners += [(index,)] * len(footprint.rects)
    separations: dict[tuple[tuple[int, ...], tuple[int, ...]], Vector2] = {}
    for index, (rect, owner) in enumerate(zip(rects, owners, strict=True)):
        for other_index in rect.collidelistall(rects[:index]):
            other_owner = owners[other_index]
            if owner[0] in other_owner and owner[-1] in other_owner:
                continue
            separation = _compute_separation(rect, rects[other_index])
            previous = separations.get((owner, other_owner), separation)
            separations[owner, other_owner] = max(previous, separation, key=Vector2.length)
    for (owner, other_owner), separation in separations.items():
        violations.append(separation.length())
        for index in owner:
            positions[index] += separation * 0.6
        for index in other_owner:
            positions[index] -= separation * 0.6
    board_rect = FRect((0, 0), layout.size)
    for position, footprint in zip(positions, layout.footprints, strict=True):
        bounds = footprint.bounds.move(position)
        correction = Vector2(bounds.clamp(board_rect).topleft) - bounds.topleft
        violations.append(correction.length())
        position.update(position + correction)
    return max(violations)


@lru_cache(maxsize=16)
def compute_board_layout(map_index: MapIndex, aspect_ratio: float) -> BoardLayout:
    """Return a layout of `map_index` on a board of `aspect_ratio` (width / height).

    The board starts with the map's area, and is enlarged until relaxation converges, for at most
    `_MAX_GROWTH_COUNT` attempts.
    """
    width = sqrt(map_index.size[0] * map_index.size[1] * aspect_ratio)
    points = [city.position for city in map_index.cities]
    points += [area.position for area in map_index.coal]
    for growth_count in range(_MAX_GROWTH_COUNT):
        size = Vector2(width, width / aspect_ratio) * _GROWTH_FACTOR**growth_count
        # Each attempt restarts from the map's positions, as a failed one may be deadlocked.
        scale = size.elementwise() / Vector2(map_index.size)
        positions = [scale.elementwise() * Vector2(point) for point in points]
        layout = BoardLayout(size, positions, _list_footprints(map_index, size))
        if any(_relax_layout(map_index, layout) < _TOLERANCE for _ in range(_ITERATION_COUNT)):
            break
    return layout
