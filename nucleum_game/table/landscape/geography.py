"""The hashable input of the landscape generator, in board units."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pygame import Vector2
from pygame.typing import Point

from nucleum_game.ui.theme import Colour

type Path = tuple[tuple[float, float], ...]
type Bounds = tuple[float, ...]
"""A rectangle's x, y, width and height."""


@dataclass(frozen=True, slots=True)
class River:
    path: Path
    width: float


@dataclass(frozen=True, slots=True)
class Geography:
    """The features of a map. No tree or peak covers `clearings` or `links`."""

    bounds: Bounds
    clearings: tuple[Bounds, ...]
    links: tuple[Path, ...]
    rivers: tuple[River, ...] | None = None
    """If None, one river is routed between the clearings."""
    ridges: tuple[Path, ...] | None = None
    """The axes of mountain ranges. If None, one range is routed between the clearings."""
    coast: Path = ()
    """The outline of the land. If empty, there is no sea."""


@dataclass(frozen=True, slots=True)
class RegionTint:
    """A translucent `colour` over the union of `polygons`."""

    polygons: tuple[Path, ...]
    colour: Colour


def create_path(points: Iterable[Point]) -> Path:
    return tuple((point[0], point[1]) for point in points)


def smooth_path(points: Sequence[Vector2], pass_count: int) -> list[Vector2]:
    """Return `points` after `pass_count` passes of Chaikin's corner cutting. The ends are kept."""
    for _ in range(pass_count):
        cuts = (a.lerp(b, fraction) for a, b in pairwise(points) for fraction in (0.25, 0.75))
        points = [points[0], *cuts, points[-1]]
    return list(points)
