"""Construction of a state on the Germany map from a lesson's `[position]` table.

The keys are the parameters of the position builder in `rules.powergrid`.
"""

from collections.abc import Sequence

from msgspec import field
from msgspec.structs import asdict

from rules import Data
from rules.powergrid import State, position_builder
from rules.powergrid.events import Phase
from rules.schema import FrozenStruct, convert_data

type _Fuel = tuple[int, int, int, int]


class _PositionSpec(FrozenStruct, frozen=True):
    phase: Phase = field(name="phase")
    round: int | None = field(name="round", default=None)
    step: int | None = field(name="step", default=None)
    order: tuple[int, ...] | None = field(name="order", default=None)
    waiting: tuple[int, ...] | None = field(name="waiting", default=None)
    offered: tuple[int, ...] | None = field(name="offered", default=None)
    left: int | None = field(name="left", default=None)
    stock: _Fuel | None = field(name="stock", default=None)
    plants: tuple[tuple[int, ...], ...] = field(name="plants", default=())
    cities: tuple[int | tuple[str, ...], ...] = field(name="cities", default=())
    fuel: tuple[_Fuel, ...] = field(name="fuel", default=())
    money: tuple[int, ...] = field(name="money", default=())
    powered: tuple[int, ...] = field(name="powered", default=())


def build_position(description: Data, opponents: Sequence[str]) -> tuple[State, Data]:
    """Return the state for `description` and its game options.

    Raises `BadData` if `description` is invalid.
    """
    spec: _PositionSpec = convert_data(description, _PositionSpec, "not a position")
    arguments = {name: value for name, value in asdict(spec).items() if value is not None}
    player_count = 1 + len(opponents)
    return position_builder.build_state(players=player_count, **arguments), {
        "players": player_count
    }
