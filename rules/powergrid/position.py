"""The data of a game state. Every field but `players` is immutable, so copies are shallow."""

from typing import Annotated

from msgspec import Meta, Struct, field

from rules.powergrid.component_index import ComponentIndex
from rules.powergrid.components import CURRENT_MARKET_SIZE, Plant, Terms
from rules.powergrid.events import Event, Phase
from rules.powergrid.map_index import Area, MapIndex
from rules.powergrid.moves import Fuel
from rules.schema import Amount, BoundedTuple, FrozenStruct


class Player(Struct, eq=False):
    seat: int
    money: int
    connection_costs: tuple[int, ...]
    """The cost of connecting each city, by index; all 0 before the first house."""
    plants: tuple[Plant, ...] = ()
    """The owned plants, in ascending order of number."""
    fuel: Fuel = (0, 0, 0, 0)
    """One pool for all plants, since fuel may move between them at any time."""
    cities: int = 0
    """Bitmask of the cities in the player's network."""
    powered: int = 0
    """Number of cities paid for in the last bureaucracy phase."""

    @property
    def city_count(self) -> int:
        return self.cities.bit_count()


class Deck(FrozenStruct, frozen=True):
    """The unordered plant deck. Plants removed at setup are those never drawn from `unseen`."""

    top: Amount | None = field(name="top")
    unseen: BoundedTuple[Amount] = field(name="unseen")
    left: Amount = field(name="left")
    """Number of the `unseen` plants that are in the deck."""
    under: BoundedTuple[Amount] = field(name="under", default=())
    """The plants below the Step 3 card."""
    has_step_three: bool = field(name="has_step_three", default=True)
    drawn: Annotated[int, Meta(ge=0, le=1_000_000)] = field(name="drawn", default=0)

    @property
    def size(self) -> int:
        return (self.top is not None) + self.left + self.has_step_three + len(self.under)


class Auction(FrozenStruct, frozen=True):
    plant: Amount = field(name="plant")
    bid: int = field(name="bid")
    bidders: BoundedTuple[Amount] = field(name="bidders")
    """The remaining bidders, clockwise from the next to bid. The last holds the highest bid."""

    @property
    def leader(self) -> int:
        return self.bidders[-1]


class Purchase(FrozenStruct, frozen=True):
    seat: Amount = field(name="seat")
    plant: Amount = field(name="plant")


class Position(Struct, eq=False):
    component_index: ComponentIndex
    map: MapIndex
    terms: Terms
    open_money: bool
    players: list[Player]
    area: Area
    """The regions chosen so far."""
    market: tuple[Plant, ...]
    """The plant market, in ascending order of number."""
    deck: Deck
    stock: Fuel
    """The tokens on the resource market."""
    houses: tuple[tuple[int, ...], ...]
    """The seats in each city, by city index, in build order."""
    events: list[Event]
    order: tuple[int, ...] = ()
    round: int = 0
    step: int = 1
    phase: Phase = "lots"
    waiting: tuple[int, ...] = ()
    """The seats that have yet to finish this phase, next first."""
    auction: Auction | None = None
    scrapping: Purchase | None = None
    """The purchase that put its buyer over the plant limit, if a scrap is pending."""
    fired: tuple[int, ...] = ()
    """The plants that the deciding seat has fired in this bureaucracy phase."""
    draw_due: bool = False
    market_moved: bool = False
    """Whether a plant was sold in this phase, or its end-of-phase removal was made."""
    most_cities: int = 0

    @property
    def current_market(self) -> tuple[Plant, ...]:
        """The plants that can be bought."""
        return self.market if self.step == 3 else self.market[:CURRENT_MARKET_SIZE]

    @property
    def future_market(self) -> tuple[Plant, ...]:
        return self.market[len(self.current_market) :]

    @property
    def is_step_three_pending(self) -> bool:
        """Whether the Step 3 card has been drawn but Step 3 has not yet begun."""
        return self.step < 3 and not self.deck.has_step_three

    @property
    def supply(self) -> Fuel:
        """The tokens that are neither on the market nor owned by a player."""
        token_counts = zip(self.stock, *[player.fuel for player in self.players], strict=True)
        return tuple(
            [
                resource_market.total - sum(counts)
                for resource_market, counts in zip(
                    self.component_index.markets, token_counts, strict=True
                )
            ]
        )
