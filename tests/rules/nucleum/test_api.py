"""Tests of Nucleum's documented public API."""

import copy
import random
from typing import get_args

import msgpack
import pytest
from msgspec.structs import astuple

from rules import CHANCE, Dealer, IllegalMove, nucleum
from rules.nucleum import moves
from tests.support.nucleum_positions import (
    PositionBuilder,
    begin_action,
    list_energize_moves,
    list_legal_moves,
    play_moves,
)

SAMPLE_MOVES = [
    moves.Draw("T01"),
    moves.ChooseExperiment("A"), moves.PlayTile("SA1"), moves.StartRailway("SA1"),
    moves.LayRailway("Brüx-Praha 1"), moves.LayRailway("Brüx-Praha 1", turned=True),
    moves.Recharge(), moves.Use("develop", "T14"), moves.Use("develop", "T14", 1),
    moves.ChoosePiece("mine 1"), moves.Build("Preßnitz mine 1"), moves.TakeTile("T01"),
    moves.TakeContract("C05", 0), moves.TakeSlotReward(0), moves.Fulfil("C01"),
    moves.ChooseTarget("Riesa 1"), moves.ChoosePlant("Riesa"), moves.AddCoal("Ruhr"),
    moves.AddUranium(0), moves.AddUranium(0, 0), moves.Energize(), moves.StoreUranium(0),
    moves.TakeWorker(), moves.TakeThaler(), moves.AdvanceIncome("vp_income"), moves.Unlock("A1"),
    moves.TakeVP(), moves.PlaceMarker(0), moves.PlaceNucleum("Zittau"), moves.ConvertUranium(0),
    moves.ConvertWorker(), moves.Skip(), moves.EndTurn(),
]  # fmt: skip


def round_trip_state(state):
    return nucleum.from_data(msgpack.unpackb(msgpack.packb(state.to_data())))


def test_documented_example_plays_complete_game():
    random.seed(0)
    state = nucleum.new_game(players=4)
    dealer = Dealer(seed=1)
    while not state.is_over:
        move = dealer.draw(state) if state.decider == CHANCE else random.choice(state.legal_moves())
        events = state.apply(move)
    assert type(events[-1]).__name__ == "GameOver"
    assert [type(score) for score in state.scores()] == [int] * 4
    assert {state.scores()[seat] for seat in state.winners()} == {max(state.scores())}
    assert state.copy().digest() == round_trip_state(state).digest() == state.digest()
    assert (isinstance(state.digest(), str), list(state.odds())) == (True, [])
    with pytest.raises(IllegalMove, match="after the end"):
        state.apply(moves.Recharge())


MALFORMED_MOVES = [
    None, "recharge", "", 0, True, b"x", [], {}, set(), object(), moves.Recharge,
    [moves.Recharge()],
    {"move": "Recharge"}, moves.PlayTile(["SA1"]), moves.Use(None, None, None),
    moves.TakeContract("C05", "first"), moves.AdvanceIncome(3), moves.PlaceMarker(10**5000),
]  # fmt: skip


@pytest.mark.parametrize(
    "state",
    [
        nucleum.new_game(2),
        PositionBuilder().build_state(),
        begin_action(PositionBuilder().build_state(), "SA2", "contract"),
    ],
    ids=["draw", "turn", "action"],
)
def test_illegal_or_malformed_move_leaves_state_unchanged(state):
    data, legal_moves = state.to_data(), state.legal_moves()
    for move in MALFORMED_MOVES + [move for move in SAMPLE_MOVES if move not in legal_moves]:
        with pytest.raises(IllegalMove):
            state.apply(move)
        assert (state.to_data(), state.legal_moves()) == (data, legal_moves)


def test_player_decision_has_no_odds_or_pending_draw():
    state = PositionBuilder().build_state()
    assert list(state.odds()) == []
    with pytest.raises(IllegalMove):
        state.get_pending_draw()


def test_move_texts_are_unique():
    assert {type(move) for move in SAMPLE_MOVES} == set(get_args(moves.Move.__value__))
    assert len(set(map(str, SAMPLE_MOVES))) == len(SAMPLE_MOVES)


@pytest.mark.parametrize("move", SAMPLE_MOVES, ids=str)
def test_pitfall_9_move_round_trips_through_msgpack_with_field_types(move):
    decoded = nucleum.decode_move(msgpack.unpackb(msgpack.packb(nucleum.encode_move(move))))
    assert (decoded, hash(decoded)) == (move, hash(move))
    assert list(map(type, astuple(decoded))) == list(map(type, astuple(move)))


def test_pitfall_6_state_reloaded_during_action_offers_same_moves():
    builder = (
        PositionBuilder()
        .configure_seat(0, thaler=9, tech=["A4"])
        .add_piece(0, "laboratory 1", "Riesa 3")
    )
    state = builder.build_state()
    move_texts = [
        "play SA4",
        "energize (SA4a)",
        *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * 3),
    ]
    move_texts += ["take tile T01", "draw T10", "unlock A3", "urbanize (A3a)", "pick factory 1"]
    for move in [*move_texts, "build on Riesa 2"]:
        state_copy = round_trip_state(state)
        assert (state_copy.decider, state_copy.legal_moves()) == (
            state.decider,
            state.legal_moves(),
        )
        assert state_copy.odds() == state.odds()
        assert play_moves(state_copy, move) == play_moves(state, move)
        state = state_copy
    assert list_legal_moves(state) == ["paid income (SA4b)", "fulfil C01", "end turn"]


@pytest.mark.parametrize("copy_state", [nucleum.State.copy, copy.deepcopy])
def test_state_copy_is_independent(copy_state):
    state = PositionBuilder().build_state()
    digest, state_copy = state.digest(), copy_state(state)
    play_moves(begin_action(state_copy, "SA3", "urbanize"), "pick factory 1", "build on Riesa 2")
    assert state.digest() == digest != state_copy.digest()


def test_state_stores_private_copy_of_component_set():
    components = copy.deepcopy(nucleum.standard_components())
    components["boards"]["start"]["thaler"] = 6
    components["boards"]["ending"]["conditions"] = {2: 3, 3: 2, 4: 2}
    state = nucleum.new_game(2, components=components)
    components["boards"]["start"]["thaler"] = 7
    state.to_data()["components"]["boards"]["start"]["thaler"] = 8
    assert (
        round_trip_state(state).component_index.boards.start.thaler == state.players[0].thaler == 6
    )
    assert "components" not in nucleum.new_game(2).to_data()


def test_from_options_matches_new_game():
    state = nucleum.from_options({"players": 3, "first_game": True})
    assert state.digest() == nucleum.new_game(3, first_game=True).digest()
    assert state.digest() != nucleum.new_game(3).digest()
