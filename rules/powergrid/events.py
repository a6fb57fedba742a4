"""Events that record the effects of a move, from which the UI derives text and animation.

Plants are referenced by number. A `market` field is the plant market after the event, in ascending
order.
"""

from typing import Literal

from msgspec import Struct

from rules import game
from rules.powergrid.components import Resource
from rules.powergrid.moves import Fuel

type Phase = Literal["lots", "regions", "auction", "resources", "building", "bureaucracy", "over"]
type Removal = Literal["small", "unsold", "step2", "step3", "lowest", "buried"]
"""The reason why a plant leaves the market.

"small": its number is at most the size of the largest network. "unsold": no plant was sold in the
phase. "step2", "step3": a Step begins. At the end of a round, "lowest" removes the lowest plant in
Step 3, and before Step 3 "buried" moves the highest under the deck.
"""


class Event(Struct, game.Event, frozen=True):
    pass


class OrderSet(Event, frozen=True):
    order: tuple[int, ...]


class RegionChosen(Event, frozen=True):
    seat: int
    region: str


class RoundBegan(Event, frozen=True):
    round: int


class PhaseBegan(Event, frozen=True):
    phase: Phase


class StepBegan(Event, frozen=True):
    step: int


class Offered(Event, frozen=True):
    seat: int
    plant: int
    bid: int


class Raised(Event, frozen=True):
    seat: int
    plant: int
    bid: int


class DroppedOut(Event, frozen=True):
    seat: int
    plant: int


class Passed(Event, frozen=True):
    seat: int


class PlantBought(Event, frozen=True):
    seat: int
    plant: int
    price: int
    market: tuple[int, ...]


class PlantScrapped(Event, frozen=True):
    """A plant was scrapped, and `fuel` returned to the supply."""

    seat: int
    plant: int
    fuel: Fuel


class PlantDrawn(Event, frozen=True):
    plant: int
    market: tuple[int, ...]


class StepThreeDrawn(Event, frozen=True):
    """The Step 3 card was drawn, and the plants that were below it became the deck."""


class PlantRemoved(Event, frozen=True):
    plant: int
    why: Removal
    market: tuple[int, ...]


class FuelBought(Event, frozen=True):
    """A token was bought. `slot` is its index in the resource's `ComponentIndex.prices`."""

    seat: int
    resource: Resource
    price: int
    slot: int


class CityBuilt(Event, frozen=True):
    """A house was built on the zero-based space `house` of `city`.

    `route` runs from the network to the city, including both ends.
    """

    seat: int
    city: str
    house: int
    house_cost: int
    link_cost: int
    route: tuple[str, ...]
    cities: int
    """The size of the network, including this city."""

    @property
    def price(self) -> int:
        return self.house_cost + self.link_cost


class PlantFired(Event, frozen=True):
    seat: int
    plant: int
    fuel: Fuel
    output: int


class Finished(Event, frozen=True):
    seat: int
    phase: Phase


class Paid(Event, frozen=True):
    """Income was paid for the powered `cities`."""

    seat: int
    income: int
    cities: tuple[str, ...]

    @property
    def powered(self) -> int:
        return len(self.cities)


class Resupplied(Event, frozen=True):
    """The resource market was resupplied. `stock` is the resulting stock."""

    added: Fuel
    stock: Fuel


class GameOver(Event, frozen=True):
    winners: tuple[int, ...]
