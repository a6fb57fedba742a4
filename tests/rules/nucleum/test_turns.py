"""Tests of turns, Subsidize actions, and gaining and converting resources."""

import pytest

from rules.nucleum.events import Changed
from tests.support.nucleum_positions import (
    PositionBuilder,
    begin_action,
    list_energize_moves,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)

EIGHT_TILES = [f"T{number}" for number in range(11, 19)]


def test_a5_turn_has_no_pass_and_always_offers_recharge():
    state = PositionBuilder().configure_seat(0, workers=0).build_state()
    play_tile_moves = ["play SA1", "play SA2", "play SA3", "play SA4", "play Directive"]
    assert list_legal_moves(state) == [*play_tile_moves, "recharge"]


def test_a5_both_actions_may_be_skipped():
    state = PositionBuilder().build_state()
    assert play_and_diff_resources(state, "play SA2", "end turn") == {}
    assert (state.decider, state.players[0].played) == (1, ("SA2",))


@pytest.mark.parametrize(("played_count", "expected_move_count"), [(7, 5), (8, 0)])
def test_a5_playing_tile_requires_one_of_eight_slots(played_count, expected_move_count):
    state = PositionBuilder().configure_seat(0, played=EIGHT_TILES[:played_count]).build_state()
    assert (len(list_legal_moves(state, "play")), len(list_legal_moves(state, "make"))) == (
        expected_move_count,
        4,
    )


@pytest.mark.parametrize("direction", [1, -1])
def test_both_actions_resolve_once_in_either_order(direction):
    state = PositionBuilder().configure_seat(0, hand=["T46"]).build_state()
    uses = ["vp income (T46a)", "thaler income (T46b)"][::direction]
    assert play_and_diff_resources(state, "play T46", *uses) == {"vp_income": 2, "thaler_income": 2}
    assert list_legal_moves(state) == ["end turn"]


def test_turns_proceed_clockwise():
    state, turns = PositionBuilder(4).build_state(), []
    for _ in range(5):
        turns.append((state.round, state.decider))
        play_moves(state, list_legal_moves(state, "play")[0], "end turn")
    assert turns == [(1, 0), (1, 1), (1, 2), (1, 3), (2, 0)]


def test_a6_action_completes_before_next_begins():
    state = begin_action(PositionBuilder().build_state(), "SA3", "urbanize")
    assert list_legal_moves(state) == list_legal_moves(state, "pick")
    play_moves(state, "pick residence 1")
    assert list_legal_moves(state) == list_legal_moves(state, "build")


def test_a6_action_without_target_grants_no_modifier_or_trigger():
    state = (
        PositionBuilder()
        .configure_seat(0, hand=["T06"], tech=["A1"])
        .add_piece(0, "factory 1", "Bautzen 1")
        .build_state()
    )
    play_moves(state, "play T06")
    assert list_legal_moves(state, "industrialize") == []
    assert play_and_diff_resources(state, "end turn") == {}


def test_a6_costs_are_paid_before_gains():
    state = PositionBuilder().configure_seat(0, workers=0, hand=["T06"]).build_state()
    play_moves(state, "play T06")
    assert list_legal_moves(state, "industrialize") == []


def test_a8_directive_gives_one_main_action_with_one_thaler_discount():
    state = PositionBuilder().add_piece(None, "N01", "Riesa 3").build_state()
    play_moves(state, "play Directive")
    actions = ["urbanize", "industrialize", "develop", "contract", "energize"]
    assert list_legal_moves(state) == [*[f"{action} (Directive)" for action in actions], "end turn"]
    moves = ["urbanize (Directive)", "pick factory 2", "build on Bautzen 1"]
    assert play_and_diff_resources(state, *moves) == {"thaler": -2}
    assert list_legal_moves(state) == ["end turn"]


@pytest.mark.parametrize(
    ("site", "cost"),
    [("Zittau turbine 1", {"workers": -2}), ("Zittau turbine 2", {"workers": -2, "thaler": -1})],
)
def test_a8_directive_never_discounts_workers(site, cost):
    state = begin_action(PositionBuilder().build_state(), "Directive", "industrialize")
    assert play_and_diff_resources(state, "pick turbine 2", f"build on {site}") == cost


def test_a8_directive_cannot_become_railway():
    assert list_legal_moves(PositionBuilder().build_state(), "make") == [
        f"make SA{number} a railway" for number in (1, 2, 3, 4)
    ]


def test_a8_directive_counts_as_tile():
    state = (
        PositionBuilder().configure_seat(0, played=["Directive"], income=[5, 1, 1]).build_state()
    )
    assert play_and_diff_resources(state, "recharge") == {"thaler": 5, "workers": 2}
    state = (
        PositionBuilder()
        .configure_seat(0, hand=["T11", "T12", "T13"], contracts=["C06"])
        .build_state()
    )
    play_moves(state, "play SA1")
    assert list_legal_moves(state, "fulfil") == ["fulfil C06"]


def test_a9_conversions_are_one_to_one_and_irreversible():
    state = (
        PositionBuilder()
        .configure_seat(0, workers=0)
        .add_piece(0, "mine 1", "Brüx mine 1", cubes=1)
        .build_state()
    )
    assert list_legal_moves(state, "convert") == ["convert uranium from mine 1"]
    assert play_and_diff_resources(state, "convert uranium from mine 1") == {
        "uranium": -1,
        "workers": 1,
    }
    assert play_and_diff_resources(state, "convert a worker") == {"workers": -1, "thaler": 1}
    assert (list_legal_moves(state, "convert"), state.decider) == ([], 0)


def test_a9_rival_may_convert_to_afford_matched_action():
    state = (
        PositionBuilder()
        .configure_seat(1, thaler=0)
        .add_railway(1, "Riesa-Dresden 1", "SB4", turned=True)
        .build_state()
    )
    play_moves(state, "make SA3 a railway", "lay it on Riesa-Dresden 2", "end turn")
    assert (state.decider, list_legal_moves(state)) == (1, ["skip"])
    play_moves(state, "convert a worker", "convert a worker")
    assert list_legal_moves(state) == ["urbanize (SB4a)", "skip"]


def test_a9_empty_reserve_pays_thaler_and_railways_retain_workers():
    state = (
        PositionBuilder().configure_seat(0, workers=15).add_lines(0, "Riesa-Dresden").build_state()
    )
    assert play_and_diff_resources(state, "recharge") == {"workers": 1, "thaler": 5}


def test_d8_spent_workers_return_to_reserve():
    state = begin_action(
        PositionBuilder().configure_seat(0, workers=18).build_state(), "SA3", "industrialize"
    )
    play_moves(state, "pick turbine 4", "build on Zittau turbine 1", "end turn")
    play_moves(state, "play SB1", "end turn", "play SC1", "end turn")
    assert play_and_diff_resources(state, "recharge") == {"workers": 2, "thaler": 4}


def test_a10_cube_is_stored_on_mine_with_capacity_or_becomes_worker():
    builder = (
        PositionBuilder()
        .add_piece(0, "mine 1", "Aussig mine 1", cubes=2)
        .add_railway(0, "Marienberg-Brüx 2")
    )
    state = begin_action(builder.build_state(), "SA3", "industrialize")
    play_moves(state, "pick mine 2", "build on Brüx mine 1")
    store_moves = ["store uranium on mine 1", "store uranium on mine 2"]
    assert list_legal_moves(state) == [*store_moves, "take a worker"]
    play_moves(state, store_moves[0])
    assert list_legal_moves(state) == [store_moves[1], "take a worker"]
    assert play_and_diff_resources(state, "take a worker") == {"workers": 1}
    assert state.players[0].cubes == (3, 0, 0, 0)


def test_a10_cube_becomes_worker_without_mine_capacity():
    state = begin_action(PositionBuilder().build_state(), "SA2", "contract")
    assert play_and_diff_resources(state, "take C05 into slot 3") == {"workers": 1}


def test_a11_income_steps_past_last_space_give_vp():
    state = PositionBuilder().configure_seat(0, hand=["T46"], income=[14, 1, 15]).build_state()
    assert play_and_diff_resources(state, "play T46", "thaler income (T46b)") == {
        "thaler_income": 1,
        "vp": 1,
    }
    assert play_and_diff_resources(state, "vp income (T46a)") == {"vp": 2}


def test_a11_free_income_steps_may_be_split_and_use_full_track():
    builder = (
        PositionBuilder()
        .configure_seat(0, thaler=30, income=[1, 1, 15])
        .add_piece(0, "laboratory 4", "Riesa 3")
    )
    state = begin_action(builder.build_state(), "SA4", "energize")
    play_moves(state, *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * 12))
    advance_moves = ["advance thaler income", "advance worker income", "advance vp income"]
    assert play_and_diff_resources(state, *advance_moves) == {
        "thaler_income": 1,
        "worker_income": 1,
        "vp": 1,
    }
    assert list_legal_moves(state, "advance") == []


def test_a12_automatic_gains_precede_uranium_and_technology():
    builder = (
        PositionBuilder()
        .configure_seat(0, contracts=["C15", "C05"])
        .add_piece(0, "mine 1", "Brüx mine 1")
    )
    builder.add_piece(0, "laboratory 4", "Riesa 3").add_piece(0, "laboratory 1", "Grimma 3")
    state = builder.build_state()
    assert Changed(0, "vp_income", 2) in play_moves(state, "play SA1", "fulfil C15")
    assert "unlock A1" in list_legal_moves(state)
    state = builder.build_state()
    assert Changed(0, "vp", 3) in play_moves(state, "play SA1", "fulfil C05")
    assert list_legal_moves(state) == ["store uranium on mine 1", "take a worker"]


@pytest.mark.parametrize(
    ("tile", "moves", "gain"),
    [
        ("T25", ["thaler or worker (T25b)", "take Thaler"], {"thaler": 2}),
        ("T25", ["thaler or worker (T25b)", "take a worker"], {"workers": 1}),
        ("SA2", ["thaler income (SA2b)"], {"thaler_income": 1}),
        ("T21", ["thaler income (T21a)"], {"thaler_income": 2}),
        ("T22", ["worker income (T22b)"], {"worker_income": 1}),
        ("T23", ["vp income (T23b)"], {"vp_income": 1}),
        ("T26", ["achievements (T26a)"], {"achievements": 1}),
        ("T16", ["achievements (T16a)"], {"achievements": 2}),
        ("T24", ["any income (T24b)", "advance thaler income"], {"thaler_income": 1}),
        ("T24", ["any income (T24b)", "advance worker income"], {"worker_income": 1}),
        ("T24", ["any income (T24b)", "advance vp income"], {"vp_income": 1}),
        ("SA4", ["paid income (SA4b)", "advance vp income"], {"thaler": -1, "vp_income": 1}),
    ],
)
def test_subsidize_action_grants_printed_gain(tile, moves, gain):
    state = (
        PositionBuilder()
        .configure_seat(0, hand=[tile] if tile.startswith("T") else [])
        .build_state()
    )
    assert play_and_diff_resources(state, f"play {tile}", *moves) == gain
    assert "end turn" in list_legal_moves(state)


def test_paid_income_requires_one_thaler():
    state = PositionBuilder().configure_seat(0, thaler=0).build_state()
    play_moves(state, "play SA4")
    assert list_legal_moves(state) == ["end turn"]
    play_moves(state, "convert a worker")
    assert list_legal_moves(state) == ["paid income (SA4b)", "end turn"]
