"""The selection model: a player's uncommitted input and its revalidation after moves."""

from msgspec import Struct

from rules.powergrid import advice
from rules.powergrid.moves import Fuel
from rules.powergrid.position import Position
from rules.powergrid.storage import NO_FUEL


class Selection(Struct, frozen=True):
    """The input that a player has entered but not yet submitted.

    `plant` is the plant to offer or scrap, and `bid_increment` is the amount above the minimum bid.
    `firing` holds the plants to run, or None for the best set. `mix_index` selects one of the coal
    and oil mixes that a firing or scrapping allows.
    """

    plant: int | None = None
    bid_increment: int = 0
    basket: Fuel = NO_FUEL
    cities: tuple[str, ...] = ()
    firing: tuple[int, ...] | None = None
    mix_index: int = 0


def revalidate_selection(
    selection: Selection, state: Position, seat: int, has_moved: bool
) -> Selection:
    """Return the part of `selection` that is still valid in `state` after a move.

    Planned cities persist across phases. The other fields are reset if `has_moved`, if `seat` has
    finished the phase, or outside the resources and bureaucracy phases.
    """
    rejected_cities = {
        quote.city for quote in advice.plan_cities(state, seat, selection.cities).refused
    }
    cities = tuple(city for city in selection.cities if city not in rejected_cities)
    if has_moved or seat not in state.waiting or state.phase not in ("resources", "bureaucracy"):
        return Selection(cities=cities)
    basket = tuple(map(min, selection.basket, state.stock, strict=True))
    return Selection(
        basket=basket, cities=cities, firing=selection.firing, mix_index=selection.mix_index
    )
