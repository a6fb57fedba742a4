"""The positions of map elements, in board units."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pygame import FRect, Vector2
from pygame.math import clamp
from pygame.typing import Point

from nucleum_game.games.powergrid.overlap_solver import separate_rects
from nucleum_game.table.animation.paths import Polyline, compute_path_between_rects
from nucleum_game.ui import text as typeset
from nucleum_game.ui.theme import PAPER, TITLE, Colour
from rules.powergrid.map_index import City, MapIndex
from rules.powergrid.position import Position

TOWN_SIZE = Vector2(70, 42)
"""The size of a city whose name is no wider than its plots."""
NAME_PLATE_HEIGHT, LABEL_FONT_SIZE = 15, 12
HOUSE_SIZE = Vector2(24, 27)
COST_LABEL_SIZE = Vector2(21, 15)
PYLON_SIZE = Vector2(12, 20)
BOARD_SIZE = Vector2(830, 508)
"""The board that fits the smallest window at zoom 1. Only a crowded custom map is larger."""

_MAX_CITY_WIDTH, _PLOT_SPACING = 130, 23
_MAX_STRETCH = 1.5
"""The largest ratio between the horizontal and vertical scales of the map's coordinates."""
_MAX_SCALE = Vector2(1.6, 1.15)
_MIN_BOARD_FRACTION = 0.8
_GROWTH_FACTORS = (1, 1.15, 1.4, 1.8, 2.4, 3.2)
"""The board enlargements that are tried in order, until the cities do not overlap."""
_PYLON_SPACING = 44
_HINT_BUTTON_SIZE = 32


class MapGeometry:
    """The layout of `cities`, scaled to fill the board and moved apart where they overlap."""

    def __init__(self, map_index: MapIndex, cities: Sequence[City]) -> None:
        self.map_index, self.cities = map_index, cities
        self.links = [link for link in map_index.links if link.a in cities and link.b in cities]
        edges = [(cities.index(link.a), cities.index(link.b)) for link in self.links]
        rects = [FRect((0, 0), measure_city_size(city.name)) for city in cities]
        xs, ys = zip(*(city.entry.at for city in cities), strict=True)
        extent = Vector2(max(xs) - min(xs) or 1, max(ys) - min(ys) or 1)
        self._source_centre = Vector2(max(xs) + min(xs), max(ys) + min(ys)) / 2
        scale = _compute_scale(extent)
        content_size = scale.elementwise() * extent + TOWN_SIZE
        size = BOARD_SIZE * max(
            _MIN_BOARD_FRACTION, content_size.x / BOARD_SIZE.x, content_size.y / BOARD_SIZE.y
        )
        for factor in _GROWTH_FACTORS:
            self.size, self._scale = size * factor, scale * factor
            for city, rect in zip(cities, rects, strict=True):
                rect.center = self.project_point(city.entry.at)
            board = FRect((0, 0), self.size)
            hint_button = FRect(0, 0, _HINT_BUTTON_SIZE, _HINT_BUTTON_SIZE).move_to(
                bottomright=board.bottomright
            )
            if separate_rects(rects, edges, COST_LABEL_SIZE, board, hint_button):
                break
        self.city_rects = {city.name: rect for city, rect in zip(cities, rects, strict=True)}
        self.cost_label_rects = {
            link: FRect((0, 0), COST_LABEL_SIZE).move_to(
                center=self.get_connection_line(link.a.name, link.b.name).get_point_at(0.5)
            )
            for link in self.links
        }
        self.pylon_rects = self._find_pylon_rects()

    def project_point(self, point: Point) -> Vector2:
        """Convert `point` from the map file's coordinates to board units."""
        return self.size / 2 + self._scale.elementwise() * (Vector2(point) - self._source_centre)

    def get_connection_line(self, start_city: str, end_city: str) -> Polyline:
        """Return the line between the edges of `start_city` and `end_city`, or between their
        centres if they overlap.
        """
        start, end = self.city_rects[start_city], self.city_rects[end_city]
        if start.colliderect(end):
            return self.build_polyline((start_city, end_city), PAPER)
        return compute_path_between_rects(start, end)

    def build_polyline(self, route: Iterable[str], colour: Colour) -> Polyline:
        return Polyline([Vector2(self.city_rects[city].center) for city in route], colour)

    def _find_pylon_rects(self) -> list[FRect]:
        """Return pylon rectangles along the connections, omitting any that would overlap a city, a
        cost label or another pylon.
        """
        obstacles = [*self.city_rects.values(), *self.cost_label_rects.values()]
        first_index = len(obstacles)
        for link in self.links:
            line = self.get_connection_line(link.a.name, link.b.name)
            span_count = 2 * max(1, round(line.length / 2 / _PYLON_SPACING))
            for index in range(span_count):
                rect = FRect((0, 0), PYLON_SIZE)
                rect.midtop = line.get_point_at((index + 0.5) / span_count) - Vector2(0, 5)
                if rect.inflate(4, 2).collidelist(obstacles) < 0:
                    obstacles.append(rect)
        return obstacles[first_index:]


def _compute_scale(extent: Vector2) -> Vector2:
    """Return the per-axis scale that fits city centres spanning `extent` within `BOARD_SIZE`.

    The scale is increased, beyond that fit if necessary, until the product of its axes is at least
    0.9.
    """
    x = min(_MAX_SCALE.x, (BOARD_SIZE.x - TOWN_SIZE.x) / extent.x)
    y = min(_MAX_SCALE.y, (BOARD_SIZE.y - TOWN_SIZE.y) / extent.y)
    scale = Vector2(min(x, y * _MAX_STRETCH), min(y, x * _MAX_STRETCH))
    # A map file spaces its cities for scale 1, so a large map enlarges the board instead.
    return scale * math.sqrt(max(1, 0.9 / (scale.x * scale.y)))


def measure_name_width(name: str) -> float:
    """Return the width of the name plate for `name`."""
    text_width = typeset.measure_runs(typeset.create_runs(name, PAPER, TITLE), LABEL_FONT_SIZE)
    return clamp(text_width + 10, 44, _MAX_CITY_WIDTH)


def measure_city_size(name: str) -> Vector2:
    return Vector2(max(TOWN_SIZE.x, measure_name_width(name)), TOWN_SIZE.y)


def get_house_rect(city_rect: FRect, index: int) -> FRect:
    """Return the rectangle of the house on plot `index` of `city_rect`, at any zoom."""
    zoom = city_rect.h / TOWN_SIZE.y
    return FRect((0, 0), HOUSE_SIZE * zoom).move_to(
        midtop=(city_rect.centerx + (index - 1) * _PLOT_SPACING * zoom, city_rect.y)
    )


@lru_cache(maxsize=4)
def _build_geometry(map_index: MapIndex, cities: tuple[City, ...]) -> MapGeometry:
    return MapGeometry(map_index, cities)


def get_geometry(state: Position) -> MapGeometry:
    """Return the geometry of the cities in play, or of all cities before the first round."""
    return _build_geometry(state.map, state.area.cities if state.round else state.map.cities)
