"""Map geometry in board units: element sizes, and bounds and overlap checks."""

from collections.abc import Iterator
from itertools import combinations
from math import ceil, dist
from typing import Final, NamedTuple, Self

from rules.component_sets.errors import ValidationIssue, enumerate_with_paths
from rules.nucleum.components import CityEntry, MapEntry, Point

CITY_HEADER_HEIGHT: Final = 24
"""Height of the strip that shows a city's name."""
SITE_PITCH: Final = 46
"""Distance between the centres of adjacent sites in a city."""
CITY_PADDING: Final = 8
RAILWAY_SPACE_SIZE: Final = (64, 31)
COAL_AREA_SIZE: Final = (128, 58)
_MAX_BOARD_SIZE: Final = (2100, 1230)
"""On a larger board, sites would be illegible in a small window."""
_MIN_BOARD_SIZE: Final = (700, 410)
_MIN_SPACE_LENGTH: Final = 40
"""Minimum length to which a railway space shrinks on a short link."""


class _Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def from_centre(cls, centre: Point, size: Point) -> Self:
        (x, y), (width, height) = centre, size
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def intersects(self, other: Self) -> bool:
        overlaps_horizontally = self.left < other.right and other.left < self.right
        return overlaps_horizontally and self.top < other.bottom and other.top < self.bottom

    def compute_covered_fraction(self, start: Point, end: Point) -> float:
        """Return the fraction of the segment from `start` to `end` inside this rectangle."""
        entry_fraction, exit_fraction = 0.0, 1.0
        for axis in (0, 1):
            low, high, delta = self[axis], self[axis + 2], end[axis] - start[axis]
            if delta:
                first, last = sorted(((low - start[axis]) / delta, (high - start[axis]) / delta))
                entry_fraction, exit_fraction = max(entry_fraction, first), min(exit_fraction, last)
            elif not low < start[axis] < high:
                return 0
        return max(0, exit_fraction - entry_fraction)


def count_site_columns(width: float) -> int:
    """Return the number of sites that fit in one row of a city of `width`."""
    return max(1, int(width - CITY_PADDING) // SITE_PITCH)


def find_issues(file: str, entry: MapEntry) -> Iterator[ValidationIssue]:
    """Yield an issue for each element of `entry` that is too small, outside or overlapping."""
    width, height = entry.size
    sides = zip(_MIN_BOARD_SIZE, entry.size, _MAX_BOARD_SIZE, strict=True)
    if not all(minimum <= side <= maximum for minimum, side, maximum in sides):
        limits = f"{list(_MIN_BOARD_SIZE)} to {list(_MAX_BOARD_SIZE)}"
        yield ValidationIssue((file, "size"), f"a board's size must be from {limits}")
        return
    cities = enumerate_with_paths((file, "cities"), entry.cities)
    for key_path, city in cities:
        if (minimum := _compute_required_size(city)) != city.size:
            yield ValidationIssue(
                (*key_path, "size"), f"it is too small for its sites. Try {list(minimum)}"
            )
    elements = [
        (key_path, element.name, _Rectangle.from_centre(element.at, element.size))
        for key_path, element in cities
    ]
    coal = enumerate_with_paths((file, "coal"), entry.coal)
    elements += [
        (key_path, element.name, _Rectangle.from_centre(element.at, COAL_AREA_SIZE))
        for key_path, element in coal
    ]
    for key_path, _name, bounds in elements:
        if min(bounds.left, bounds.top) < 0 or bounds.right > width or bounds.bottom > height:
            yield ValidationIssue(
                (*key_path, "at"), f"it reaches past the edge of the {width} x {height} board"
            )
    overlaps = [
        ValidationIssue((*key_path, "at"), f"it overlaps {name}. Move one of them")
        for (_, name, first), (key_path, _, second) in combinations(elements, 2)
        if first.intersects(second)
    ]
    yield from overlaps or _find_link_issues(file, entry)


def _compute_required_size(city: CityEntry) -> Point:
    """Return the size of `city`, enlarged as needed to fit its sites."""
    site_count = len(city.sites) + len(city.mines) + len(city.turbines) + bool(city.plant)
    width = max(city.size[0], 2 * SITE_PITCH + CITY_PADDING)
    row_count = max(1, ceil(site_count / count_site_columns(width)))
    return width, max(city.size[1], CITY_HEADER_HEIGHT + row_count * SITE_PITCH + CITY_PADDING // 2)


def _find_link_issues(file: str, entry: MapEntry) -> Iterator[ValidationIssue]:
    positions = {city.name: city.at for city in entry.cities}
    city_bounds = {city.name: _Rectangle.from_centre(city.at, city.size) for city in entry.cities}
    for key_path, link in enumerate_with_paths((file, "links"), entry.links):
        start, end = (positions[name] for name in link.between)
        covered_fractions = {
            name: bounds.compute_covered_fraction(start, end)
            for name, bounds in city_bounds.items()
        }
        for name in (
            name
            for name, fraction in covered_fractions.items()
            if fraction and name not in link.between
        ):
            yield ValidationIssue(key_path, f"it runs in a straight line, and so under {name}")
        available_length = round(
            dist(start, end) * (1 - sum(covered_fractions[name] for name in link.between))
        )
        if available_length < (required_length := link.spaces * _MIN_SPACE_LENGTH):
            cause = (
                f"its cities are {available_length} apart, "
                f"and its spaces need {required_length}. Move them apart"
            )
            yield ValidationIssue(key_path, cause)
