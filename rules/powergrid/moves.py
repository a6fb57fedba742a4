"""Move types. Plants are referenced by number and cities by name; seats are zero-based."""

from typing import Final

from msgspec import field

from rules import game
from rules.game import Data
from rules.powergrid.components import RESOURCES, Resource
from rules.schema import FrozenStruct, convert_data

type Fuel = tuple[int, ...]
"""Tokens of coal, oil, garbage and uranium, in the order of `RESOURCES`."""

MAX_BID: Final = 999
"""Far above any realistic bid. It bounds the move list if players only accumulate money."""


class _Move(FrozenStruct, game.Move, frozen=True, tag=True, tag_field="move", cache_hash=True):
    """Base class of moves. A subclass declares its stored `tag` and each field's `name`."""


class DrawSeat(_Move, frozen=True, tag="DrawSeat"):
    """A chance move that appends `seat` to the initial player order."""

    seat: int = field(name="seat")

    def __str__(self) -> str:
        return f"draw seat {self.seat}"


class DrawPlant(_Move, frozen=True, tag="DrawPlant"):
    plant: int = field(name="plant")

    def __str__(self) -> str:
        return f"draw plant {self.plant}"


class DrawStepThree(_Move, frozen=True, tag="DrawStepThree"):
    def __str__(self) -> str:
        return "draw the Step 3 card"


class ChooseRegion(_Move, frozen=True, tag="ChooseRegion"):
    region: str = field(name="region")

    def __str__(self) -> str:
        return f"choose region {self.region}"


class Offer(_Move, frozen=True, tag="Offer"):
    """The opening `bid` of an auction for `plant`."""

    plant: int = field(name="plant")
    bid: int = field(name="bid")

    def __str__(self) -> str:
        return f"offer plant {self.plant} for {self.bid}"


class Raise(_Move, frozen=True, tag="Raise"):
    bid: int = field(name="bid")

    def __str__(self) -> str:
        return f"bid {self.bid}"


class DropOut(_Move, frozen=True, tag="DropOut"):
    """Withdrawal from the current auction."""

    def __str__(self) -> str:
        return "drop out"


class Pass(_Move, frozen=True, tag="Pass"):
    """The decision to buy no plant in this round."""

    def __str__(self) -> str:
        return "pass"


class _Spending(_Move, frozen=True):
    plant: int = field(name="plant")
    coal: int = field(name="coal", default=0)
    oil: int = field(name="oil", default=0)
    garbage: int = field(name="garbage", default=0)
    uranium: int = field(name="uranium", default=0)

    @property
    def fuel(self) -> Fuel:
        return self.coal, self.oil, self.garbage, self.uranium

    def _format_tokens(self) -> str:
        pairs = zip(self.fuel, RESOURCES, strict=True)
        return " and ".join(f"{count} {name}" for count, name in pairs if count) or "no fuel"


class Scrap(_Spending, frozen=True, tag="Scrap"):
    """The removal of an older `plant`, which returns the given tokens to the supply."""

    def __str__(self) -> str:
        return f"scrap plant {self.plant} with {self._format_tokens()}"


class Fire(_Spending, frozen=True, tag="Fire"):
    """One firing of `plant`, which burns the given tokens."""

    def __str__(self) -> str:
        return f"fire plant {self.plant} with {self._format_tokens()}"


class Buy(_Move, frozen=True, tag="Buy"):
    """The purchase of the cheapest token of `resource`."""

    resource: Resource = field(name="resource")

    def __str__(self) -> str:
        return f"buy {self.resource}"


class Build(_Move, frozen=True, tag="Build"):
    city: str = field(name="city")

    def __str__(self) -> str:
        return f"build in {self.city}"


class Finish(_Move, frozen=True, tag="Finish"):
    """The end of a seat's buying, building or firing. After firing, it collects the income."""

    def __str__(self) -> str:
        return "finish"


type Move = (
    DrawSeat | DrawPlant | DrawStepThree | ChooseRegion | Offer | Raise | DropOut | Pass | Scrap
    | Buy | Build | Fire | Finish
)  # fmt: skip

DROP_OUT: Final = DropOut()
PASS: Final = Pass()
FINISH: Final = Finish()
BUY_MOVES: Final = tuple(Buy(resource) for resource in RESOURCES)


def decode_move(data: Data) -> Move:
    """Restore the move that `encode_move` serialized to `data`, or raise `BadData`."""
    move: Move = convert_data(data, Move, "not a Power Grid move")
    return move
