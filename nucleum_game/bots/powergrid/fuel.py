"""The fuel purchasing policy."""

from bisect import bisect_right
from itertools import combinations
from typing import NamedTuple

from nucleum_game.bots.powergrid import building
from nucleum_game.bots.powergrid.forecast import FuelPriceForecast, estimate_rounds_left
from nucleum_game.bots.powergrid.parameters import BotParameters
from rules.powergrid import State, resources, storage
from rules.powergrid.components import RESOURCES, Plant
from rules.powergrid.moves import BUY_MOVES, FINISH, Fuel, Move
from rules.powergrid.position import Player


class FuelOrder(NamedTuple):
    """The tokens to buy, their cost, the tokens burnt this round and the resulting output."""

    fuel: Fuel
    cost: int
    burnt: Fuel
    output: int


def list_fuel_orders(state: State, player: Player) -> list[FuelOrder]:
    """Return the cheapest storable, affordable order for each subset of the player's plants."""
    on_sale = [resources.get_token_prices(state, kind) for kind in range(len(RESOURCES))]
    storage_capacity, stored_fuel = storage.compute_capacity(player.plants), player.fuel
    fuelled_plants = [plant for plant in player.plants if plant.amount]
    free_output = sum([plant.cities for plant in player.plants if not plant.amount])
    orders = []
    for size in range(len(fuelled_plants) + 1):
        for running in combinations(fuelled_plants, size):
            output, options = free_output + sum([plant.cities for plant in running]), []
            for required_fuel in storage.list_fuel_requirements(running):
                shortfall = tuple(
                    [
                        amount - stored if amount > stored else 0
                        for amount, stored in zip(required_fuel, stored_fuel, strict=True)
                    ]
                )
                prices = [
                    price
                    for amount, row in zip(shortfall, on_sale, strict=True)
                    for price in row[:amount]
                ]
                if len(prices) == sum(shortfall) and storage.can_store(
                    storage_capacity, storage.add_fuel(stored_fuel, shortfall)
                ):
                    options.append(FuelOrder(shortfall, sum(prices), required_fuel, output))
            if (
                options
                and (cheapest := min(options, key=lambda option: option.cost)).cost <= player.money
            ):
                orders.append(cheapest)
    return orders


def choose_fuel_order(
    state: State, player: Player, parameters: BotParameters
) -> tuple[FuelOrder, int]:
    """Return the best order, and the money that remains after it and the planned building."""
    first_city = None if player.cities else building.choose_start_city(state, player, parameters)
    cumulative_costs = [
        spent
        for _, spent in building.plan_build_order(
            state, player, player.money, first_city=first_city
        )
    ]
    prices, city_count = FuelPriceForecast(state, parameters), player.city_count
    token_prices = [prices.estimate_token_price(kind) for kind in range(len(RESOURCES))]
    # Near the end, any round may be the last, in which only powered cities count.
    powered_city_bonus = (
        parameters.late_capacity_value if estimate_rounds_left(state, parameters) < 2 else 0
    )

    def evaluate_order(order: FuelOrder) -> tuple[float, int]:
        money = player.money - order.cost
        new_city_count = min(
            bisect_right(cumulative_costs, money), max(order.output - city_count, 0)
        )
        powered = min(order.output, city_count + new_city_count)
        remaining_money = money - (cumulative_costs[new_city_count - 1] if new_city_count else 0)
        stored = storage.subtract_fuel(order.burnt, order.fuel)
        used_fuel_value = sum(
            [amount * price for amount, price in zip(stored, token_prices, strict=True)]
        )
        gain = (
            state.component_index.get_income(powered)
            + powered_city_bonus * powered
            + parameters.city_value * new_city_count
        )
        return gain + remaining_money - used_fuel_value / 2, remaining_money

    best_order = max(list_fuel_orders(state, player), key=evaluate_order)
    return best_order, evaluate_order(best_order)[1]


def add_spare_fuel(
    state: State, player: Player, order: FuelOrder, money: int, price_limits: list[float]
) -> Fuel:
    """Return the fuel of `order` plus extra tokens priced below `price_limits`.

    The extra tokens are limited by storage capacity and `money`.
    """
    fuel, storage_capacity = list(order.fuel), storage.compute_capacity(list_useful_plants(player))
    for kind in sorted(range(len(fuel)), key=lambda kind: state.stock[kind]):
        useful_capacity = storage.compute_free_capacity(
            storage_capacity, storage.add_fuel(player.fuel, tuple(fuel))
        )[kind]
        total_capacity = storage.compute_free_capacity(
            storage.compute_capacity(player.plants), storage.add_fuel(player.fuel, tuple(fuel))
        )
        for price in resources.get_token_prices(state, kind)[fuel[kind] :][
            : max(min(useful_capacity, total_capacity[kind]), 0)
        ]:
            if price < price_limits[kind] and price <= money:
                money -= price
                fuel[kind] += 1
    return tuple(fuel)


def list_useful_plants(player: Player) -> tuple[Plant, ...]:
    """Return the plants of `player` whose output exceeds half that of their largest plant."""
    max_output = max([plant.cities for plant in player.plants], default=0)
    return tuple([plant for plant in player.plants if 2 * plant.cities > max_output])


def choose_fuel_moves(state: State, player: Player, parameters: BotParameters) -> list[Move]:
    order, remaining_money = choose_fuel_order(state, player, parameters)
    if not parameters.spare_fuel_price_ratio:
        return create_purchase_moves(order.fuel)
    prices = FuelPriceForecast(state, parameters)
    price_limits = [
        parameters.spare_fuel_price_ratio * prices.estimate_token_price(kind)
        for kind in range(len(RESOURCES))
    ]
    return create_purchase_moves(
        add_spare_fuel(state, player, order, remaining_money, price_limits)
    )


def create_purchase_moves(fuel: Fuel) -> list[Move]:
    return [
        *[buy for buy, count in zip(BUY_MOVES, fuel, strict=True) for _ in range(count)],
        FINISH,
    ]
