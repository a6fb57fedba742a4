"""Selection of the plants to fire."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.powergrid import power, storage
from rules.powergrid.moves import Fire, Fuel
from rules.powergrid.position import Position


@dataclass(frozen=True, slots=True)
class Firing:
    """A set of plants to fire. `Finish` after `moves` collects the income.

    `plants`, `output`, `powered` and `income` include the plants already fired in this turn;
    `moves` and `fuel` do not.
    """

    plants: tuple[int, ...]
    moves: tuple[Fire, ...]
    fuel: Fuel
    fuel_value: int
    """The current market cost of replacing `fuel`."""
    output: int
    powered: int
    income: int


def best_firing(state: Position, seat: int) -> Firing:
    """Return the firing of `seat` with the highest income, then the lowest fuel value."""
    return min(
        firings(state, seat),
        key=lambda firing: (-firing.income, firing.fuel_value, len(firing.moves)),
    )


def firings_of(state: Position, seat: int, plants: Iterable[int]) -> list[Firing]:
    """Return a firing for each fuel mix that runs all of `plants`, lowest fuel value first."""
    requested_plants = tuple(sorted({*plants, *power.get_fired_plants(state, state.players[seat])}))
    matching_firings = [
        firing for firing in firings(state, seat) if firing.plants == requested_plants
    ]
    return sorted(matching_firings, key=lambda firing: firing.fuel_value)


def strongest(state: Position, seat: int, more: Fuel = storage.NO_FUEL) -> tuple[int, ...]:
    """Return the numbers of the plants whose firing maximizes output, given the fuel of `seat` plus
    `more`.
    """
    player = state.players[seat]
    fuel, fired = storage.add_fuel(player.fuel, more), power.get_fired_plants(state, player)
    plant_sets = [
        tuple(sorted(running))
        for running, _ in storage.enumerate_firings(player.plants, fuel, fired)
    ]
    return max(
        plant_sets, key=lambda running: (storage.compute_output(player.plants, running), running)
    )


def firings(state: Position, seat: int) -> Iterator[Firing]:
    """Yield a `Firing` for each combination of plant set and fuel consumption available
    to `seat`.
    """
    player = state.players[seat]
    moves_by_outcome = storage.enumerate_firings(
        player.plants, player.fuel, power.get_fired_plants(state, player)
    )
    for (running, remaining_fuel), moves in moves_by_outcome.items():
        fuel = storage.subtract_fuel(player.fuel, remaining_fuel)
        powered = power.count_powered_cities(player, running)
        output = storage.compute_output(player.plants, running)
        income = state.component_index.get_income(powered)
        yield Firing(
            tuple(sorted(running)),
            moves,
            fuel,
            _compute_fuel_value(state, fuel),
            output,
            powered,
            income,
        )


def lit_cities(state: Position, seat: int) -> tuple[str, ...]:
    """Return the cities of `seat` to display as powered.

    Their count is the maximum powerable once the game is over, from the fired plants until `seat`
    is paid in Bureaucracy, and otherwise `player.powered`.
    """
    player = state.players[seat]
    if state.phase == "over":
        powered_count = power.count_powerable_cities(state, player)
    elif state.phase == "bureaucracy" and seat in state.waiting:
        powered_count = power.count_powered_cities(player, power.get_fired_plants(state, player))
    else:
        powered_count = player.powered
    return power.list_powered_cities(state, player, powered_count)


def _compute_fuel_value(state: Position, fuel: Fuel) -> int:
    """Return the market cost of `fuel`. An unavailable token costs the highest price plus 1."""
    total = 0
    for count, stock, prices in zip(fuel, state.stock, state.component_index.prices, strict=True):
        total += sum(prices[len(prices) - stock :][:count])
        total += max(count - stock, 0) * (prices[-1] + 1)
    return total
