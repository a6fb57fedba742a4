"""The tunable parameters of the heuristic policy. Amounts are in Elektro by default."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class BotParameters:
    """The parameters of one bot. The defaults are an untuned baseline."""

    cities_per_round: float = 2.0
    """The expected number of cities that a network gains per round."""
    discount_factor: float = 0.7
    """The weight of next round's profit relative to this round's."""
    early_money_value: float = 1.2
    late_money_value: float = 1.0
    """The value of one Elektro at the end of the game; `early_money_value` is at the start."""
    early_capacity_value: float = 4.0
    late_capacity_value: float = 25.0
    """The value added in the endgame to `early_capacity_value`, per city of plant capacity."""
    endgame_rounds: float = 5.0
    """The number of final rounds over which `late_capacity_value` is phased in."""
    spare_capacity: float = 0.0
    """The useful plant capacity beyond the city count that ends the game."""
    plant_size_value: float = 6.0
    small_plant_fraction: float = 0.4
    """The fraction of a final plant's output above which a city earns `plant_size_value`."""
    fuel_cost_weight: float = 1.0
    """The number of fuel runs subtracted from a plant's size value."""
    price_trend_weight: float = 0.0
    """The factor by which the balance of demand and resupply is extrapolated."""
    min_offer_gain: float = 0.0
    """The minimum gain for which a plant is put up for auction."""
    fallback_probability: float = 1.0
    """The probability of getting the next best plant after dropping out."""
    spare_fuel_price_ratio: float = 0.0
    """Spare fuel is bought below this fraction of its forecast price."""
    fuel_value_weight: float = 0.5
    """The fraction of its current price at which burnt fuel is charged against income."""
    city_value: float = 24.0
    """The value of a city, excluding this round's income."""
    cash_reserve: float = 60.0
    """The money, including income, reserved before building unpowered cities."""
    max_unpowered_price: float = 15.0
    """The maximum price of an unpowered city, unless money reaches `surplus_threshold`."""
    surplus_threshold: float = 120.0
    """The amount of money from which `max_unpowered_price` is ignored."""
    contention_weight: float = 0.0
    """The weight of the opponents' proximity in a city's build priority."""
    valuation_noise: float = 0.0
    """The standard deviation of the noise added to plant valuations."""
    models_opponents: bool = False
    """Whether to consider the opponents' builds, and their distance from the first city."""


EASY: Final = BotParameters(
    valuation_noise=20.0,
    plant_size_value=0.0,
    late_capacity_value=12.0,
    early_capacity_value=6.0,
    cash_reserve=20.0,
    max_unpowered_price=25.0,
)
NORMAL: Final = BotParameters()
EXPERT: Final = BotParameters(
    cities_per_round=1.86,
    discount_factor=0.423,
    early_money_value=1.62,
    late_money_value=0.972,
    early_capacity_value=1.88,
    late_capacity_value=24.3,
    endgame_rounds=3.45,
    spare_capacity=0.422,
    plant_size_value=8.31,
    small_plant_fraction=0.309,
    fuel_cost_weight=1.33,
    price_trend_weight=0.0244,
    min_offer_gain=-3.1,
    fallback_probability=0.953,
    spare_fuel_price_ratio=0.803,
    city_value=29.7,
    cash_reserve=44.8,
    max_unpowered_price=7.58,
    surplus_threshold=220,
    contention_weight=0.694,
    fuel_value_weight=0.729,
    models_opponents=True,
)
"""Parameters produced by tools/training/tune_powergrid.py."""
