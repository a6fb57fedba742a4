"""The distance from each city to a power source, measured in unbuilt railways."""

from functools import lru_cache
from typing import Final, NamedTuple

from rules.bitmasks import union_masks
from rules.nucleum import fuel_supply
from rules.nucleum.map_index import MapIndex
from rules.nucleum.position import Player, Position

MAX_DISTANCE: Final = 4

type DistanceMasks = tuple[int, ...]
"""Entry n is the bitmask of the cities reachable with n more railways."""


class PowerDistances(NamedTuple):
    """The cities at each distance from three kinds of power plant."""

    coal: DistanceMasks
    """Distances from the plants with a coal supply."""
    uranium: DistanceMasks
    """Distances from the plants that can use the player's uranium."""
    nucleum: DistanceMasks
    """Distances from the plants with a Nucleum."""


def compute_power_distances(state: Position, player: Player) -> PowerDistances:
    mines = union_masks([site.city.bit for site in player.mines if site])
    has_unlimited_range = fuel_supply.get_connected_cities(state, player, state.map.plants[0]) < 0
    return _compute_cached_distances(
        state.map,
        state.occupied_spaces,
        state.connected_cities,
        state.nucleums,
        mines,
        has_unlimited_range,
    )


def find_distance(masks: DistanceMasks, cities: int) -> int:
    """Return the distance in `masks` to the nearest of `cities`, at most `MAX_DISTANCE`."""
    for railway_count, mask in enumerate(masks):
        if mask & cities:
            return railway_count
    return MAX_DISTANCE


@lru_cache(maxsize=2048)
def get_sites_in_cities(map_index: MapIndex, cities: int) -> int:
    """Return the bitmask of the sites in `cities`, or of all sites if `cities` is -1."""
    return map_index.all_sites if cities < 0 else map_index.get_sites_in(cities)


@lru_cache(maxsize=2048)
def _compute_cached_distances(
    map_index: MapIndex,
    laid: int,
    connected: tuple[int, ...],
    nucleums: int,
    mines: int,
    has_unlimited_range: bool,
) -> PowerDistances:
    coal_cities = union_masks([area.cities for area in map_index.coal])
    coal, uranium, nucleum = [0] * MAX_DISTANCE, [0] * MAX_DISTANCE, [0] * MAX_DISTANCE
    for plant, plant_masks in zip(
        map_index.plants, _compute_plant_distances(map_index, laid, connected), strict=True
    ):
        masks = (-1,) * MAX_DISTANCE if has_unlimited_range else plant_masks
        _merge_plant_distances(coal, masks, find_distance(masks, coal_cities))
        if plant.bit & nucleums:
            _merge_plant_distances(uranium, masks, find_distance(masks, mines))
            _merge_plant_distances(nucleum, masks, 0)
    return PowerDistances(tuple(coal), tuple(uranium), tuple(nucleum))


def _merge_plant_distances(
    merged_masks: list[int], masks: DistanceMasks, fuel_distance: int
) -> None:
    """Merge a plant's city `masks` into `merged_masks` in place, offset by `fuel_distance`
    railways.
    """
    for railway_count in range(fuel_distance, MAX_DISTANCE):
        merged_masks[railway_count] |= masks[railway_count - fuel_distance]


@lru_cache(maxsize=2048)
def _compute_plant_distances(
    map_index: MapIndex, laid: int, connected: tuple[int, ...]
) -> list[DistanceMasks]:
    incomplete_links = [
        (unbuilt.bit_count(), connected[link.cities[0].index] | connected[link.cities[1].index])
        for link in map_index.links
        if (unbuilt := link.mask & ~laid)
    ]
    masks_by_component = {}
    for component in {connected[plant.index] for plant in map_index.plants}:
        masks = [component]
        for railway_count in range(1, MAX_DISTANCE):
            cities = masks[-1]
            for unbuilt, endpoint_cities in incomplete_links:
                if unbuilt <= railway_count and endpoint_cities & masks[railway_count - unbuilt]:
                    cities |= endpoint_cities
            masks.append(cities)
        masks_by_component[component] = tuple(masks)
    return [masks_by_component[connected[plant.index]] for plant in map_index.plants]
