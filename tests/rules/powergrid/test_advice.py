"""Tests of the advice queries that the UI uses."""

import pytest

from rules.powergrid import advice
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import HIGH_MARKET

NO_FUEL = (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("fuel", "extra_fuel", "expected_plants"),
    [
        (NO_FUEL, NO_FUEL, (13,)),
        ((2, 0, 0, 0), NO_FUEL, (13, 25)),
        ((2, 0, 0, 0), (1, 0, 0, 0), (13, 25)),
        ((2, 0, 0, 0), (1, 1, 0, 0), (13, 21, 25)),
        (NO_FUEL, (0, 2, 0, 0), (13, 21)),
    ],
)
def test_strongest_assigns_fuel_to_highest_output_plants(fuel, extra_fuel, expected_plants):
    state = build_state("resources", plants=[(13, 21, 25)], fuel=[fuel])
    assert advice.strongest(state, 0, extra_fuel) == expected_plants


def test_spare_run_returns_cheapest_mix_after_basket():
    state = build_state("resources", plants=[(5, 8)])
    assert advice.spare_run(state, 0, 5, NO_FUEL) == (2, 0, 0, 0)
    assert advice.spare_run(state, 0, 8, (3, 0, 0, 0)) == (3, 0, 0, 0)
    state.stock = (18, 19, *state.stock[2:])  # coal from 3, and one oil at 2
    assert advice.spare_run(state, 0, 5, (3, 0, 0, 0)) == (0, 2, 0, 0)


def test_spare_run_avoids_sold_out_resource():
    state = build_state("resources", plants=[(5,)])
    state.stock = (0, *state.stock[1:])
    assert advice.spare_run(state, 0, 5, NO_FUEL) == (0, 2, 0, 0)


def test_run_price_uses_current_market_prices():
    state = build_state("auction")
    assert [advice.run_price(state, plant) for plant in (8, 7, 5, 14, 11, 13)] == [
        3,
        9,
        2,
        14,
        14,
        0,
    ]
    state.stock = (1, 1, 1, 0)
    assert [advice.run_price(state, plant) for plant in (8, 5, 6, 11, 13)] == [None, 16, 8, None, 0]


def test_wiring_connects_each_city_from_nearest_connected_city():
    state = build_state("building")
    assert advice.wiring(state, []) == []
    assert advice.wiring(state, ["Duisburg", "Münster", "Düsseldorf", "Dortmund"]) == [
        ("Duisburg",),
        ("Duisburg", "Essen", "Düsseldorf"),
        ("Duisburg", "Essen", "Dortmund"),
        ("Dortmund", "Münster"),
    ]


def test_capacity_with_drops_smallest_plant_over_limit():
    state = build_state("auction", plants=[(), (4, 25), (20, 21, 22)], offered=HIGH_MARKET)
    assert [advice.capacity_with(state, seat, 30) for seat in range(3)] == [6, 12, 15]
