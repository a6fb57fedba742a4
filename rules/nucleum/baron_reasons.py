"""Structured reasons for the Baron's decisions, which the UI formats as text."""

from typing import Literal

from msgspec import Struct

type ReasonCode = Literal[
    # Setup and turn type
    "setup_card", "random_kind", "stopblock_first", "nothing_left", "marker_step", "last_turn",
    "die", "stopblock_cuts", "retry", "no_worker", "last_with_action", "no_space",
    # Tie-breaks
    "highest_city", "lowest_city", "first_listed",
    # Railways
    "completes_line", "short_line", "extends_network", "two_matches", "clockwise", "at_city",
    "most_matches", "earliest_action", "own_tile", "city_not_rival", "either_way", "line_bonus",
    # Urbanize and Industrialize
    "card_kinds", "card_industry", "card_fewest", "none_left", "cannot_build", "cities",
    "to_plant", "to_nucleum", "capital", "new_city", "human_network", "has_nucleum", "bonus",
    "black_site", "one_icon",
    # Develop and Contract
    "once_in_queue", "once_in_market", "cheapest", "silver", "gold", "most_vp", "technology",
    "first_in_offer", "contract_limit", "subsidy",
    # Energize
    "targets", "government", "own_building", "lowest_power", "plant_in_network",
    "plant_has_nucleum", "first_plant", "coal", "neutral_coal", "random_coal", "turbines", "mines",
    "energize_bonus",
    # Forfeits
    "no_thaler", "no_site", "empty_market", "no_silver", "no_gold", "no_target",
]  # fmt: skip


class Reason(Struct, frozen=True):
    """A rule that was applied. For a tie-break, `names` holds the remaining candidates."""

    why: ReasonCode
    names: tuple[str, ...] = ()
    number: int = 0
