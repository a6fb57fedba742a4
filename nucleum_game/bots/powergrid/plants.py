"""Plant valuation and the auction policy."""

from collections.abc import Sequence
from random import Random
from typing import Final

from nucleum_game.bots.powergrid.forecast import (
    TYPICAL_CITY_PRICE,
    FuelPriceForecast,
    estimate_rounds_left,
)
from nucleum_game.bots.powergrid.parameters import BotParameters
from rules.powergrid import State, advice, auction
from rules.powergrid.components import Plant
from rules.powergrid.moves import DROP_OUT, PASS, Move, Offer, Raise
from rules.powergrid.position import Player

type _PlantCosts = tuple[float, int, float]
"""A plant's fuel cost per city, its city count, and its total fuel cost."""

_PROFIT_HORIZON: Final = 3
_FULL_GAME_ROUNDS: Final = 10
_MAX_CITIES_PER_ROUND: Final = 4
"""The maximum number of cities that a network gains in one endgame round."""
_RAISE_DIVISOR: Final = 6
"""A raise adds the margin to the bid limit divided by this, to keep auctions short."""


def _get_quality_key(plant: _PlantCosts) -> tuple[int, float]:
    return plant[1], -plant[2]


class PlantEvaluator:
    """An evaluator of plant sets, by near-term profit and by final capacity."""

    def __init__(self, state: State, player: Player, parameters: BotParameters) -> None:
        self._state, self._player, self._parameters = state, player, parameters
        self._prices = FuelPriceForecast(state, parameters)
        self._remaining_rounds = remaining_rounds = estimate_rounds_left(state, parameters)
        self._late_weight = min(
            max((parameters.endgame_rounds + 1 - remaining_rounds) / parameters.endgame_rounds, 0),
            1,
        )
        early_weight = min(remaining_rounds / _FULL_GAME_ROUNDS, 1)
        self._money_value = max(
            parameters.early_money_value * early_weight
            + parameters.late_money_value * (1 - early_weight),
            0.1,
        )
        self._owned_plants = [self._compute_costs(plant) for plant in player.plants]
        self.current_value = self._evaluate_plants(self._owned_plants, player.money)
        """The value of the seat's current plants."""

    def _compute_costs(self, plant: Plant, is_new: bool = False) -> _PlantCosts:
        cost = self._prices.estimate_run_cost(plant, is_new)
        return cost / plant.cities, plant.cities, cost

    def _evaluate_plants(self, plants: Sequence[_PlantCosts], money: int) -> float:
        parameters = self._parameters
        terms = self._state.terms
        income = self._state.component_index.get_income
        small_plant_threshold = (
            parameters.small_plant_fraction * terms.end_cities / terms.plant_limit
        )
        capacity, total_cost, long_term_value, runs = 0, 0.0, 0.0, [(0, 0.0)]
        for _, cities, cost in sorted(plants):
            capacity += cities
            total_cost += cost
            runs.append((capacity, total_cost))
            long_term_value += max(
                parameters.plant_size_value * (cities - small_plant_threshold)
                - parameters.fuel_cost_weight * cost,
                0,
            )
        city_count, affordable_cities = self._player.city_count, money / TYPICAL_CITY_PRICE
        network_size = city_count + min(affordable_cities, parameters.cities_per_round + 1)
        weight = 1.0
        profit = 0.0
        for round_offset in range(_PROFIT_HORIZON):
            round_fraction = min(self._remaining_rounds - 1 - round_offset, 1)
            whole_cities = int(network_size)
            if round_fraction > 0:
                # Interpolate the income of a fractional city, so that the value is continuous.
                max_income = income(whole_cities) + (network_size - whole_cities) * (
                    income(whole_cities + 1) - income(whole_cities)
                )
                best_profit = max([min(income(output), max_income) - cost for output, cost in runs])
                profit += weight * round_fraction * best_profit
            network_size += parameters.cities_per_round
            weight *= parameters.discount_factor
        reachable = (
            city_count
            + affordable_cities
            + 1
            + (self._remaining_rounds - 1) * _MAX_CITIES_PER_ROUND
        )
        useful_capacity = min(capacity, terms.end_cities + parameters.spare_capacity, reachable)
        capacity_value = (
            parameters.late_capacity_value * self._late_weight**2 + parameters.early_capacity_value
        )
        return (
            profit + capacity_value * useful_capacity + (1 - self._late_weight) * long_term_value
        ) / self._money_value

    def compute_gain(self, plant: Plant, price: int) -> float:
        """Return the net gain from buying `plant` at `price`, capped by the cash after fuel."""
        owned_plants, new_plant = self._owned_plants, self._compute_costs(plant, is_new=True)
        if len(owned_plants) >= self._state.terms.plant_limit:
            owned_plants = sorted(owned_plants, key=_get_quality_key)[1:]
        remaining_money = self._player.money - price
        return min(
            self._evaluate_plants([*owned_plants, new_plant], remaining_money)
            - self.current_value
            - price,
            remaining_money - new_plant[2],
        )

    def is_improvement(self, plant: Plant) -> bool:
        """Return whether `plant` fills a free slot or is better than the plant it replaces."""
        if len(self._owned_plants) < self._state.terms.plant_limit:
            return True
        return _get_quality_key(self._compute_costs(plant, is_new=True)) > min(
            map(_get_quality_key, self._owned_plants)
        )

    def compute_market_gains(self) -> dict[int, float]:
        """Return the gain at face value of each affordable current plant, by plant number."""
        money = self._player.money
        return {
            plant.number: self.compute_gain(plant, plant.number)
            for plant in self._state.current_market
            if plant.number <= money
        }

    def choose_plant_to_scrap(self, new_plant_number: int) -> int:
        """Return the number of the least valuable plant other than `new_plant_number`."""
        owned_plants, plants = self._owned_plants, self._player.plants

        def evaluate_remaining_plants(index: int) -> tuple[float, int]:
            remaining_plants = owned_plants[:index] + owned_plants[index + 1 :]
            return self._evaluate_plants(remaining_plants, self._player.money), -plants[
                index
            ].number

        old_indices = [
            index for index, plant in enumerate(plants) if plant.number != new_plant_number
        ]
        return plants[max(old_indices, key=evaluate_remaining_plants)].number


def choose_auction_move(
    state: State, player: Player, parameters: BotParameters, rng: Random
) -> Move:
    evaluator = PlantEvaluator(state, player, parameters)
    if purchase := state.scrapping:
        choices = advice.scrap_choices(state, player.seat, purchase.plant)
        # Keep the scarcer of coal and oil.
        scrap_moves = choices[evaluator.choose_plant_to_scrap(purchase.plant)]
        return max(
            scrap_moves,
            key=lambda scrap_move: (
                scrap_move.coal if state.stock[0] > state.stock[1] else scrap_move.oil
            ),
        )
    if state.auction and not auction.get_raise_bids(state.auction, player):
        return DROP_OUT
    gains = {
        number: gain + rng.gauss(0, parameters.valuation_noise)
        for number, gain in evaluator.compute_market_gains().items()
    }
    if current_auction := state.auction:
        del gains[current_auction.plant]
        alternative_gain = parameters.fallback_probability * max(gains.values(), default=0)
        gain = evaluator.compute_gain(
            state.component_index.plant[current_auction.plant], current_auction.bid + 1
        ) + rng.gauss(0, parameters.valuation_noise)
        # Passing is illegal in round 1, so even a negative alternative must be bought.
        margin = gain - (alternative_gain if state.round == 1 else max(alternative_gain, 0))
        bids = auction.get_raise_bids(current_auction, player)
        return (
            Raise(bids[min(int(margin / _RAISE_DIVISOR), len(bids) - 1)])
            if margin > 0
            else DROP_OUT
        )
    best_number = max(gains, key=gains.__getitem__, default=0)
    return (
        Offer(best_number, best_number)
        if gains and (state.round == 1 or gains[best_number] > parameters.min_offer_gain)
        else PASS
    )
