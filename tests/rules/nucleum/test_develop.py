"""Tests of the Develop action, free tiles and the market, which holds T01 to T05 by default."""

import pytest

from tests.support.nucleum_positions import (
    PositionBuilder,
    begin_action,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)


def list_take_moves(*numbers):
    return [f"take tile T0{number}" for number in numbers]


@pytest.mark.parametrize(("tile", "price"), [(1, 2), (2, 2), (3, 1), (4, 1), (5, 0)])
def test_tile_price_depends_on_market_slot(tile, price):
    state = begin_action(PositionBuilder().build_state(), "SA1", "develop")
    play_moves(state, *list_take_moves(tile))
    assert (state.players[0].thaler, state.players[0].hand[-1]) == (4 - price, f"T0{tile}")


def test_a23_two_tiles_keep_their_prices_and_market_refills_once():
    state = begin_action(
        PositionBuilder().configure_seat(0, thaler=9).build_state(), "SA1", "develop"
    )
    assert play_and_diff_resources(state, *list_take_moves(5, 4)) == {"thaler": -3}
    assert state.market == (None, None, "T01", "T02", "T03")
    play_moves(state, "draw T10", "draw T11")
    assert state.market == ("T11", "T10", "T01", "T02", "T03")
    assert list_legal_moves(state, "take") == []


def test_a23_market_shifts_when_deck_is_empty():
    state = begin_action(
        PositionBuilder().set_deck_sizes(tiles=0).add_end_conditions("tiles").build_state(),
        "SA1",
        "develop",
    )
    play_moves(state, *list_take_moves(4), "skip")
    assert (state.market, state.decider) == ((None, "T01", "T02", "T03", "T05"), 0)


@pytest.mark.parametrize(
    ("first_tile", "second_tile", "expected_cost"), [(5, 4, 1), (4, 5, 1), (1, 2, 4)]
)
def test_a7_develop_discount_covers_second_tile_fee(first_tile, second_tile, expected_cost):
    state = begin_action(
        PositionBuilder().configure_seat(0, hand=["T34"]).build_state(), "T34", "develop"
    )
    assert play_and_diff_resources(state, *list_take_moves(first_tile, second_tile)) == {
        "thaler": -expected_cost
    }


def test_e4_develop_matches_rulebook_example():
    state = begin_action(PositionBuilder().build_state(), "SA1", "develop")
    play_moves(state, *list_take_moves(1))
    assert list_legal_moves(state) == [*list_take_moves(5), "skip"]
    converted_state = state.copy()
    play_moves(state, *list_take_moves(5))
    assert state.players[0].thaler == 0

    discounted_state = begin_action(PositionBuilder().build_state(), "Directive", "develop")
    play_moves(discounted_state, *list_take_moves(1))
    play_moves(converted_state, "convert a worker")
    assert (
        list_legal_moves(discounted_state)
        == list_legal_moves(converted_state)
        == [*list_take_moves(3, 4, 5), "skip"]
    )


def test_unaffordable_second_tile_is_not_offered():
    state = begin_action(
        PositionBuilder().configure_seat(0, thaler=1, workers=0).build_state(), "SA1", "develop"
    )
    assert list_legal_moves(state) == list_take_moves(3, 4, 5)
    play_moves(state, *list_take_moves(5))
    assert state.get_pending_draw() == ("base+advanced", 5)


def trigger_plauen_bonus(builder):
    state = builder.configure_seat(0, achievements=1).build_state()
    play_moves(state, "recharge", "place a marker on 1", "place the Nucleum in Plauen")
    return state


def test_a24_free_tile_is_any_market_tile_and_market_refills_immediately():
    state = trigger_plauen_bonus(PositionBuilder())
    assert list_legal_moves(state) == list_take_moves(1, 2, 3, 4, 5)
    assert play_and_diff_resources(state, *list_take_moves(2)) == {}
    play_moves(state, "draw T10")
    assert state.market == ("T10", "T01", "T03", "T04", "T05")
    assert list_legal_moves(state) == ["end turn"]


def test_a24_empty_market_gives_no_tile():
    builder = (
        PositionBuilder()
        .set_side_board(market=[None] * 5)
        .set_deck_sizes(tiles=0)
        .add_end_conditions("tiles")
    )
    state = trigger_plauen_bonus(builder)
    assert (list_legal_moves(state), len(state.players[0].hand)) == (["end turn"], 5)
    state = builder.build_state()
    play_moves(state, "play SA1")
    assert list_legal_moves(state, "develop") == []
