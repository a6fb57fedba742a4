"""The rules of Nucleum. References such as "ruling A7" are to docs/rulings.md."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from msgspec import field

from rules import codec
from rules.codec import encode_move
from rules.game import BadData, Data
from rules.nucleum import setup, snapshot
from rules.nucleum.baron import setup as baron_setup
from rules.nucleum.baron.definition import BARON, BARON_OPPONENT
from rules.nucleum.component_files import standard_components
from rules.nucleum.component_index import load_component_index
from rules.nucleum.custom_set_validation import KIT
from rules.nucleum.invariants import find_violations
from rules.nucleum.moves import decode_move
from rules.nucleum.state import State
from rules.schema import BoundedTuple, FrozenStruct

__all__ = [
    "BARON",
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

NAME: Final = "nucleum"
RULES_VERSION: Final = 1
TITLE: Final = "Nucleum"
UNIT: Final = "VP"
SEATS: Final = range(2, 5)
OPPONENTS: Final = {BARON: BARON_OPPONENT}


class _Options(FrozenStruct, frozen=True):
    players: int = field(name="players")
    first_game: bool = field(name="first_game", default=False)
    barons: int = field(name="barons", default=0)
    challenges: BoundedTuple[str] = field(name="challenges", default=())
    dealt_experiment: bool = field(name="dealt_experiment", default=False)


def new_game(
    players: int,
    *,
    barons: int = 0,
    challenges: Sequence[str] = (),
    dealt_experiment: bool = False,
    first_game: bool = False,
    components: Data | None = None,
) -> State:
    """Create the initial state. With `first_game`, players start with a third worker.

    A solo game has one player and one or two `barons`, who take the last seats. With
    `dealt_experiment`, the player's Experiment is drawn too, so that the seed determines the whole
    setup. Raises `BadData` for invalid arguments.
    """
    component_index, solo = load_component_index(components), None
    if barons != 0:
        solo = baron_setup.create_solo_state(
            component_index, players, barons, challenges, dealt_experiment
        )
    elif challenges or dealt_experiment:
        raise BadData("challenges and a dealt Experiment are only for a game against the Baron")
    elif not isinstance(players, int) or players not in component_index.maps:
        allowed = f"{min(component_index.maps)} to {max(component_index.maps)} players"
        raise BadData(f"Nucleum is for {allowed}, or one with a Baron, not {players!r}")
    start_values = component_index.boards.start
    workers = start_values.workers_first_games if first_game else start_values.workers
    state = State.create_empty(component_index, players + (solo.barons if solo else 0), workers)
    if solo:
        baron_setup.seat_barons(state, solo)
    state.push_tasks(*setup.create_setup_tasks(state))
    state.resolve_automatic_tasks()
    return state


def from_options(options: Mapping[str, Any], components: Data | None = None) -> State:
    """Create the initial state from `options`, the keyword arguments of `new_game`."""
    decoded_options = codec.decode_options(options, _Options, TITLE)
    return new_game(
        decoded_options.players,
        barons=decoded_options.barons,
        challenges=decoded_options.challenges,
        dealt_experiment=decoded_options.dealt_experiment,
        first_game=decoded_options.first_game,
        components=components,
    )


def from_data(data: Data, components: Data | None = None) -> State:
    """Restore the state that `State.to_data` serialized to `data`, or raise `BadData`."""
    stored, components = codec.decode_snapshot(data, components, snapshot.Snapshot, TITLE)
    state = State.create_empty(load_component_index(components), len(stored.players))
    with codec.convert_lookup_errors():
        snapshot.restore_snapshot(state, stored)
        codec.raise_on_violation(find_violations(state))
        state.resolve_automatic_tasks()
    return state
