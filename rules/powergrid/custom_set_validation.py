"""Additional checks for user-edited component sets, beyond those that the rules require."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from rules.component_sets import ComponentSetLoader
from rules.component_sets.errors import ValidationIssue, enumerate_with_paths, find_duplicates
from rules.game import Data
from rules.powergrid.component_index import load_component_index
from rules.powergrid.components import PLAYER_COUNTS, Files, MapEntry, standard_components

MIN_CITY_SIZE: Final = (60, 34)
"""The minimum width and height of a city on the rendered map."""


def _find_issues(data: Data) -> Iterator[ValidationIssue]:
    maps = load_component_index(data).components.maps
    yield from find_duplicates(
        "the map", (((file, "name"), map_entry.name) for file, map_entry in maps.items())
    )
    for file, entry in maps.items():
        yield from _find_map_issues(file, entry)


def _find_map_issues(file: str, entry: MapEntry) -> Iterator[ValidationIssue]:
    cities = enumerate_with_paths((file, "cities"), entry.cities)
    for (_, first), (key_path, second) in combinations(cities, 2):
        if all(
            abs(a - b) < side for a, b, side in zip(first.at, second.at, MIN_CITY_SIZE, strict=True)
        ):
            minimum_spacing = (
                f"{MIN_CITY_SIZE[0]} apart sideways, or {MIN_CITY_SIZE[1]} up and down"
            )
            yield ValidationIssue(
                (*key_path, "at"), f"it overlaps {first.name}. Keep cities {minimum_spacing}"
            )
    connected_names = {name for link in entry.connections for name in (link.a, link.b)}
    for key_path, city in cities:
        if city.name not in connected_names:
            yield ValidationIssue(key_path, "no connection leads to this city")


def _list_test_game_options(data: Data) -> list[Data]:
    return [
        {"players": player_count, "map": name}
        for name in load_component_index(data).maps
        for player_count in PLAYER_COUNTS
    ]


KIT: Final = ComponentSetLoader(
    "rules.powergrid",
    Files,
    standard_components,
    _find_issues,
    _list_test_game_options,
    end_condition_path=("tables", "players"),
    extra_file_schema=MapEntry,
)
