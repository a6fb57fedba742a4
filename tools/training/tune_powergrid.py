"""Tune the parameters of Power Grid's expert bot by self-play, and print them.

Usage: `python -m tools.training.tune_powergrid [--games N] [--seed N] [--rate X]`

It runs SPSA from the bundled parameters. For each deal it perturbs every parameter up or down,
plays that set against the opposite perturbation in both seat orders, and steps towards the better
one.
"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, Final

from nucleum_game.bots.powergrid import policy, rollouts
from nucleum_game.bots.powergrid.parameters import EXPERT, BotParameters
from rules import CHANCE, Dealer, powergrid

PERTURBATION_SIZES: Final = {
    "cities_per_round": 0.25, "discount_factor": 0.12, "early_money_value": 0.25,
    "late_money_value": 0.15, "early_capacity_value": 2,
    "late_capacity_value": 6, "endgame_rounds": 1, "spare_capacity": 0.7,
    "plant_size_value": 2.5, "small_plant_fraction": 0.12,
    "fuel_cost_weight": 0.5, "price_trend_weight": 0.3, "min_offer_gain": 3,
    "fallback_probability": 0.25, "spare_fuel_price_ratio": 0.2, "city_value": 5,
    "cash_reserve": 15, "max_unpowered_price": 4, "surplus_threshold": 25,
    "contention_weight": 0.2, "fuel_value_weight": 0.2,
}  # fmt: skip
_MIN_VALUES: Final = {
    "cities_per_round": 1,
    "endgame_rounds": 1.5,
    "min_offer_gain": -20,
    "spare_capacity": -2,
}
_PLAYER_COUNTS: Final = (2, 4, 2, 3, 2, 5, 4, 2, 6)


def perturb_parameters(
    parameters: BotParameters, signs: dict[str, int], scale: float
) -> BotParameters:
    """Return a copy of `parameters` with `signs[name] * scale * PERTURBATION_SIZES[name]` added to
    each, clamped to its minimum.
    """
    values: dict[str, Any] = {
        name: max(getattr(parameters, name) + signs[name] * scale * size, _MIN_VALUES.get(name, 0))
        for name, size in PERTURBATION_SIZES.items()
    }
    return replace(parameters, **values)


def measure_advantage(
    parameter_sets: Sequence[BotParameters], player_count: int, seed: int
) -> float:
    """Play one game, and return the even seats' mean result minus the odd seats'.

    Even seats use the first of `parameter_sets`, and odd seats the second.
    """
    state = powergrid.new_game(player_count, map=("germany", "usa")[seed % 2])
    dealer, rng = Dealer(seed), Random(seed)
    while state.decider == CHANCE:
        state.apply(dealer.draw(state))
    while not state.is_over:
        rollouts.apply_moves(
            state, policy.plan_turn(state, parameter_sets[state.decider % 2], rng), dealer
        )
    results = [rollouts.score_outcome(state, seat) for seat in range(player_count)]
    even_results, odd_results = results[::2], results[1::2]
    return sum(even_results) / len(even_results) - sum(odd_results) / len(odd_results)


def tune_parameters(parameters: BotParameters, seeds: range, learning_rate: float) -> BotParameters:
    """Return `parameters` after one SPSA step of `learning_rate` for each of `seeds`.

    Each step plays two games.
    """
    for seed in seeds:
        rng, player_count = Random(f"shake {seed}"), _PLAYER_COUNTS[seed % len(_PLAYER_COUNTS)]
        signs = {name: rng.choice((-1, 1)) for name in PERTURBATION_SIZES}
        parameter_sets = (
            perturb_parameters(parameters, signs, 1),
            perturb_parameters(parameters, signs, -1),
        )
        advantage = measure_advantage(parameter_sets, player_count, seed) - measure_advantage(
            parameter_sets[::-1], player_count, seed
        )
        parameters = perturb_parameters(parameters, signs, learning_rate * advantage)
    return parameters


def main(arguments: Sequence[str]) -> None:
    """Tune as `arguments` specifies, and print the values for parameters.py."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=500_000, help="of the first deal")
    parser.add_argument("--rate", type=float, default=0.01, help="the size of a step")
    options = parser.parse_args(arguments)
    parameters = tune_parameters(
        EXPERT, range(options.seed, options.seed + options.games // 2), options.rate
    )
    print(", ".join(f"{name}={getattr(parameters, name):.3g}" for name in PERTURBATION_SIZES))


if __name__ == "__main__":
    main(sys.argv[1:])
