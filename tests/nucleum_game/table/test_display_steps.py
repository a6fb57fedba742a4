"""Tests that a move's display steps together equal the move, and that no step displays the effects
of a later step.
"""

from random import Random

import pytest

from nucleum_game.games.nucleum import display_steps as nucleum_steps
from nucleum_game.games.powergrid import display_steps as powergrid_steps
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame
from rules.nucleum import events
from tools.random_games import play_random_moves

SPLITTERS = {"nucleum": nucleum_steps.split_move, "powergrid": powergrid_steps.split_move}
FIELD_READERS = {
    (events.Built, events.NeutralBuilt): lambda state: state.pieces,
    (events.RailwayLaid,): lambda state: state.railways,
    (events.Energized,): lambda state: state.energized,
    (events.TurnBegan,): lambda state: (state.round, state.turn),
    (events.MarkerPlaced,): lambda state: [player.markers for player in state.players],
    (events.TileTaken, events.MarketSlid, events.TileDealt): lambda state: state.market,
    (events.ContractTaken, events.ContractDealt, events.ContractFulfilled): lambda state: (
        state.offer
    ),
}
"""Parts of a Nucleum state, by the types of the events that change them."""


def iter_split_moves(game, seats, seed):
    """Yield the state before each move of a random game, the move, and its steps."""
    saved_game = SavedGame.create_new_game(game, parse_seats(seats), {}, seed)
    play_random_moves(saved_game, Random(seed), 600)
    state = saved_game.game_log.get_state_at(0)
    for applied_move in saved_game.game_log.steps:
        yield state.copy(), applied_move, SPLITTERS[game](state, applied_move)
        state.apply(applied_move.move)


@pytest.mark.parametrize(
    ("game", "seats"), [("nucleum", "human,baron,baron"), ("powergrid", "human,human,human")]
)
def test_steps_add_up_to_move(game, seats):
    for state, applied_move, steps in iter_split_moves(game, seats, 1):
        assert [event for step in steps for event in step.events] == list(applied_move.events)
        state.apply(applied_move.move)
        assert steps[-1].state.digest() == state.digest()


@pytest.mark.parametrize("seed", range(4))
def test_step_changes_only_what_its_events_report(seed):
    narrated_count = 0
    for initial_state, _applied_move, steps in iter_split_moves("nucleum", "human,baron", seed):
        state = initial_state
        for step in steps if state.round else ():
            narrated_count += step.is_narrated
            for event_types, read_field in FIELD_READERS.items():
                if not any(isinstance(event, event_types) for event in step.events):
                    assert read_field(step.state) == read_field(state), step.events
            for player, previous_player in zip(step.state.players, state.players, strict=True):
                changes = [event for event in step.events if isinstance(event, events.Changed)]
                assert player.thaler - previous_player.thaler == sum(
                    change.amount
                    for change in changes
                    if (change.seat, change.resource) == (player.seat, "thaler")
                )
            state = step.state
    assert narrated_count > 50
