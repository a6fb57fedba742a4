"""Positions of cities, sites, railway spaces and coal areas, in board units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pygame import FRect, Vector2
from pygame.math import clamp

from nucleum_game.games.nucleum.board_layout import SPACE_PITCH, BoardLayout, compute_board_layout
from nucleum_game.games.nucleum.city_layout import PIECE_SCALE, SPACE_SIZE, Footprint
from nucleum_game.games.nucleum.piece_sprites import PIECE_SIZE, compute_piece_rect
from nucleum_game.table.animation.paths import Polyline
from nucleum_game.ui.theme import ELECTRIC, PAPER, URANIUM
from rules.bitmasks import iter_members
from rules.nucleum.advice.plans import DeliveryRoutes
from rules.nucleum.map_index import City, Link, MapIndex

_DEFAULT_ASPECT_RATIO = 2
_ASPECT_RATIO_RANGE = 1, 3.5


@dataclass(frozen=True, slots=True)
class RotatedRect:
    """A rectangle rotated clockwise about its centre by `angle` degrees."""

    rect: FRect
    angle: float

    def get_end_point(self, side: int) -> Vector2:
        """Return the midpoint of the edge facing the link's first (`side` 0) or second (1) city."""
        return self.rect.center + Vector2(self.rect.w * (side - 0.5), 0).rotate(self.angle)


class MapGeometry:
    """The rectangles of all elements of one map, by name or id, for one aspect ratio."""

    def __init__(
        self, map_index: MapIndex, aspect_ratio: float | None = _DEFAULT_ASPECT_RATIO
    ) -> None:
        """Lay out `map_index` for `aspect_ratio`.

        If that is None, stay empty until `set_aspect_ratio` is called.
        """
        self._map_index = map_index
        self.aspect_ratio = 0.0
        self.size = Vector2()
        self.positions: dict[str, Vector2] = {}
        """The point of each city at which its links meet."""
        self.cities: dict[str, FRect] = {}
        self.name_plates: dict[str, FRect] = {}
        self.coal_areas: dict[str, FRect] = {}
        self.coal_routes: dict[tuple[str, str], Polyline] = {}
        """The long-distance rails, by the names of their coal area and city."""
        self.sites: dict[str, FRect] = {}
        """The rectangles of the pieces, for `piece_sprites`. So are `plants`."""
        self.plants: dict[str, FRect] = {}
        self.spaces: dict[str, RotatedRect] = {}
        if aspect_ratio:
            self.set_aspect_ratio(aspect_ratio)

    def set_aspect_ratio(self, aspect_ratio: float) -> None:
        """Reposition all elements for `aspect_ratio` (width / height), unless it is unchanged.

        The value is clamped to `_ASPECT_RATIO_RANGE` and rounded to a multiple of 0.05.
        """
        aspect_ratio = round(clamp(aspect_ratio, *_ASPECT_RATIO_RANGE) * 20) / 20
        if aspect_ratio == self.aspect_ratio:
            return
        self.aspect_ratio, map_index = aspect_ratio, self._map_index
        layout = compute_board_layout(map_index, aspect_ratio)
        self.size = layout.size
        for city in map_index.cities:
            self._lay_out_city(city, layout.positions[city.index], layout.footprints[city.index])
        for link in map_index.links:
            self._lay_out_link(link, layout)
        for index, area in enumerate(map_index.coal, len(map_index.cities)):
            position = layout.positions[index]
            self.coal_areas[area.name] = layout.footprints[index].bounds.move(position)
            for city in iter_members(area.cities, map_index.cities):
                self.coal_routes[area.name, city.name] = self._find_coal_route(area.name, city)

    def _lay_out_city(self, city: City, position: Vector2, footprint: Footprint) -> None:
        self.positions[city.name] = position
        self.cities[city.name] = footprint.bounds.move(position)
        self.name_plates[city.name] = footprint.rects[-1].move(position)
        rects = [
            compute_piece_rect(position + centre, PIECE_SIZE * PIECE_SCALE)
            for centre in footprint.plot_centres
        ]
        if city.plant:
            self.plants[city.name] = rects.pop(0)
        for site, rect in zip(iter_members(city.sites, self._map_index.sites), rects, strict=True):
            self.sites[site.id] = rect

    def _lay_out_link(self, link: Link, layout: BoardLayout) -> None:
        """Store the rectangles of the spaces of `link` in `spaces`, centred between its cities'
        edges.
        """
        midpoint, direction, _length = layout.compute_free_segment(link)
        for index, space_index in enumerate(link.spaces):
            centre = midpoint + direction * (index - (len(link.spaces) - 1) / 2) * SPACE_PITCH
            self.spaces[self._map_index.spaces[space_index].id] = RotatedRect(
                FRect((0, 0), SPACE_SIZE).move_to(center=centre), Vector2(1, 0).angle_to(direction)
            )

    def _find_coal_route(self, area_name: str, city: City) -> Polyline:
        """Return the Bézier curve from coal area `area_name` to `city` with the fewest collisions,
        preferring the lowest curvature.
        """
        start = Vector2(self.coal_areas[area_name].center)
        end, board_rect = self.positions[city.name], FRect((0, 0), self.size)
        obstacles = [rect for name, rect in self.cities.items() if name != city.name]
        obstacles += [space.rect for space in self.spaces.values()]

        def create_curve(bend: float) -> list[Vector2]:
            control = start.lerp(end, 0.5) + (end - start).rotate(90) * bend
            return [
                start.lerp(control, step / 20).lerp(control.lerp(end, step / 20), step / 20)
                for step in range(21)
            ]

        def count_collisions(points: list[Vector2]) -> int:
            return sum(
                FRect(point, (1, 1)).collidelist(obstacles) >= 0
                or not board_rect.collidepoint(point)
                for point in points
            )

        bends = sorted((step / 10 for step in range(-6, 7)), key=abs)
        return Polyline(min(map(create_curve, bends), key=count_collisions))

    def get_link_bounds(self, link: Link) -> FRect:
        """Return the bounding box of the segment between the cities of `link`."""
        start, end = (self.positions[city.name] for city in link.cities)
        bounds = FRect(start, end - start)
        bounds.normalize()
        return bounds

    def get_link_path(self, link: Link) -> Polyline:
        """Return the polyline of `link` between the edges of its cities, from left to right."""
        layout = compute_board_layout(self._map_index, self.aspect_ratio)
        midpoint, direction, length = layout.compute_free_segment(link)
        endpoints = [midpoint + direction * length * side for side in (-0.5, 0.5)]
        return Polyline(sorted(endpoints, key=lambda point: point.x))

    def list_delivery_paths(
        self, routes: DeliveryRoutes, plant_city: str, site_id: str
    ) -> list[Polyline]:
        """Return the fuel polylines to the plant, followed by the power polyline to `site_id`."""
        plant_centre = Vector2(self.plants[plant_city].center)

        def list_waypoints(cities: Sequence[City]) -> list[Vector2]:
            return [self.positions[city.name] for city in cities] if len(cities) > 1 else []

        fuel_paths = [
            Polyline(
                [
                    *self._find_coal_route(area, route[0]).points,
                    *list_waypoints(route),
                    plant_centre,
                ],
                PAPER,
                "coal",
            )
            for area, route in routes.coal.items()
        ]
        fuel_paths += [
            Polyline(
                [Vector2(self.sites[mine_site_id].center), *list_waypoints(route), plant_centre],
                URANIUM,
                "uranium",
            )
            for mine_site_id, route in routes.uranium.items()
        ]
        power_points = [
            plant_centre,
            *list_waypoints(routes.power),
            Vector2(self.sites[site_id].center),
        ]
        return [*fuel_paths, Polyline(power_points, ELECTRIC, "power")]


@lru_cache(maxsize=4)
def _get_shared_geometry(map_index: MapIndex) -> MapGeometry:
    return MapGeometry(map_index, None)


def get_geometry(map_index: MapIndex, aspect_ratio: float | None = None) -> MapGeometry:
    """Return the shared geometry of `map_index`, updating it in place if `aspect_ratio` is given.

    Otherwise it keeps its current aspect ratio, initially `_DEFAULT_ASPECT_RATIO`.
    """
    geometry = _get_shared_geometry(map_index)
    geometry.set_aspect_ratio(aspect_ratio or geometry.aspect_ratio or _DEFAULT_ASPECT_RATIO)
    return geometry
