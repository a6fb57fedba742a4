"""Tests of phase 4: building cities."""

from itertools import permutations

import pytest

from rules.powergrid import advice, events
from rules.powergrid.advice import Obstacle
from rules.powergrid.moves import FINISH, Build, DrawPlant
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import (
    HIGH_MARKET,
    build_first_cities,
    filter_events,
    get_market_numbers,
    get_plant_numbers,
    play_moves,
)

ANNA, BOB = 0, 1
RUHR_CITIES = [["Essen", "Münster"], ["Düsseldorf", "Köln"]]


def create_ruhr_state(seat, step=1, **overrides):
    return build_state(
        "building", cities=RUHR_CITIES, step=step, waiting=(seat,), offered=HIGH_MARKET, **overrides
    )


@pytest.mark.parametrize(
    ("seat", "step", "route", "price"),
    [
        (ANNA, 1, ("Essen", "Duisburg"), 10),
        (ANNA, 1, ("Münster", "Dortmund"), 12),
        (ANNA, 1, ("Essen", "Düsseldorf", "Aachen"), 21),
        (BOB, 1, ("Düsseldorf", "Essen", "Duisburg"), 12),
        (ANNA, 2, ("Essen", "Düsseldorf"), 17),
        (ANNA, 2, ("Essen", "Düsseldorf", "Köln"), 21),
    ],
)
def test_city_price_is_house_plus_cheapest_path(seat, step, route, price):
    state = create_ruhr_state(seat, step)
    quote = advice.quote_city(state, seat, route[-1])
    (built_event,) = play_moves(state, Build(route[-1]))
    assert (built_event.route, built_event.price, built_event.cities) == (route, price, 3)
    assert (quote.route, quote.price, quote.obstacle) == (route, price, None)
    assert state.players[seat].money == 50 - price


def test_newly_built_city_shortens_next_path():
    state = create_ruhr_state(ANNA, 2)
    plan = advice.plan_cities(state, ANNA, ["Köln", "Düsseldorf"])
    assert (plan.total, plan.money_left) == (36, 14)
    assert plan.moves == (Build("Düsseldorf"), Build("Köln"))
    assert [event.price for event in play_moves(state, *plan.moves)] == [17, 19]


def test_connection_cost_is_paid_on_every_use():
    state = build_state(
        "building",
        cities=[["Münster"], ["Dortmund"]],
        waiting=(0,),
        money=[52],
        offered=HIGH_MARKET,
    )
    emitted_events = play_moves(state, Build("Köln"), Build("Kassel"))
    assert [
        (built_event.route[:2], built_event.link_cost) for built_event in emitted_events[:1]
    ] == [(("Münster", "Dortmund"), 12)]
    assert (emitted_events[1].route, emitted_events[1].link_cost) == (
        ("Münster", "Dortmund", "Kassel"),
        20,
    )


@pytest.mark.parametrize(
    ("city", "obstacle"),
    [
        ("Düsseldorf", Obstacle.LATER_STEP),
        ("Essen", Obstacle.ALREADY_YOURS),
        ("Hamburg", Obstacle.OUT_OF_PLAY),
        ("Dresden", Obstacle.MONEY),
    ],
)
def test_quote_city_reports_obstacle(city, obstacle):
    state = create_ruhr_state(ANNA)
    assert Build(city) not in state.legal_moves()
    assert advice.quote_city(state, ANNA, city).obstacle == obstacle


def test_paths_avoid_regions_out_of_play():
    def quote_stuttgart(fourth_region):
        state = build_state(
            "building", 4, cities=[["Kassel"]], regions=["west", "east", "south", fourth_region]
        )
        city_quote = advice.quote_city(state, 0, "Stuttgart")
        return city_quote.link_cost, city_quote.route[1]

    assert quote_stuttgart("southwest") == (30, "Frankfurt-M")
    assert quote_stuttgart("northwest") == (31, "Fulda")


@pytest.mark.parametrize(
    ("step", "house_count", "price"), [(1, 0, 10), (2, 1, 15), (3, 2, 20), (3, 0, 10)]
)
def test_first_city_costs_only_house_in_any_step(step, house_count, price):
    cities = [[], *[["Kassel"]] * house_count]
    state = build_state("building", cities=cities, step=step, round=9, waiting=(0,))
    (built_event,) = play_moves(state, Build("Kassel"))
    assert (built_event.price, built_event.house, built_event.route) == (
        price,
        house_count,
        ("Kassel",),
    )


def test_city_with_three_houses_is_full():
    state = build_state("building", 4, cities=[["Kassel"]] * 3, step=3)
    assert Build("Kassel") not in state.legal_moves()
    assert advice.quote_city(state, 3, "Kassel").obstacle == Obstacle.CITY_FULL


def test_network_is_limited_to_22_cities():
    state = build_state("building", 4, cities=[21], money=[500], step=3, waiting=(0,))
    available_cities = [move.city for move in state.legal_moves()[1:]]
    plan = advice.plan_cities(state, 0, available_cities[:2])
    assert (len(plan.steps), [refusal.obstacle for refusal in plan.refused]) == (
        1,
        [Obstacle.NO_HOUSES],
    )
    build_first_cities(state)
    play_moves(state, DrawPlant(50))
    assert (state.players[0].city_count, state.legal_moves()) == (22, (FINISH,))


def test_small_plant_is_removed_from_market_but_not_from_owner():
    state = build_state("building", cities=[5], plants=[[3, 4, 5]], waiting=(0,))
    assert get_market_numbers(state)[0] == 6
    assert build_first_cities(state)[-1] == events.PlantRemoved(
        6, "small", (7, 8, 9, 10, 11, 12, 13)
    )
    play_moves(state, DrawPlant(20))
    assert (get_market_numbers(state)[0], get_plant_numbers(state, 0), state.decider) == (
        7,
        (3, 4, 5),
        0,
    )


@pytest.mark.parametrize("phase", ["auction", "bureaucracy"])
def test_small_plant_is_replaced_after_any_draw(phase):
    state = build_state(phase, cities=[12], step=2, offered=HIGH_MARKET, waiting=())
    emitted_events = play_moves(state, DrawPlant(11), DrawPlant(12), DrawPlant(13))
    assert [
        (event.plant, event.why) for event in filter_events(events.PlantRemoved, emitted_events)
    ] == [
        (11, "small"),
        (12, "small"),
    ]
    assert (get_market_numbers(state)[0], len(state.market)) == (13, 8)


def test_plan_cities_finds_cheapest_order():
    requested_cities = ["Trier", "Fulda", "Aachen", "Wiesbaden", "Kassel"]
    state = create_ruhr_state(ANNA, money=[500])
    totals = [
        sum(event.price for event in play_moves(state.copy(), *map(Build, order)))
        for order in permutations(requested_cities)
    ]
    assert advice.plan_cities(state, ANNA, requested_cities).total == min(totals) == 114


def test_quote_city_accounts_for_planned_cities():
    state = create_ruhr_state(BOB, 2)
    planned_quote = advice.quote_city(state, ANNA, "Köln", ["Düsseldorf"])
    assert (planned_quote.price, planned_quote.total, planned_quote.route) == (
        19,
        36,
        ("Düsseldorf", "Köln"),
    )
    assert advice.quote_city(state, ANNA, "Düsseldorf", ["Köln"]).total == 36
    assert advice.quote_city(state, ANNA, "Köln", ["Köln"]).price == 21
    expensive_quote = advice.quote_city(state, ANNA, "Aachen", ["Düsseldorf", "Köln"])
    assert (expensive_quote.total, expensive_quote.obstacle) == (53, Obstacle.MONEY)
