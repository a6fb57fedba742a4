"""Phase 5's firing and income, and the final ranking by cities powered."""

from typing import NamedTuple

from rules.powergrid import events, storage
from rules.powergrid.moves import FINISH, Fire, Move
from rules.powergrid.position import Player, Position


class RankingKey(NamedTuple):
    """The sort key of the final ranking, most significant field first."""

    powered: int
    money: int
    cities: int


def list_fire_moves(state: Position, player: Player) -> tuple[Move, ...]:
    fire_moves = storage.list_fire_moves(player.plants, player.fuel)
    return (FINISH, *[move for move in fire_moves if move.plant not in state.fired])


def fire_plant(state: Position, move: Fire) -> None:
    player, fuel = state.players[state.waiting[0]], move.fuel
    player.fuel = storage.subtract_fuel(player.fuel, fuel)
    state.fired = tuple(sorted((*state.fired, move.plant)))
    output = state.component_index.plant[move.plant].cities
    state.events.append(events.PlantFired(player.seat, move.plant, fuel, output))


def get_fired_plants(state: Position, player: Player) -> tuple[int, ...]:
    """Return the plants that `player` has fired in the current turn; empty out of turn."""
    return state.fired if state.waiting[:1] == (player.seat,) else ()


def count_powered_cities(player: Player, running: frozenset[int] | tuple[int, ...]) -> int:
    return min(storage.compute_output(player.plants, running), player.city_count)


def list_powered_cities(state: Position, player: Player, count: int) -> tuple[str, ...]:
    """Return the names of the first `count` cities of `player`, in map order.

    The rules track only the number of powered cities, so these represent them.
    """
    return tuple([city.name for city in state.area.of(player.cities)[:count]])


def pay_income(state: Position, player: Player) -> None:
    player.powered = count_powered_cities(player, state.fired)
    income = state.component_index.get_income(player.powered)
    player.money += income
    state.fired = ()
    state.events.append(
        events.Paid(player.seat, income, list_powered_cities(state, player, player.powered))
    )


def compute_max_output(state: Position, player: Player) -> int:
    """Return the maximum output of the plants of `player` with their current fuel."""
    return storage.compute_max_output(player.plants, player.fuel, get_fired_plants(state, player))


def count_powerable_cities(state: Position, player: Player) -> int:
    """Return the maximum number of their own cities that `player` can power (ruling 10)."""
    return min(compute_max_output(state, player), player.city_count)


def get_ranking_key(state: Position, player: Player) -> RankingKey:
    return RankingKey(count_powerable_cities(state, player), player.money, player.city_count)


def find_winners(state: Position) -> list[int]:
    ranking_keys = [get_ranking_key(state, player) for player in state.players]
    return [seat for seat, key in enumerate(ranking_keys) if key == max(ranking_keys)]
