"""Immutable index of one map. Sets of cities and of regions are bitmasks."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Final

from rules.bitmasks import iter_members, union_masks
from rules.powergrid.components import CityEntry, MapEntry, iter_playable_regions
from rules.powergrid.moves import Build, ChooseRegion

UNREACHABLE_DISTANCE: Final = 10**6
"""The distance to a city that is out of play."""


@dataclass(frozen=True, slots=True, eq=False)
class City:
    """A city. `entry` is its definition in the map file."""

    name: str
    index: int
    bit: int
    region: str
    entry: CityEntry
    build_move: Build


@dataclass(frozen=True, slots=True, eq=False)
class Region:
    id: str
    bit: int
    colour: str
    cities: int
    choose_move: ChooseRegion


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    a: City
    b: City
    cost: int


class MapIndex:
    """Lookup tables of one map. `id` is its name in the options; `entry` is its parsed file."""

    def __init__(self, id: str, entry: MapEntry) -> None:
        self.id, self.name, self.entry = id, entry.name, entry
        self.cities = tuple(
            City(city.name, index, 1 << index, city.region, city, Build(city.name))
            for index, city in enumerate(entry.cities)
        )
        self.city = {city.name: city for city in self.cities}
        self.regions = tuple(
            Region(r.id, 1 << index, r.colour, self._get_region_cities(r.id), ChooseRegion(r.id))
            for index, r in enumerate(entry.regions)
        )
        self.region = {region.id: region for region in self.regions}
        self.links = tuple(Link(self.city[c.a], self.city[c.b], c.cost) for c in entry.connections)
        self._region_set_cache: dict[int, tuple[int, ...]] = {}
        self._area_cache: dict[int, Area] = {}

    def _get_region_cities(self, region: str) -> int:
        return union_masks(city.bit for city in self.cities if city.region == region)

    def list_playable_region_sets(self, count: int) -> tuple[int, ...]:
        """Return the bitmask of each playable set of `count` regions."""
        if count not in self._region_set_cache:
            self._region_set_cache[count] = tuple(
                union_masks(self.region[name].bit for name in choice)
                for choice in iter_playable_regions(self.entry, count)
            )
        return self._region_set_cache[count]

    def get_adjacent_regions(self, regions: int) -> int:
        """Return the bitmask of the regions outside the bitmask `regions` that have a connection to
        it.
        """
        region_pairs = [
            self.region[link.a.region].bit | self.region[link.b.region].bit for link in self.links
        ]
        return union_masks(pair for pair in region_pairs if pair & regions) & ~regions

    def get_area(self, regions: int) -> Area:
        if regions not in self._area_cache:
            self._area_cache[regions] = Area(self, regions)
        return self._area_cache[regions]


class Area:
    """The regions in play, and the cheapest paths within them (ruling 1)."""

    def __init__(self, map_index: MapIndex, regions: int) -> None:
        self.regions = tuple(iter_members(regions, map_index.regions))
        self.region_bits = regions
        self.city_bits = union_masks(region.cities for region in self.regions)
        self.cities = tuple(iter_members(self.city_bits, map_index.cities))
        self._all_cities = map_index.cities
        self._adjacency: list[list[tuple[int, int]]] = [[] for _ in map_index.cities]
        for link in map_index.links:
            if link.a.bit & self.city_bits and link.b.bit & self.city_bits:
                self._adjacency[link.a.index].append((link.b.index, link.cost))
                self._adjacency[link.b.index].append((link.a.index, link.cost))
        self._path_tree_cache: dict[int, tuple[tuple[int, ...], dict[int, tuple[int, ...]]]] = {}

    def get_distances(self, city: City) -> tuple[int, ...]:
        """Return the cost of the cheapest path from `city` to each city, by index."""
        return self._get_path_tree(city.index)[0]

    def find_cheapest_route(self, network: int, city: City) -> tuple[City, ...]:
        """Return the cheapest path from the bitmask `network` to `city`, which must be in play.

        If `network` is empty, the path contains only `city`.
        """
        costs, paths = self._get_path_tree(city.index)
        starts = [
            (costs[network_city.index], len(paths[network_city.index]), network_city.index)
            for network_city in self.of(network)
        ]
        path = paths[min(starts)[2]] if starts else (city.index,)
        return tuple([self._all_cities[index] for index in path])

    def of(self, cities: int) -> Sequence[City]:
        """Return the cities in the bitmask `cities`, in map order."""
        return [city for city in self.cities if city.bit & cities]

    def _get_path_tree(self, root: int) -> tuple[tuple[int, ...], dict[int, tuple[int, ...]]]:
        """Return the cost and path from each city to `root`, by Dijkstra's algorithm.

        Among paths of equal cost, the one with the fewest hops is chosen. Results are cached.
        """
        if root not in self._path_tree_cache:
            costs = [UNREACHABLE_DISTANCE] * len(self._all_cities)
            paths: dict[int, tuple[int, ...]] = {}
            frontier: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, (root,))]
            while frontier:
                cost, hop_count, path = heappop(frontier)
                if path[0] not in paths:
                    costs[path[0]], paths[path[0]] = cost, path
                    for neighbour, link_cost in self._adjacency[path[0]]:
                        if neighbour not in paths:
                            heappush(
                                frontier, (cost + link_cost, hop_count + 1, (neighbour, *path))
                            )
            self._path_tree_cache[root] = tuple(costs), paths
        return self._path_tree_cache[root]
