"""Layout tests of the maps."""

from itertools import combinations

import pytest
from msgspec.structs import replace
from pygame import FRect

from nucleum_game.games.powergrid.geometry import BOARD_SIZE, MapGeometry
from nucleum_game.games.powergrid.layout import Layout
from rules.powergrid.component_index import get_standard_index
from rules.powergrid.components import CityEntry, Connection
from rules.powergrid.custom_set_validation import MIN_CITY_SIZE
from rules.powergrid.map_index import MapIndex


def assert_no_overlaps(geometry):
    rects = [
        *geometry.city_rects.values(),
        *geometry.cost_label_rects.values(),
        *geometry.pylon_rects,
    ]
    assert [(a, b) for a, b in combinations(rects, 2) if a.colliderect(b)] == []
    assert all(map(FRect((0, 0), geometry.size).inflate(1, 1).contains, rects))


@pytest.mark.parametrize("region_count", [3, 4, 5, 6])
@pytest.mark.parametrize(
    "map_index", get_standard_index().maps.values(), ids=lambda map_index: map_index.id
)
def test_cities_and_costs_do_not_overlap_and_links_cross_no_other_city(map_index, region_count):
    for region_bits in map_index.list_playable_region_sets(region_count):
        geometry = MapGeometry(map_index, map_index.get_area(region_bits).cities)
        assert_no_overlaps(geometry)
        for link in geometry.links:
            endpoints = [geometry.city_rects[city.name].center for city in (link.a, link.b)]
            crossed = {
                name for name, rect in geometry.city_rects.items() if rect.clipline(*endpoints)
            }
            assert crossed == {link.a.name, link.b.name}
        assert geometry.size.x < BOARD_SIZE.x + 1


@pytest.mark.parametrize(("column_count", "row_count"), [(1, 2), (21, 1), (1, 21), (10, 10)])
def test_custom_map_with_minimum_spacing_has_no_overlaps(column_count, row_count):
    entry = get_standard_index().maps["germany"].entry
    width, height = MIN_CITY_SIZE
    cities = tuple(
        CityEntry(f"Town {row} {column}", "west", (40 + column * width, 40 + row * height))
        for row in range(row_count)
        for column in range(column_count)
    )
    connections = tuple(
        Connection(a.name, b.name, 10)
        for a, b in combinations(cities, 2)
        if (b.at[0] - a.at[0], b.at[1] - a.at[1]) in ((width, 0), (0, height))
    )
    map_index = MapIndex("grid", replace(entry, cities=cities, connections=connections))
    assert_no_overlaps(MapGeometry(map_index, map_index.cities))


@pytest.mark.parametrize("size", [(1280, 650), (1366, 768), (1600, 900), (2100, 900)])
def test_panels_cover_neither_each_other_nor_play_area(size):
    layout = Layout.from_window(FRect((0, 0), size), is_over=True)
    names = "play_area seats status track map_buttons plants fuel log decision prompt controls"
    rects = {name: getattr(layout, name) for name in names.split()}
    assert [(a, b) for a, b in combinations(rects, 2) if rects[a].colliderect(rects[b])] == []


def test_play_area_is_at_least_60_percent_of_full_hd_window():
    play_area = Layout.from_window(FRect(0, 0, 1600, 900)).play_area
    assert play_area.w * play_area.h >= 0.6 * 1600 * 900
