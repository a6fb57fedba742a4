"""The geography of a map, and the tints of its regions."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import FRect, Vector2

from nucleum_game.games.powergrid import sprites
from nucleum_game.games.powergrid.geometry import MapGeometry
from nucleum_game.table.landscape.geography import Geography, Path, RegionTint, River, create_path
from nucleum_game.ui.theme import INK, blend_colours, replace_alpha

_RIVER_WIDTH = 6
_VORONOI_NEIGHBOUR_COUNT = 12
"""The number of nearest cities that clip a city's Voronoi cell."""

type Shape = Sequence[Vector2]


@lru_cache(maxsize=4)
def get_geography(geometry: MapGeometry) -> Geography:
    entry, rects = geometry.map_index.entry, geometry.city_rects
    rivers = tuple(
        River(create_path(map(geometry.project_point, river)), _RIVER_WIDTH)
        for river in entry.rivers
    )
    return Geography(
        (0, 0, *geometry.size),
        tuple(map(tuple, rects.values())),
        tuple(
            create_path((rects[link.a.name].center, rects[link.b.name].center))
            for link in geometry.links
        ),
        rivers or None,
        coast=create_path(map(geometry.project_point, entry.land)),
    )


def _clip_to_half_plane(shape: Shape, site: Vector2, other_site: Vector2) -> list[Vector2]:
    """Return the part of `shape` that is nearer to `site` than to `other_site`."""
    midpoint, normal = (site + other_site) / 2, other_site - site
    signed_distances = [(point - midpoint).dot(normal) for point in shape]
    clipped = []
    for index, (point, distance) in enumerate(zip(shape, signed_distances, strict=True)):
        previous_distance = signed_distances[index - 1]
        if (previous_distance < 0) != (distance < 0):
            clipped.append(
                shape[index - 1].lerp(point, previous_distance / (previous_distance - distance))
            )
        if distance < 0:
            clipped.append(point)
    return clipped


@lru_cache(maxsize=4)
def _compute_region_cells(geometry: MapGeometry) -> dict[str, list[Path]]:
    """Return, by region id, the Voronoi cells of the region's cities, clipped to the land."""
    map_index = geometry.map_index
    sites = [
        Vector2(rect.center)
        if (rect := geometry.city_rects.get(city.name))
        else geometry.project_point(city.entry.at)
        for city in map_index.cities
    ]
    board = (
        FRect((0, 0), geometry.size).unionall([(site, (1, 1)) for site in sites]).inflate(60, 60)
    )
    corners = board.topleft, board.topright, board.bottomright, board.bottomleft
    land = list(map(Vector2, get_geography(geometry).coast or corners))
    cells: dict[str, list[Path]] = {region.id: [] for region in map_index.regions}
    for city, site in zip(map_index.cities, sites, strict=True):
        cell = land
        neighbours = sorted(sites, key=site.distance_squared_to)[1 : _VORONOI_NEIGHBOUR_COUNT + 1]
        for neighbour in neighbours:
            cell = _clip_to_half_plane(cell, site, neighbour)
        cells[city.region].append(create_path(cell))
    return cells


@lru_cache(maxsize=4)
def get_region_tints(
    geometry: MapGeometry, active_region_bits: int, is_choosing_regions: bool
) -> tuple[RegionTint, ...]:
    """Return a `RegionTint` per region: its own colour if it is in `active_region_bits`, and
    otherwise a dark tint.

    If `is_choosing_regions`, the dark tint is lighter and blended with the region's colour.
    """
    tints = []
    for region in geometry.map_index.regions:
        colour = sprites.REGION_COLOURS[region.colour]
        if region.bit & active_region_bits:
            colour = replace_alpha(blend_colours(colour, INK, 0.05), 58)
        elif is_choosing_regions:
            colour = replace_alpha(blend_colours(colour, INK, 0.62), 150)
        else:
            colour = replace_alpha(INK, 160)
        tints.append(RegionTint(tuple(_compute_region_cells(geometry)[region.id]), colour))
    return tuple(tints)
