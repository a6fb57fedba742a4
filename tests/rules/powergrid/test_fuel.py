"""Tests of buying, storing and burning fuel, income and resupply."""

import pytest

from rules.powergrid import advice, events
from rules.powergrid.advice import Obstacle
from rules.powergrid.moves import BUY_MOVES, FINISH, DrawPlant, Fire
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import (
    filter_events,
    finish_phase,
    list_next_fuel_prices,
    play_moves,
)

COAL, OIL, GARBAGE, URANIUM = BUY_MOVES


def create_resources_state(plants, fuel=(0, 0, 0, 0), money=200, **overrides):
    return build_state(
        "resources", order=(2, 1, 0), plants=[plants], fuel=[fuel], money=[money], **overrides
    )


def create_bureaucracy_state(plants, fuel, cities=6, **overrides):
    return build_state("bureaucracy", plants=[plants], fuel=[fuel], cities=[cities], **overrides)


@pytest.mark.parametrize(
    ("plants", "fuel", "expected_capacity"),
    [
        ([14], (0, 0, 0, 0), (0, 0, 4, 0)),
        ([3], (0, 0, 0, 0), (0, 4, 0, 0)),
        ([13], (0, 0, 0, 0), (0, 0, 0, 0)),
        ([5], (0, 0, 0, 0), (4, 4, 0, 0)),
        ([5], (1, 2, 0, 0), (1, 1, 0, 0)),
        ([5], (1, 3, 0, 0), (0, 0, 0, 0)),
        ([4, 5, 11], (8, 0, 0, 1), (0, 0, 0, 1)),
        ([3, 4, 5], (7, 2, 0, 0), (1, 3, 0, 0)),
    ],
)
def test_fuel_capacity_limits_legal_purchases(plants, fuel, expected_capacity):
    state = create_resources_state(plants, fuel)
    assert advice.fuel_room(state, 0) == expected_capacity
    assert state.legal_moves() == (
        FINISH,
        *[buy for buy, capacity in zip(BUY_MOVES, expected_capacity, strict=True) if capacity],
    )


def test_tokens_are_sold_cheapest_first():
    state = create_resources_state([8, 11])
    assert advice.quote_fuel(state, 0, "coal", 5).prices[0] == (1, 1, 1, 2, 2)
    emitted_events = play_moves(state, *[COAL] * 4, URANIUM, URANIUM)
    assert [(event.price, event.slot) for event in emitted_events] == [
        (1, 0),
        (1, 1),
        (1, 2),
        (2, 3),
        (14, 10),
        (16, 11),
    ]
    assert (state.players[0].money, state.players[0].fuel) == (165, (4, 0, 0, 2))


def test_purchase_requires_stock_money_and_capacity():
    state = create_resources_state([3, 4, 11], money=2, stock=(24, 18, 6, 0))
    assert state.legal_moves() == (FINISH, COAL)
    obstacles = [advice.quote_fuel(state, 0, buy.resource).obstacle for buy in BUY_MOVES]
    assert obstacles == [None, Obstacle.MONEY, Obstacle.NO_ROOM, Obstacle.SOLD_OUT]


def test_plant_burns_exact_amount_once_per_round():
    assert create_bureaucracy_state([14], (0, 0, 1, 0)).legal_moves() == (FINISH,)
    state = create_bureaucracy_state([14], (0, 0, 4, 0))
    assert state.legal_moves() == (FINISH, Fire(14, garbage=2))
    assert play_moves(state, Fire(14, garbage=2)) == [events.PlantFired(0, 14, (0, 0, 2, 0), 2)]
    assert state.legal_moves() == (FINISH,)
    assert play_moves(state, FINISH)[0].income == 33


def test_hybrid_plant_burns_any_mix():
    mixes = (Fire(5, coal=2), Fire(5, coal=1, oil=1), Fire(5, oil=2))
    assert create_bureaucracy_state([5], (2, 2, 0, 0)).legal_moves() == (FINISH, *mixes)


def test_plant_burns_only_fuel_it_can_store():
    state = create_bureaucracy_state([29, 35], (2, 2, 0, 0))
    assert state.legal_moves() == (FINISH, Fire(29, coal=1), Fire(35, oil=1))
    play_moves(state, Fire(35, oil=1))
    assert state.legal_moves() == (FINISH, Fire(29, coal=1))


def test_fuel_may_be_rearranged_between_firings():
    state = create_bureaucracy_state([25, 29], (6, 0, 0, 0))
    assert Fire(29, coal=1) in state.legal_moves()
    state = create_bureaucracy_state([21, 25], (6, 2, 0, 0))
    assert Fire(21, oil=2) in state.legal_moves()
    state = create_bureaucracy_state([5, 21, 35], (8, 2, 0, 0))
    assert Fire(21, oil=2) not in state.legal_moves()
    play_moves(state, Fire(5, coal=2))
    assert Fire(21, oil=2) in state.legal_moves()


def test_surplus_output_earns_no_income():
    state = create_bureaucracy_state([7, 10, 15], (8, 6, 0, 0))
    best_firing = advice.best_firing(state, 0)
    assert (best_firing.fuel, best_firing.output, best_firing.powered, best_firing.income) == (
        (4, 3, 0, 0),
        7,
        6,
        73,
    )
    (paid_event,) = filter_events(events.Paid, play_moves(state, *best_firing.moves, FINISH))
    assert (paid_event.powered, paid_event.income) == (6, 73)
    assert (state.players[0].money, state.players[0].fuel) == (123, (4, 3, 0, 0))
    assert advice.lit_cities(state, 0) == paid_event.cities


def test_income_matches_payment_table():
    state = create_bureaucracy_state([13], (0, 0, 0, 0))
    assert play_moves(state, FINISH)[0] == events.Paid(0, 10, ())
    assert [state.component_index.get_income(city_count) for city_count in range(1, 23)] == [
        22, 33, 44, 54, 64, 73, 82, 90, 98, 105, 112,
        118, 124, 129, 134, 138, 142, 145, 148, 150, 150, 150,
    ]  # fmt: skip


def test_resupply_fills_most_expensive_slots_up_to_supply():
    plants = [[4], [8], [3], [5], [6]]
    state = build_state("resources", 5, round=1, plants=plants, cities=[1] * 5)
    for tokens in ([GARBAGE], [COAL] * 2, [OIL] * 2, [COAL] * 6, [COAL] * 2):
        play_moves(state, *tokens, FINISH)
    finish_phase(state)
    play_moves(
        state, Fire(4, coal=2), FINISH, FINISH, Fire(3, oil=2), FINISH, Fire(5, coal=2), FINISH
    )
    assert advice.next_resupply(state) == advice.Delivery(1, (5, 4, 3, 2), (4, 4, 3, 2))
    assert filter_events(events.Resupplied, play_moves(state, FINISH)) == [
        events.Resupplied((4, 4, 3, 2), (18, 20, 8, 4))
    ]
    assert advice.quote_basket(state, 0, (4, 5, 3, 2)).prices == (
        (3, 3, 3, 4), (2, 2, 3, 3, 3), (6, 6, 7), (10, 12),
    )  # fmt: skip
    assert list_next_fuel_prices(state) == [3, 2, 6, 10]


def test_resupply_shortfall_is_not_carried_over():
    state = build_state("bureaucracy", plants=[[8, 20]], fuel=[(12, 0, 0, 0)])
    assert filter_events(events.Resupplied, finish_phase(state))[0].added == (0, 2, 1, 1)
    play_moves(state, DrawPlant(50))
    finish_phase(state)
    play_moves(state, DrawPlant(46))
    finish_phase(state)
    finish_phase(state)
    play_moves(state, Fire(8, coal=3), Fire(20, coal=3))
    assert filter_events(events.Resupplied, finish_phase(state))[0].added == (4, 2, 1, 1)


def test_uranium_resupply_continues_when_plant_39_is_owned():
    state = build_state("bureaucracy", plants=[[39]])
    assert filter_events(events.Resupplied, finish_phase(state))[0].added[3] == 1


def test_fuel_to_run_returns_cheapest_basket():
    state = create_resources_state([3, 5, 13], (0, 1, 0, 0))
    basket = advice.fuel_to_run(state, 0)
    assert (basket.fuel, basket.cost, basket.moves) == ((2, 1, 0, 0), 5, (COAL, COAL, OIL))
    assert advice.fuel_to_run(state, 0, [5]).fuel == (1, 0, 0, 0)
    assert advice.fuel_to_run(state, 0, [13]).moves == ()
    expensive_coal_state = create_resources_state([5], stock=(1, 1, 6, 2))
    assert advice.fuel_to_run(expensive_coal_state, 0).fuel == (1, 1, 0, 0)
    assert (
        advice.fuel_to_run(create_resources_state([5], stock=(1, 0, 6, 2)), 0).obstacle
        == Obstacle.SOLD_OUT
    )


def test_spread_assigns_one_run_per_plant_before_remainder():
    assert advice.spread(create_resources_state([4, 5, 20], (8, 0, 0, 0)), 0) == {
        4: (2, 0, 0, 0), 5: (2, 0, 0, 0), 20: (4, 0, 0, 0),
    }  # fmt: skip
    assert advice.spread(create_resources_state([29, 35], (2, 2, 0, 0)), 0) == {
        29: (2, 0, 0, 0),
        35: (0, 2, 0, 0),
    }


def test_best_firing_saves_more_valuable_fuel():
    state = create_bureaucracy_state([10, 11, 13], (2, 0, 0, 1), cities=3)
    best_firing = advice.best_firing(state, 0)
    assert (best_firing.plants, best_firing.fuel_value, best_firing.income) == ((10, 13), 3, 44)
    assert advice.firings_of(state, 0, [11])[0].income == 33
    assert advice.firings_of(create_bureaucracy_state([10], (1, 0, 0, 0)), 0, [10]) == []
    play_moves(state, Fire(11, uranium=1))
    assert advice.best_firing(state, 0).moves == (Fire(13),)
    assert len(advice.lit_cities(state, 0)) == 2
