"""Estimates of the remaining game length and of fuel prices."""

from typing import Final

from nucleum_game.bots.powergrid.parameters import BotParameters
from rules.powergrid import State, resources
from rules.powergrid.components import RESOURCES, Plant

TYPICAL_CITY_PRICE: Final = 22
"""The approximate cost of a city, including the house and the connection."""
_STALLED_ROUND: Final = 18
_RESOURCE_INDICES: Final[dict[str, int]] = {name: kind for kind, name in enumerate(RESOURCES)}


def estimate_rounds_left(state: State, parameters: BotParameters) -> float:
    """Estimate the remaining rounds, including this one, assuming that each player spends half
    their money on cities now and then gains `parameters.cities_per_round`.
    """
    max_city_count = max(
        [
            player.cities.bit_count() + player.money / (2 * TYPICAL_CITY_PRICE)
            for player in state.players
        ]
    )
    return 1 + max(state.terms.end_cities - max_city_count, 0) / parameters.cities_per_round


def is_stalled(state: State) -> bool:
    """Return whether the plant market is empty and `state.round` has reached `_STALLED_ROUND`."""
    return not state.market and state.round >= _STALLED_ROUND


class FuelPriceForecast:
    """A forecast of fuel prices from the demand of all players' plants."""

    def __init__(self, state: State, parameters: BotParameters) -> None:
        self._state, self._resupply = state, resources.get_resupply_amounts(state, state.step)
        self._horizon = parameters.price_trend_weight * min(
            estimate_rounds_left(state, parameters) - 1, 3
        )
        self._demand = demand = [0.0] * len(RESOURCES)
        hybrid_demand = 0
        for player in state.players:
            for plant in player.plants:
                if plant.fuel == "hybrid":
                    hybrid_demand += plant.amount
                elif plant.amount:
                    demand[_RESOURCE_INDICES[plant.fuel]] += plant.amount
        demand[self.estimate_token_price(0) > self.estimate_token_price(1)] += hybrid_demand

    def estimate_token_price(self, kind: int, extra_demand: int = 0) -> float:
        """Estimate the price of a token of `kind`, with `extra_demand` more burnt per round."""
        prices, demand = self._state.component_index.prices[kind], self._demand[kind] + extra_demand
        stock = (
            self._state.stock[kind] - demand / 2 - (demand - self._resupply[kind]) * self._horizon
        )
        if stock < 1:  # A shortage costs more than the highest market price.
            return prices[-1] + (1 - stock) / 2
        return prices[-min(int(stock), len(prices))]

    def estimate_run_cost(self, plant: Plant, is_new: bool = False) -> float:
        """Estimate the fuel cost of running `plant` once, adding its demand if `is_new`."""
        amount = plant.amount
        extra_demand = amount * is_new
        if plant.fuel == "hybrid":
            return amount * min(
                self.estimate_token_price(0, extra_demand),
                self.estimate_token_price(1, extra_demand),
            )
        return (
            amount * self.estimate_token_price(_RESOURCE_INDICES[plant.fuel], extra_demand)
            if amount
            else 0.0
        )
