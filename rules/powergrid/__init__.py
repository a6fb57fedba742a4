"""The rules of Power Grid. References such as "ruling 2" are to docs/powergrid-rules.md."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from msgspec import field

from rules import codec
from rules.codec import encode_move
from rules.game import BadData, Data
from rules.game_definition import SoloOpponent
from rules.powergrid import setup, snapshot
from rules.powergrid.component_index import load_component_index
from rules.powergrid.components import PLAYER_COUNTS, standard_components
from rules.powergrid.custom_set_validation import KIT
from rules.powergrid.invariants import find_violations
from rules.powergrid.moves import decode_move
from rules.powergrid.state import State
from rules.schema import BoundedTuple, FrozenStruct, Name

__all__ = [
    "KIT",
    "NAME",
    "OPPONENTS",
    "RULES_VERSION",
    "SEATS",
    "TITLE",
    "UNIT",
    "State",
    "decode_move",
    "encode_move",
    "find_violations",
    "from_data",
    "from_options",
    "new_game",
    "standard_components",
]

NAME: Final = "powergrid"
RULES_VERSION: Final = 2
TITLE: Final = "Power Grid"
UNIT: Final = "cities"
SEATS: Final = range(PLAYER_COUNTS[0], PLAYER_COUNTS[-1] + 1)
OPPONENTS: Final[Mapping[str, SoloOpponent]] = {}


class _Options(FrozenStruct, frozen=True):
    players: int = field(name="players")
    map: Name = field(name="map", default="germany")
    regions: BoundedTuple[Name] | None = field(name="regions", default=None)
    open_money: bool = field(name="open_money", default=False)


def new_game(
    players: int,
    *,
    map: str = "germany",
    regions: Sequence[str] | None = None,
    open_money: bool = False,
    components: Data | None = None,
) -> State:
    """Create the initial state. If `regions` is None, the players choose them first.

    `open_money` changes no rule: it makes every UI show each player's money. Raises `BadData` for
    invalid arguments.
    """
    options = {"players": players, "map": map, "regions": regions, "open_money": open_money}
    return from_options(options, components)


def from_options(options: Mapping[str, Any], components: Data | None = None) -> State:
    """Create the initial state from `options`, the keyword arguments of `new_game`."""
    decoded_options = codec.decode_options(options, _Options, TITLE)
    component_index = load_component_index(components)
    if decoded_options.players not in component_index.terms:
        allowed = f"{min(component_index.terms)} to {max(component_index.terms)} players"
        raise BadData(f"Power Grid is for {allowed}, not {decoded_options.players}")
    state = State.create_empty(component_index, decoded_options.players, decoded_options.map)
    state.open_money = decoded_options.open_money
    if decoded_options.regions is not None:
        regions = setup.parse_regions(state.map, decoded_options.regions, state.terms.regions)
        state.area = state.map.get_area(regions)
    state.resolve_automatic_tasks()
    return state


def from_data(data: Data, components: Data | None = None) -> State:
    """Restore the state that `State.to_data` serialized to `data`, or raise `BadData`."""
    stored, components = codec.decode_snapshot(data, components, snapshot.Snapshot, TITLE)
    state = State.create_empty(load_component_index(components), len(stored.players), stored.map)
    with codec.convert_lookup_errors():
        snapshot.restore_snapshot(state, stored)
        codec.raise_on_violation(find_violations(state))
        state.resolve_automatic_tasks()
    return state
