"""The serialized form of a state: named fields, independent of the memory layout.

Fields with default values are omitted, so adding a field changes no existing file or digest.
"""

from typing import Annotated, Literal, cast

from msgspec import Meta, field

from rules.bitmasks import union_masks
from rules.powergrid import building, market
from rules.powergrid.components import RESOURCES, Plant, Resource
from rules.powergrid.events import Phase
from rules.powergrid.position import Auction, Deck, Position, Purchase
from rules.schema import Amount, BoundedTuple, FrozenStruct, Name
from rules.tuples import replace_item

type _Number = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class StoredPlayer(FrozenStruct, frozen=True):
    money: _Number = field(name="money")
    plants: BoundedTuple[Amount] = field(name="plants")
    fuel: dict[Resource, Amount] = field(name="fuel")
    powered: Amount = field(name="powered")


class Snapshot(FrozenStruct, frozen=True):
    game: Literal["powergrid"] = field(name="game")
    schema: Literal[1] = field(name="schema")
    map: Name = field(name="map")
    regions: BoundedTuple[Name] = field(name="regions")
    players: Annotated[tuple[StoredPlayer, ...], Meta(min_length=2, max_length=6)] = field(
        name="players"
    )
    houses: Annotated[dict[Name, BoundedTuple[Amount]], Meta(max_length=200)] = field(name="houses")
    market: BoundedTuple[Amount] = field(name="market")
    deck: Deck = field(name="deck")
    stock: dict[Resource, Amount] = field(name="stock")
    order: BoundedTuple[Amount] = field(name="order")
    round: _Number = field(name="round")
    step: Literal[1, 2, 3] = field(name="step")
    phase: Phase = field(name="phase")
    waiting: BoundedTuple[Amount] = field(name="waiting")
    auction: Auction | None = field(name="auction", default=None)
    scrapping: Purchase | None = field(name="scrapping", default=None)
    fired: BoundedTuple[Amount] = field(name="fired", default=())
    draw_due: bool = field(name="draw_due", default=False)
    market_moved: bool = field(name="market_moved", default=False)
    open_money: bool = field(name="open_money", default=False)


def create_snapshot(state: Position) -> Snapshot:
    return Snapshot(
        game="powergrid",
        schema=1,
        map=state.map.id,
        regions=tuple(region.id for region in state.area.regions),
        players=tuple(
            StoredPlayer(
                player.money,
                market.get_plant_numbers(player.plants),
                _serialize_fuel(player.fuel),
                player.powered,
            )
            for player in state.players
        ),
        houses={
            city.name: seats
            for city, seats in zip(state.map.cities, state.houses, strict=True)
            if seats
        },
        market=market.get_plant_numbers(state.market),
        stock=_serialize_fuel(state.stock),
        deck=state.deck,
        order=state.order,
        round=state.round,
        step=cast("Literal[1, 2, 3]", state.step),
        phase=state.phase,
        waiting=state.waiting,
        auction=state.auction,
        scrapping=state.scrapping,
        fired=state.fired,
        draw_due=state.draw_due,
        market_moved=state.market_moved,
        open_money=state.open_money,
    )


def _serialize_fuel(fuel: tuple[int, ...]) -> dict[Resource, int]:
    return dict(zip(RESOURCES, fuel, strict=True))


def restore_snapshot(state: Position, stored: Snapshot) -> None:
    """Load `stored` into the empty `state`. An unknown name or seat raises `LookupError`."""

    def look_up_plants(numbers: tuple[int, ...]) -> tuple[Plant, ...]:
        return tuple(state.component_index.plant[number] for number in sorted(numbers))

    state.deck = stored.deck
    state.order = stored.order
    state.round = stored.round
    state.step = stored.step
    state.phase = stored.phase
    state.waiting = stored.waiting
    state.auction = stored.auction
    state.scrapping = stored.scrapping
    state.fired = stored.fired
    state.draw_due = stored.draw_due
    state.market_moved = stored.market_moved
    state.open_money = stored.open_money
    state.area = state.map.get_area(
        union_masks(state.map.region[name].bit for name in stored.regions)
    )
    state.market = look_up_plants(stored.market)
    state.stock = tuple(stored.stock[name] for name in RESOURCES)
    for player, entry in zip(state.players, stored.players, strict=True):
        player.money, player.powered = entry.money, entry.powered
        player.plants = look_up_plants(entry.plants)
        player.fuel = tuple(entry.fuel[name] for name in RESOURCES)
    for name, seats in stored.houses.items():
        city = state.map.city[name]
        state.houses = replace_item(state.houses, city.index, seats)
        for seat in seats:
            building.connect_city(state, state.players[seat], city)
    state.most_cities = max(player.city_count for player in state.players)
