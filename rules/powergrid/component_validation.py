"""Cross-reference checks of a component set, and checks that a game can terminate."""

from collections import Counter
from collections.abc import Iterator

from rules.component_sets.errors import (
    ValidationIssue,
    enumerate_with_paths,
    find_duplicates,
    format_unknown_name,
)
from rules.powergrid.components import (
    MARKET_SIZE,
    MAX_MAPS,
    PLAYER_COUNTS,
    Components,
    MapEntry,
    Plant,
    Tables,
    iter_playable_regions,
)
from rules.schema import build_stored_dict
from rules.text import fold_case


def find_issues(components: Components) -> Iterator[ValidationIssue]:
    """Yield each inconsistency in `components`, skipping checks whose preconditions fail."""
    tables = components.tables
    if excess_files := list(components.maps)[MAX_MAPS:]:
        yield ValidationIssue((excess_files[0],), f"a set may have up to {MAX_MAPS} maps")
        return
    if set(tables.players) != set(map(str, PLAYER_COUNTS)):
        cause = "it needs one entry for each number of players from 2 to 6, and no other"
        yield ValidationIssue(("tables", "players"), cause)
        return
    yield from _find_table_issues(tables)
    yield from _find_plant_issues(components.plants.plants, tables)
    for file, entry in components.maps.items():
        yield from list(_find_map_issues(file, entry)) or _find_area_issues(file, entry, tables)


def _find_table_issues(tables: Tables) -> Iterator[ValidationIssue]:
    for player_count, terms in tables.players.items():
        if terms.end_cities > (houses := tables.houses_per_player):
            cause = f"there are too few houses to end the game: houses_per_player is {houses}"
            yield ValidationIssue(("tables", "players", player_count, "end_cities"), cause)
    for name, market in build_stored_dict(tables.resources).items():
        key_path = ("tables", "resources", name)
        if list(market.prices) != sorted(market.prices):
            yield ValidationIssue((*key_path, "prices"), f"the prices of {name} must not fall")
        if market.start > (maximum := min(market.total, len(market.prices) * market.per_space)):
            cause = f"the market starts with more {name} than the {maximum} that exist and fit"
            yield ValidationIssue((*key_path, "start"), cause)


def _find_plant_issues(plants: tuple[Plant, ...], tables: Tables) -> Iterator[ValidationIssue]:
    entries = enumerate_with_paths(("plants", "plants"), plants)
    yield from find_duplicates("plant", ((key_path, plant.number) for key_path, plant in entries))
    for key_path, plant in entries:
        if (plant.fuel == "none") != (plant.amount == 0):
            cause = 'the amount must be 0 if, and only if, the fuel is "none"'
            yield ValidationIssue((*key_path, "amount"), cause)
    deck = sorted(plant.number for plant in plants)[MARKET_SIZE:]
    if not deck:
        size_details = f"there are {len(plants)}, and it takes {MARKET_SIZE + 1}"
        cause = f"too few plants to fill the market and leave a deck: {size_details}"
        yield ValidationIssue(("plants", "plants"), cause)
        return
    if tables.top_plant not in deck:
        cause = f"the top plant must be in plants.toml, and not one of its lowest {MARKET_SIZE}"
        yield ValidationIssue(("tables", "top_plant"), cause)
    for player_count, terms in tables.players.items():
        if terms.plants_removed >= len(deck):
            cause = f"too few plants: this is more than the deck holds, which is {len(deck) - 1}"
            yield ValidationIssue(("tables", "players", player_count, "plants_removed"), cause)


def _find_map_issues(file: str, entry: MapEntry) -> Iterator[ValidationIssue]:
    regions = enumerate_with_paths((file, "regions"), entry.regions)
    cities = enumerate_with_paths((file, "cities"), entry.cities)
    links = enumerate_with_paths((file, "connections"), entry.connections)
    yield from find_duplicates(
        "region", ((key_path, fold_case(item.id.strip())) for key_path, item in regions)
    )
    yield from find_duplicates("city", ((key_path, city.name) for key_path, city in cities))
    pairs = ((key_path, " to ".join(sorted((item.a, item.b)))) for key_path, item in links)
    yield from find_duplicates("connection", pairs)
    ids, names = [item.id for item in entry.regions], [city.name for city in entry.cities]
    for key_path, city in cities:
        if city.region not in ids:
            yield ValidationIssue(
                (*key_path, "region"), format_unknown_name("region", city.region, ids)
            )
    for key_path, region in regions:
        if all(city.region != region.id for city in entry.cities):
            yield ValidationIssue(key_path, "this region has no city")
    for key_path, link in links:
        for key, name in (("a", link.a), ("b", link.b)):
            if name not in names:
                yield ValidationIssue((*key_path, key), format_unknown_name("city", name, names))
        if link.a == link.b:
            yield ValidationIssue(key_path, f"{link.a} is connected to itself")


def _find_area_issues(file: str, entry: MapEntry, tables: Tables) -> Iterator[ValidationIssue]:
    sizes = Counter(city.region for city in entry.cities)
    for player_count in PLAYER_COUNTS:
        terms, source = tables.players[str(player_count)], f"players.{player_count} in tables.toml"
        choices = iter_playable_regions(entry, terms.regions)
        smallest = min(
            choices, key=lambda choice: sum(sizes[item] for item in choice), default=None
        )
        if smallest is None:
            cause = f"no {terms.regions} regions are connected, city by city, as {source} needs"
            yield ValidationIssue((file, "regions"), cause)
            continue
        # With fewer cities, every space could be occupied while each player has `end_cities - 1`.
        required_count = (
            player_count * (terms.end_cities - 1) // min(player_count, len(tables.house_cost)) + 1
        )
        if (city_count := sum(sizes[region] for region in smallest)) < required_count:
            yield ValidationIssue(
                (file, "cities"),
                f"too few cities to end the game: {', '.join(smallest)} have {city_count}, "
                f"and end_cities of {source} needs {required_count}",
            )
