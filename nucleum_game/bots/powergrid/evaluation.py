"""The evaluation function used in the post-game review."""

from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Final

from nucleum_game.bots.powergrid import rollouts
from nucleum_game.bots.powergrid.forecast import (
    TYPICAL_CITY_PRICE,
    FuelPriceForecast,
    estimate_rounds_left,
)
from nucleum_game.bots.powergrid.parameters import EXPERT
from nucleum_game.bots.powergrid.plants import PlantEvaluator
from rules import Dealer
from rules.powergrid import State, power

_ROLLOUT_COUNT: Final = 32
_ROLLOUT_PARAMETERS: Final = replace(EXPERT, valuation_noise=6.0)
_MAX_MONEY_NOISE: Final = 12
"""The maximum random money added to each seat per rollout, besides valuation noise.

Otherwise every rollout could depend on the same single Elektro, and nearly equal positions would
get very different values.
"""
_POWERED_CITY_VALUE: Final = 40
_WIN_VALUE: Final = 50
"""The terminal value of a win in Elektro, the unit of `_POWERED_CITY_VALUE` too."""
_ENDGAME_ROUNDS: Final = 4
"""With fewer rounds left, full rollouts get increasing weight over the asset value."""


def evaluate_position(state: State, seat: int) -> float:
    """Return the lead of `seat` over the mean of its opponents, in Elektro.

    The current round is simulated first, so that states in different phases are comparable.
    """
    rollout_values = [_sample_seat_values(state, Random(seed)) for seed in range(_ROLLOUT_COUNT)]
    values = [fmean(seat_values) for seat_values in zip(*rollout_values, strict=True)]
    own_value = values.pop(seat)
    return own_value - fmean(values)


def _sample_seat_values(root_state: State, rng: Random) -> list[float]:
    state, dealer = root_state.copy(), Dealer(rng.getrandbits(64))
    if state.most_cities < state.terms.end_cities:
        for player in state.players:
            player.money += rng.randint(0, _MAX_MONEY_NOISE)
        state.resolve_automatic_tasks()
    rollouts.simulate_rounds(state, _ROLLOUT_PARAMETERS, dealer, rng, round_count=1)
    if state.is_over:
        return _compute_final_values(state)
    asset_values = _compute_asset_values(state)
    rollout_weight = min((_ENDGAME_ROUNDS - estimate_rounds_left(state, EXPERT)) / 2, 1)
    if rollout_weight <= 0:
        return asset_values
    rollouts.simulate_rounds(state, _ROLLOUT_PARAMETERS, dealer, rng)
    return [
        asset_value + rollout_weight * (final_value - asset_value)
        for asset_value, final_value in zip(asset_values, _compute_final_values(state), strict=True)
    ]


def _compute_asset_values(state: State) -> list[float]:
    prices = FuelPriceForecast(state, EXPERT)
    return [
        player.money
        + sum(count * prices.estimate_token_price(kind) for kind, count in enumerate(player.fuel))
        + (
            TYPICAL_CITY_PRICE
            + state.component_index.get_income(1)
            - state.component_index.get_income(0)
        )
        * player.city_count
        + PlantEvaluator(state, player, EXPERT).current_value
        for player in state.players
    ]


def _compute_final_values(state: State) -> list[float]:
    winners = state.winners()
    # Money only breaks ties at the end, so its weight is much lower than during play.
    return [
        _POWERED_CITY_VALUE * power.count_powerable_cities(state, player)
        + player.money / 5
        + _WIN_VALUE * (player.seat in winners)
        for player in state.players
    ]
