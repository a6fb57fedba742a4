"""Fuel storage and consumption of a set of plants, as pure functions that can be cached."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from operator import add, sub
from typing import Final

from rules.powergrid.components import RESOURCES, Plant
from rules.powergrid.moves import Fire, Fuel, Scrap
from rules.tuples import remove_item

type Plants = tuple[Plant, ...]
type FuelCapacity = tuple[int, ...]
"""The capacity for each resource, followed by the capacity shared by coal and oil."""

NO_FUEL: Final[Fuel] = (0, 0, 0, 0)
_KINDS: Final = (*RESOURCES, "hybrid")
_RUNS_STORED: Final = 2


def add_fuel(fuel: Fuel, added: Fuel) -> Fuel:
    return tuple(map(add, fuel, added, strict=True))


def subtract_fuel(fuel: Fuel, removed: Fuel) -> Fuel:
    return tuple(map(sub, fuel, removed, strict=True))


def get_plant_capacity(plant: Plant) -> int:
    return _RUNS_STORED * plant.amount


@lru_cache(maxsize=4096)
def compute_capacity(plants: Plants) -> FuelCapacity:
    return tuple(
        sum(get_plant_capacity(plant) for plant in plants if plant.fuel == kind) for kind in _KINDS
    )


def compute_free_capacity(capacity: FuelCapacity, fuel: Fuel) -> Fuel:
    """Return the free `capacity` per resource given `fuel`, counting hybrid capacity for both coal
    and oil; negative on overflow.
    """
    coal, oil = capacity[0] - fuel[0], capacity[1] - fuel[1]
    return (
        coal + capacity[4] + min(oil, 0),
        oil + capacity[4] + min(coal, 0),
        capacity[2] - fuel[2],
        capacity[3] - fuel[3],
    )


def can_store(capacity: FuelCapacity, fuel: Fuel) -> bool:
    return min(fuel) >= 0 and min(compute_free_capacity(capacity, fuel)) >= 0


def list_fuel_mixes(plant: Plant, token_count: int) -> list[Fuel]:
    """Return each combination of `token_count` tokens that `plant` accepts."""
    if plant.fuel == "hybrid":
        return [(token_count - oil, oil, 0, 0) for oil in range(token_count + 1)]
    return [tuple(token_count * (plant.fuel == name) for name in RESOURCES)]


@lru_cache(maxsize=4096)
def list_fuel_requirements(plants: Plants) -> tuple[Fuel, ...]:
    """Return each token combination that fires all of `plants` once."""
    requirements = {NO_FUEL}
    for plant in plants:
        requirements = {
            add_fuel(requirement, mix)
            for requirement in requirements
            for mix in list_fuel_mixes(plant, plant.amount)
        }
    return tuple(sorted(requirements))


@lru_cache(maxsize=16384)
def list_fire_moves(plants: Plants, fuel: Fuel) -> tuple[Fire, ...]:
    """Return each legal `Fire` move for `plants` with `fuel`.

    The burnt tokens must fit in the fired plant, and the rest in the remaining capacity (ruling 2).
    """
    capacity, moves = compute_capacity(plants), []
    for plant in plants:
        # For a plant that is not a hybrid, the freed capacity equals the fuel burned.
        remaining_capacity = (
            (*capacity[:4], capacity[4] - plant.amount) if plant.fuel == "hybrid" else capacity
        )
        moves += [
            Fire(plant.number, *mix)
            for mix in list_fuel_mixes(plant, plant.amount)
            if can_store(remaining_capacity, subtract_fuel(fuel, mix))
        ]
    return tuple(moves)


def iter_scrap_moves(plants: Plants, fuel: Fuel, new_plant: int) -> Iterator[Scrap]:
    """Yield a `Scrap` move for each plant but `new_plant`, with each load that it can hold.

    The remaining fuel must fit in the other plants (ruling 3).
    """
    for plant in plants:
        if plant.number != new_plant:
            capacity = compute_capacity(remove_item(plants, plant))
            for token_count in range(get_plant_capacity(plant) + 1):
                for mix in list_fuel_mixes(plant, token_count):
                    if can_store(capacity, subtract_fuel(fuel, mix)):
                        yield Scrap(plant.number, *mix)


@lru_cache(maxsize=2048)
def enumerate_firings(
    plants: Plants, fuel: Fuel, fired: tuple[int, ...] = ()
) -> Mapping[tuple[frozenset[int], Fuel], tuple[Fire, ...]]:
    """Map each reachable `(fired plants, remaining fuel)` pair to the moves that reach it."""
    queue = [(frozenset(fired), fuel)]
    moves_by_outcome: dict[tuple[frozenset[int], Fuel], tuple[Fire, ...]] = {queue[0]: ()}
    for fired_plants, remaining_fuel in queue:
        for move in list_fire_moves(plants, remaining_fuel):
            if move.plant not in fired_plants:
                outcome = fired_plants | {move.plant}, subtract_fuel(remaining_fuel, move.fuel)
                if outcome not in moves_by_outcome:
                    moves_by_outcome[outcome] = (
                        *moves_by_outcome[fired_plants, remaining_fuel],
                        move,
                    )
                    queue.append(outcome)
    return moves_by_outcome


def compute_output(plants: Plants, running: frozenset[int] | tuple[int, ...]) -> int:
    return sum([plant.cities for plant in plants if plant.number in running])


@lru_cache(maxsize=4096)
def compute_max_output(plants: Plants, fuel: Fuel, fired: tuple[int, ...]) -> int:
    return max(
        [compute_output(plants, running) for running, _ in enumerate_firings(plants, fuel, fired)]
    )
