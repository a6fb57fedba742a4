"""Declarative construction of game states, for lessons and tests."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec.structs import replace

from rules import codec, powergrid
from rules.powergrid import building, invariants
from rules.powergrid.components import MARKET_SIZE
from rules.powergrid.events import Phase
from rules.powergrid.moves import Fuel
from rules.powergrid.position import Player
from rules.powergrid.state import State
from rules.tuples import replace_item

_REGIONS: Final = ("west", "southwest", "east", "northwest", "northeast")


def build_state(
    phase: Phase,
    players: int = 3,
    *,
    plants: Sequence[Sequence[int]] = (),
    cities: Sequence[int | Sequence[str]] = (),
    fuel: Sequence[Fuel] = (),
    money: Sequence[int] = (),
    powered: Sequence[int] = (),
    offered: Sequence[int] | None = None,
    under: tuple[int, ...] = (),
    left: int | None = None,
    regions: Sequence[str] | None = None,
    **fields: Any,
) -> State:
    """Build a state at the start of `phase`, in round 2 on Germany, with players in seat order.

    Sequences are indexed by seat, and an integer in `cities` selects that many of the least
    occupied cities. `offered` is the plant market, `under` and `left` are `Deck` fields, and
    `fields` are `Position` fields. Raises `BadData` if the state is invalid.
    """
    region_count = powergrid.new_game(players).terms.regions
    state = powergrid.new_game(players, regions=regions or _REGIONS[:region_count])
    state.phase, state.round, state.order = phase, 2, tuple(range(players))
    for name, value in fields.items():
        setattr(state, name, value)
    if "waiting" not in fields:
        state.waiting = state.order[:: -1 if phase in ("resources", "building") else 1]
    for name, values in (("fuel", fuel), ("money", money), ("powered", powered)):
        for player, value in zip(state.players, values, strict=False):
            setattr(player, name, value)
    state.stock = tuple(
        stock + min(spare, 0) for stock, spare in zip(state.stock, state.supply, strict=True)
    )
    with codec.convert_lookup_errors():
        for player, numbers in zip(state.players, plants, strict=False):
            player.plants = tuple(state.component_index.plant[number] for number in sorted(numbers))
        for player, names in zip(state.players, cities, strict=False):
            _place_houses(state, player, names)
        _deal_plants(state, offered, under, left)
    codec.raise_on_violation(invariants.find_violations(state))
    state.resolve_automatic_tasks()
    return state


def _place_houses(state: State, player: Player, names: int | Sequence[str]) -> None:
    if isinstance(names, int):
        cities_by_occupancy = sorted(
            state.area.cities, key=lambda city: len(state.houses[city.index])
        )
        names = [city.name for city in cities_by_occupancy[:names]]
    for city in (state.map.city[name] for name in names):
        state.houses = replace_item(
            state.houses, city.index, (*state.houses[city.index], player.seat)
        )
        building.connect_city(state, player, city)
    state.most_cities = max(state.most_cities, player.city_count)


def _deal_plants(
    state: State, offered: Sequence[int] | None, under: tuple[int, ...], left: int | None
) -> None:
    used_numbers = {*under, *[plant.number for player in state.players for plant in player.plants]}
    unused_numbers = [
        number for number in state.component_index.plant if number not in used_numbers
    ]
    if offered is None:
        size = MARKET_SIZE - 2 if state.step == 3 else MARKET_SIZE
        offered = [number for number in unused_numbers if number > state.most_cities][:size]
    unseen = tuple(number for number in unused_numbers if number not in offered)
    state.market = tuple(state.component_index.plant[number] for number in offered)
    left = len(unseen) if left is None else left
    state.deck = replace(
        state.deck, top=None, unseen=unseen, left=left, under=under, has_step_three=state.step < 3
    )
