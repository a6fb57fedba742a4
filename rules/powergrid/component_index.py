"""Immutable index of a component set."""

from functools import cache

from msgspec import to_builtins
from msgspec.structs import astuple

from rules.component_sets.errors import raise_on_issues
from rules.game import Data
from rules.powergrid import component_validation, components
from rules.powergrid.components import ResourceMarket
from rules.powergrid.map_index import MapIndex


class ComponentIndex:
    """Lookup tables of a component set. `markets` and `prices` are ordered as `RESOURCES`."""

    def __init__(self, data: Data) -> None:
        self.components = components.parse_components(data)
        raise_on_issues(component_validation.find_issues(self.components), data)
        self.data: Data = to_builtins(data)
        self.tables = self.components.tables
        self.plants = tuple(sorted(self.components.plants.plants, key=lambda plant: plant.number))
        self.plant = {plant.number: plant for plant in self.plants}
        self.maps = {name: MapIndex(name, entry) for name, entry in self.components.maps.items()}
        self.terms = {int(count): terms for count, terms in self.tables.players.items()}
        self.markets: tuple[ResourceMarket, ...] = astuple(self.tables.resources)
        self.prices = tuple(
            tuple(price for price in market.prices for _ in range(market.per_space))
            for market in self.markets
        )
        """Slot prices by resource, cheapest first. A stock of n tokens occupies the last n slots.
        """

    def get_income(self, powered_count: int) -> int:
        payment = self.tables.payment
        return payment[min(powered_count, len(payment) - 1)]


@cache
def get_standard_index() -> ComponentIndex:
    return ComponentIndex(components.standard_components())


def load_component_index(data: Data | None) -> ComponentIndex:
    """Return the index of the component set `data`, or of the standard set if it is None."""
    standard_index = get_standard_index()
    return standard_index if data is None or data == standard_index.data else ComponentIndex(data)
