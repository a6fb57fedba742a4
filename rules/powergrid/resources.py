"""Phase 3: buying resources, and resupply of the resource market."""

from msgspec.structs import astuple

from rules.powergrid import events, storage
from rules.powergrid.components import RESOURCES
from rules.powergrid.moves import BUY_MOVES, FINISH, Buy, Fuel, Move
from rules.powergrid.position import Player, Position
from rules.tuples import replace_item


def get_token_prices(state: Position, resource_index: int) -> tuple[int, ...]:
    """Return the price of each market token of resource `resource_index`, cheapest first."""
    prices = state.component_index.prices[resource_index]
    return prices[len(prices) - state.stock[resource_index] :]


def list_buy_moves(state: Position, player: Player) -> tuple[Move, ...]:
    free_capacity = storage.compute_free_capacity(
        storage.compute_capacity(player.plants), player.fuel
    )
    buy_moves = [
        BUY_MOVES[resource_index]
        for resource_index, stock in enumerate(state.stock)
        if stock
        and free_capacity[resource_index]
        and state.component_index.prices[resource_index][-stock] <= player.money
    ]
    return (FINISH, *buy_moves)


def buy_token(state: Position, move: Buy) -> None:
    player, resource_index = state.players[state.waiting[0]], RESOURCES.index(move.resource)
    prices, stock = state.component_index.prices[resource_index], state.stock[resource_index]
    player.money -= prices[-stock]
    player.fuel = replace_item(player.fuel, resource_index, player.fuel[resource_index] + 1)
    state.stock = replace_item(state.stock, resource_index, stock - 1)
    slot = len(prices) - stock
    state.events.append(events.FuelBought(player.seat, move.resource, prices[slot], slot))


def get_resupply_amounts(state: Position, step: int) -> Fuel:
    """Return the row of the resupply table for `step`."""
    return tuple([by_step[step - 1] for by_step in astuple(state.terms.resupply)])


def compute_delivery(state: Position, step: int) -> Fuel:
    """Return the resupply for `step`, capped by the supply and by the empty market slots."""
    empty_slots = storage.subtract_fuel(tuple(map(len, state.component_index.prices)), state.stock)
    return tuple(
        map(min, get_resupply_amounts(state, step), state.supply, empty_slots, strict=True)
    )


def resupply_market(state: Position) -> None:
    added = compute_delivery(state, state.step)
    state.stock = storage.add_fuel(state.stock, added)
    state.events.append(events.Resupplied(added, state.stock))
