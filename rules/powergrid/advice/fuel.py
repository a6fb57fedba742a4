"""Fuel prices, and the distribution of fuel over plants."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.powergrid import resources, storage
from rules.powergrid.advice.obstacles import Obstacle
from rules.powergrid.components import RESOURCES, Resource
from rules.powergrid.moves import BUY_MOVES, Buy, Fuel
from rules.powergrid.position import Position
from rules.powergrid.storage import NO_FUEL, Plants
from rules.tuples import replace_item


@dataclass(frozen=True, slots=True)
class Basket:
    """A fuel purchase quote. `prices` lists the price of each available token, by resource."""

    fuel: Fuel
    prices: tuple[tuple[int, ...], ...]
    cost: int
    obstacle: Obstacle | None

    @property
    def moves(self) -> tuple[Buy, ...]:
        return tuple(
            buy for buy, count in zip(BUY_MOVES, self.fuel, strict=True) for _ in range(count)
        )


def fuel_room(state: Position, seat: int) -> Fuel:
    """Return how many more tokens of each resource `seat` can store, each considered alone."""
    player = state.players[seat]
    return storage.compute_free_capacity(storage.compute_capacity(player.plants), player.fuel)


def quote_basket(state: Position, seat: int, fuel: Fuel) -> Basket:
    """Return the `Basket` with the prices and any obstacle for `seat` to buy `fuel`, a token count
    per resource.
    """
    player = state.players[seat]
    prices = tuple(
        resources.get_token_prices(state, kind)[:count] for kind, count in enumerate(fuel)
    )
    cost, obstacle = sum(map(sum, prices)), None
    if not storage.can_store(
        storage.compute_capacity(player.plants), storage.add_fuel(player.fuel, fuel)
    ):
        obstacle = Obstacle.NO_ROOM
    elif sum(map(len, prices)) < sum(fuel):
        obstacle = Obstacle.SOLD_OUT
    elif cost > player.money:
        obstacle = Obstacle.MONEY
    return Basket(fuel, prices, cost, obstacle)


def quote_fuel(state: Position, seat: int, resource: Resource, count: int = 1) -> Basket:
    """Return the `Basket` for `seat` to buy the `count` cheapest tokens of `resource`."""
    return quote_basket(state, seat, replace_item(NO_FUEL, RESOURCES.index(resource), count))


def fuel_to_run(state: Position, seat: int, plants: Iterable[int] | None = None) -> Basket:
    """Return the cheapest `Basket` that lets `seat` fire `plants` (default: all) once, preferring
    feasible purchases.
    """
    player = state.players[seat]
    selected_plants = (
        player.plants if plants is None else [state.component_index.plant[n] for n in set(plants)]
    )
    running = frozenset(plant.number for plant in selected_plants)
    requirements = storage.list_fuel_requirements(tuple(selected_plants))
    shortfalls = {
        tuple(max(n, 0) for n in storage.subtract_fuel(requirement, player.fuel))
        for requirement in requirements
    }

    def get_sort_key(basket: Basket) -> tuple[bool, bool, int, Fuel]:
        fuel = storage.add_fuel(player.fuel, basket.fuel)
        can_run = any(
            fired_plants == running
            for fired_plants, _ in storage.enumerate_firings(player.plants, fuel)
        )
        return not can_run, basket.obstacle not in (None, Obstacle.MONEY), basket.cost, basket.fuel

    return min([quote_basket(state, seat, shortfall) for shortfall in shortfalls], key=get_sort_key)


def spare_run(state: Position, seat: int, plant: int, basket: Fuel) -> Fuel:
    """Return the cheapest tokens for one more firing of `plant`, in addition to `basket`."""

    def get_sort_key(mix: Fuel) -> tuple[bool, int]:
        quote = quote_basket(state, seat, storage.add_fuel(basket, mix))
        return quote.obstacle is not None, quote.cost

    return min(
        storage.list_fuel_requirements((state.component_index.plant[plant],)), key=get_sort_key
    )


def run_price(state: Position, plant: int) -> int | None:
    """Return the market cost of one firing of `plant`, or None if the stock is insufficient."""
    baskets = [
        quote_basket(state, 0, mix)
        for mix in storage.list_fuel_requirements((state.component_index.plant[plant],))
    ]
    return min((b.cost for b in baskets if tuple(map(len, b.prices)) == b.fuel), default=None)


def spread(state: Position, seat: int, more: Fuel = NO_FUEL) -> dict[int, Fuel]:
    """Distribute the fuel of `seat`, plus `more`, over its plants, keyed by plant number.

    Each plant first gets the fuel for one firing, largest plant first and hybrids last; spare fuel
    follows.
    """
    player = state.players[seat]
    loads = dict.fromkeys([plant.number for plant in player.plants], NO_FUEL)
    remaining_fuel = storage.add_fuel(player.fuel, more)
    capacity = storage.compute_capacity(player.plants)
    plants: Plants = tuple(sorted(player.plants, key=lambda p: (p.fuel == "hybrid", -p.cities)))
    for is_spare in (False, True):
        for plant in plants:
            if plant.fuel == "none":
                continue
            kind = (*RESOURCES, "hybrid").index(plant.fuel)
            for _ in range(
                storage.get_plant_capacity(plant) - sum(loads[plant.number])
                if is_spare
                else plant.amount
            ):
                reduced_capacity = replace_item(capacity, kind, capacity[kind] - 1)
                # Assign a token only if the other tokens fit in the remaining capacity.
                for token in storage.list_fuel_mixes(plant, 1):
                    if storage.can_store(
                        reduced_capacity, storage.subtract_fuel(remaining_fuel, token)
                    ):
                        remaining_fuel = storage.subtract_fuel(remaining_fuel, token)
                        capacity = reduced_capacity
                        loads[plant.number] = storage.add_fuel(loads[plant.number], token)
                        break
    return loads
