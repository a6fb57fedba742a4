"""Schemas of the component files."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta, field

from rules import component_sets
from rules.game import Data
from rules.schema import (
    Amount,
    BoundedTuple,
    FrozenStruct,
    Name,
    NonEmptyTuple,
    PositiveAmount,
    convert_data,
    create_name_kind_metadata,
    get_stored_names,
)

PLAYER_COUNTS: Final = (2, 3, 4, 5, 6)
MARKET_SIZE: Final = 8
CURRENT_MARKET_SIZE: Final = 4
MAX_MAPS: Final = 12

type Resource = Literal["coal", "oil", "garbage", "uranium"]
RESOURCES: Final[tuple[Resource, ...]] = get_args(Resource.__value__)
type CityName = Annotated[Name, create_name_kind_metadata("city")]
type RegionName = Annotated[Name, create_name_kind_metadata("region")]
type ByStep[T] = tuple[T, T, T]
type _CityCoordinate = Annotated[int, Meta(ge=0, le=2000)]
type _OutlineCoordinate = Annotated[int, Meta(ge=-1000, le=3000)]
type Outline = BoundedTuple[tuple[_OutlineCoordinate, _OutlineCoordinate]]


class Plant(FrozenStruct, frozen=True, cache_hash=True):
    """A plant that burns `amount` tokens to power `cities`. A hybrid burns any coal and oil mix."""

    number: PositiveAmount = field(name="number")
    fuel: Literal["coal", "oil", "garbage", "uranium", "hybrid", "none"] = field(name="fuel")
    amount: Annotated[int, Meta(ge=0, le=6)] = field(name="amount")
    cities: PositiveAmount = field(name="cities")


class Plants(FrozenStruct, frozen=True):
    plants: NonEmptyTuple[Plant] = field(name="plants")


class ResourceMarket(FrozenStruct, frozen=True):
    """One resource's market. `prices` ascend; the `start` tokens fill the most expensive spaces."""

    total: Amount = field(name="total")
    prices: Annotated[tuple[PositiveAmount, ...], Meta(min_length=1, max_length=20)] = field(
        name="prices"
    )
    per_space: Annotated[int, Meta(ge=1, le=6)] = field(name="per_space")
    start: Amount = field(name="start")


class Resources(FrozenStruct, frozen=True):
    coal: ResourceMarket = field(name="coal")
    oil: ResourceMarket = field(name="oil")
    garbage: ResourceMarket = field(name="garbage")
    uranium: ResourceMarket = field(name="uranium")


class Resupply(FrozenStruct, frozen=True):
    coal: ByStep[Amount] = field(name="coal")
    oil: ByStep[Amount] = field(name="oil")
    garbage: ByStep[Amount] = field(name="garbage")
    uranium: ByStep[Amount] = field(name="uranium")


class Terms(FrozenStruct, frozen=True):
    """The parameters that depend on the player count."""

    regions: PositiveAmount = field(name="regions")
    plants_removed: Amount = field(name="plants_removed")
    plant_limit: Annotated[int, Meta(ge=1, le=5)] = field(name="plant_limit")
    step2_cities: PositiveAmount = field(name="step2_cities")
    end_cities: PositiveAmount = field(name="end_cities")
    resupply: Resupply = field(name="resupply")


class Tables(FrozenStruct, frozen=True):
    starting_money: Amount = field(name="starting_money")
    houses_per_player: PositiveAmount = field(name="houses_per_player")
    house_cost: ByStep[Amount] = field(name="house_cost")
    top_plant: PositiveAmount = field(name="top_plant")
    payment: NonEmptyTuple[PositiveAmount] = field(name="payment")
    """Income by cities powered. Every entry is positive, so any player can eventually build."""
    resources: Resources = field(name="resources")
    players: Annotated[dict[Name, Terms], Meta(max_length=20)] = field(name="players")


class RegionEntry(FrozenStruct, frozen=True):
    id: RegionName = field(name="id")
    colour: Literal["teal", "brown", "red", "yellow", "blue", "purple", "cyan", "green"] = field(
        name="colour"
    )


class CityEntry(FrozenStruct, frozen=True):
    name: CityName = field(name="name")
    region: RegionName = field(name="region")
    at: tuple[_CityCoordinate, _CityCoordinate] = field(name="at")


class Connection(FrozenStruct, frozen=True):
    a: CityName = field(name="a")
    b: CityName = field(name="b")
    cost: Amount = field(name="cost")


class MapEntry(FrozenStruct, frozen=True):
    name: Name = field(name="name")
    regions: Annotated[tuple[RegionEntry, ...], Meta(min_length=1, max_length=8)] = field(
        name="regions"
    )
    cities: Annotated[tuple[CityEntry, ...], Meta(min_length=1, max_length=100)] = field(
        name="cities"
    )
    connections: BoundedTuple[Connection] = field(name="connections")
    land: Outline = field(name="land", default=())
    rivers: Annotated[tuple[Outline, ...], Meta(max_length=20)] = field(name="rivers", default=())


class Files(FrozenStruct, frozen=True):
    """The required files of a component set. Each additional file is a map."""

    plants: Plants = field(name="plants")
    tables: Tables = field(name="tables")
    germany: MapEntry = field(name="germany")
    usa: MapEntry = field(name="usa")


class Components(FrozenStruct, frozen=True):
    """A complete component set, with `maps` keyed by file stem."""

    plants: Plants
    tables: Tables
    maps: dict[str, MapEntry]


@cache
def standard_components() -> Data:
    """Return the packaged component set as plain data, which the caller must not modify."""
    return component_sets.load_standard_set("rules.powergrid")


def parse_components(data: Data) -> Components:
    """Convert `data` to `Components`, or raise `BadData` if it does not match the schema.

    `component_validation` checks the cross-references.
    """
    error_prefix, required_files = "the component set is malformed", get_stored_names(Files)
    file_data: Data = convert_data(data, dict[Name, Any], error_prefix)
    files: Files = convert_data(
        {k: v for k, v in file_data.items() if k in required_files}, Files, error_prefix
    )
    extra_maps = {name: file_data[name] for name in sorted(file_data) if name not in required_files}
    maps = {"germany": files.germany, "usa": files.usa}
    return Components(
        files.plants,
        files.tables,
        maps | convert_data(extra_maps, dict[str, MapEntry], error_prefix),
    )


def iter_playable_regions(entry: MapEntry, count: int) -> Iterator[tuple[str, ...]]:
    """Yield each combination of `count` regions whose cities form a connected graph."""
    neighbours: dict[str, set[str]] = {city.name: set() for city in entry.cities}
    for link in entry.connections:
        neighbours[link.a].add(link.b)
        neighbours[link.b].add(link.a)
    for choice in combinations([region.id for region in entry.regions], count):
        unreached = {city.name for city in entry.cities if city.region in choice}
        frontier = [unreached.pop()]
        while frontier:
            reached = neighbours[frontier.pop()] & unreached
            unreached -= reached
            frontier += reached
        if not unreached:
            yield choice
