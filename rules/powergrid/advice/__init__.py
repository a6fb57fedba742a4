"""Read-only queries for the UI: costs, obstacles and previews.

They never modify a state, and accept any seat at any time, so that a waiting player can plan too.
An `obstacle` never refers to turn order: without one, `moves` are legal once the seat is the
decider in the matching phase.
"""

from rules.powergrid.advice.cities import CityQuote, Plan, plan_cities, quote_city, wiring
from rules.powergrid.advice.firing import (
    Firing,
    best_firing,
    firings,
    firings_of,
    lit_cities,
    strongest,
)
from rules.powergrid.advice.forecast import (
    Delivery,
    Progress,
    Rank,
    next_order,
    next_resupply,
    progress,
    ranking,
)
from rules.powergrid.advice.fuel import (
    Basket,
    fuel_room,
    fuel_to_run,
    quote_basket,
    quote_fuel,
    run_price,
    spare_run,
    spread,
)
from rules.powergrid.advice.obstacles import Obstacle
from rules.powergrid.advice.plants import (
    BidQuote,
    capacity,
    capacity_with,
    quote_bid,
    scrap_choices,
)

__all__ = [
    "Basket",
    "BidQuote",
    "CityQuote",
    "Delivery",
    "Firing",
    "Obstacle",
    "Plan",
    "Progress",
    "Rank",
    "best_firing",
    "capacity",
    "capacity_with",
    "firings",
    "firings_of",
    "fuel_room",
    "fuel_to_run",
    "lit_cities",
    "next_order",
    "next_resupply",
    "plan_cities",
    "progress",
    "quote_basket",
    "quote_bid",
    "quote_city",
    "quote_fuel",
    "ranking",
    "run_price",
    "scrap_choices",
    "spare_run",
    "spread",
    "strongest",
    "wiring",
]
