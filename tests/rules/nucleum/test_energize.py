"""Tests of the Energize action and the effect of each turbine."""

import pytest

from rules.nucleum.events import Changed, Energized
from tests.support.nucleum_positions import (
    PositionBuilder,
    begin_action,
    list_energize_moves,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)

ADD_URANIUM = "add uranium from mine 1"


def create_riesa_builder(piece, experiments="ABCD"):
    """Return a builder with `piece` at Riesa's coal plant.

    Seat 0 has 40 Thaler and T07, a plain Energize tile.
    """
    builder = PositionBuilder(3, experiments).configure_seat(0, thaler=40, hand=["T07"])
    return builder.add_piece(None if piece.startswith("N") else 0, piece, "Riesa 3")


def energize_with_coal(builder, coal_count, tile="T07"):
    """Energize Riesa 3 with `coal_count` coal, and return the state and the resource deltas."""
    state = begin_action(builder.build_state(), tile, "energize")
    return state, play_and_diff_resources(
        state, *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * coal_count)
    )


def create_zittau_builder(piece, experiments="ABCD"):
    """Return a builder with a Nucleum in Zittau.

    Rivals' lines connect it to coal, to `piece` and to seat 0's mine with three cubes.
    """
    builder = PositionBuilder(3, experiments).configure_seat(0, hand=["T07"]).add_nucleums("Zittau")
    builder.add_lines(1, "Zittau-Aussig").add_lines(2, "Görlitz-Zittau")
    return builder.add_piece(0, "mine 1", "Aussig mine 1", cubes=3).add_piece(0, piece, "Görlitz 2")


def create_fuel_selection_state(builder, tile="T07"):
    state = begin_action(builder.build_state(), tile, "energize")
    play_moves(state, "aim at Görlitz 2", "use the plant in Zittau")
    return state


def find_minimum_coal(builder, tile="T07"):
    state, coal_count = begin_action(builder.build_state(), tile, "energize"), 0
    play_moves(state, "aim at Riesa 3", "use the plant in Riesa")
    while "switch on" not in list_legal_moves(state):
        play_moves(state, "add coal from Silesia")
        coal_count += 1
    return coal_count


@pytest.mark.parametrize(
    ("piece", "power", "choices", "reward"),
    [
        ("residence 1", 2, [], {"worker_income": 1}),
        ("residence 2", 4, [], {"worker_income": 2}),
        ("residence 3", 6, [], {"worker_income": 3}),
        ("residence 4", 8, [], {"worker_income": 4}),
        ("factory 1", 3, [], {"thaler_income": 1}),
        ("factory 2", 5, [], {"thaler_income": 2}),
        ("factory 3", 7, [], {"thaler_income": 3}),
        ("factory 4", 10, [], {"thaler_income": 4}),
        ("laboratory 1", 3, ["take VP instead"], {"vp": 1}),
        ("laboratory 2", 6, ["take VP instead"], {"vp": 2}),
        ("laboratory 3", 9, ["take VP instead"], {"vp": 3}),
        ("laboratory 4", 12, ["advance vp income"] * 3, {"vp_income": 3}),
        ("N01", 2, [], {"workers": 1, "worker_income": 1}),
    ],
)
def test_building_power_requirement_and_reward_match_rules(piece, power, choices, reward):
    assert find_minimum_coal(create_riesa_builder(piece)) == power
    state = begin_action(create_riesa_builder(piece).build_state(), "T07", "energize")
    gains = play_and_diff_resources(
        state, *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * power), *choices
    )
    del gains["thaler"]
    assert gains == {"achievements": power, **reward}
    assert "end turn" in list_legal_moves(state)


def test_a29_targets_are_own_or_neutral_unenergized_and_connected():
    builder = (
        create_riesa_builder("N01")
        .add_lines(1, "Riesa-Dresden")
        .add_piece(0, "residence 1", "Dresden 1")
    )
    builder.add_piece(0, "factory 1", "Dresden 4", energized=True).add_piece(
        1, "residence 1", "Riesa 1"
    )
    builder.add_piece(0, "residence 2", "Leipzig 1").add_railway(0, "Leipzig-Riesa 1")
    state = begin_action(builder.build_state(), "T07", "energize")
    assert list_legal_moves(state) == ["aim at Dresden 1", "aim at Riesa 3"]


def test_a29_fuel_is_optional_and_surplus_power_is_lost():
    builder = create_riesa_builder("residence 1").configure_seat(0, hand=["T42"])
    assert energize_with_coal(builder, 0, "T42")[1] == {"achievements": 2, "worker_income": 1}
    assert energize_with_coal(builder, 3, "T42")[1] == {
        "thaler": -3,
        "achievements": 2,
        "worker_income": 1,
    }


def test_a29_only_connected_mines_supply_uranium():
    builder = create_zittau_builder("residence 1").add_piece(0, "mine 2", "Brüx mine 1", cubes=2)
    assert list_legal_moves(create_fuel_selection_state(builder)) == [
        "add coal from Silesia",
        ADD_URANIUM,
    ]


@pytest.mark.parametrize(
    ("sold", "coal", "price"), [(0, 5, 5), (0, 6, 7), (4, 2, 3), (9, 2, 5), (10, 2, 6), (0, 12, 21)]
)
def test_a30_coal_costs_1_then_2_then_3(sold, coal, price):
    state, deltas = energize_with_coal(
        create_riesa_builder("residence 1").set_coal_sold(Silesia=sold), coal
    )
    assert deltas["thaler"] == -price
    assert state.to_data()["coal_sold"] == {"Ruhr": 0, "Silesia": min(sold + coal, 10)}


@pytest.mark.parametrize(("player_count", "wagons"), [(3, 11), (4, 13)])
def test_a30_each_coal_area_has_separate_wagons(player_count, wagons):
    builder = (
        PositionBuilder(player_count).configure_seat(0, thaler=40).add_lines(1, "Leipzig-Riesa")
    )
    state = begin_action(
        builder.add_piece(0, "residence 1", "Riesa 1").build_state(), "SA4", "energize"
    )
    fuel = ["Ruhr"] * 8 + ["Silesia"] * 8
    assert play_and_diff_resources(state, *list_energize_moves("Riesa 1", "Riesa", *fuel))[
        "thaler"
    ] == -(32 - wagons)


def test_a30_recharge_does_not_reset_coal_prices():
    state = PositionBuilder().set_coal_sold(Ruhr=3).build_state()
    play_moves(state, "recharge", "place a marker on 0", "end turn")
    assert state.to_data()["coal_sold"]["Ruhr"] == 3


def test_e6_uranium_limit_matches_rulebook_example():
    state = create_fuel_selection_state(create_zittau_builder("residence 1"))
    play_moves(state, ADD_URANIUM)
    assert list_legal_moves(state, "add uranium") == []
    assert play_and_diff_resources(state, "switch on") == {
        "uranium": -1,
        "achievements": 2,
        "worker_income": 1,
    }
    assert [player.thaler for player in state.players] == [4, 4, 4]


def test_d7_each_turbine_in_plant_raises_uranium_limit():
    builder = create_zittau_builder("residence 3").add_piece(0, "turbine 1", "Zittau turbine 1")
    builder.add_piece(1, "turbine 1", "Zittau turbine 2").add_piece(
        0, "mine 2", "Aussig mine 2", cubes=2
    )
    state = create_fuel_selection_state(
        builder.add_rubble("Zittau turbine 4").add_piece(2, "turbine 1", "Plauen turbine 1")
    )
    play_moves(state, ADD_URANIUM, ADD_URANIUM, f"{ADD_URANIUM} through a turbine of seat 1")
    assert list_legal_moves(state) == ["add coal from Silesia", "switch on"]


def test_a31_uranium_requires_nucleum_and_own_mine():
    builder = (
        PositionBuilder()
        .configure_seat(0, hand=["T07"])
        .add_lines(1, "Zittau-Aussig", "Görlitz-Zittau")
    )
    builder.add_piece(0, "residence 1", "Görlitz 2").add_piece(
        1, "mine 1", "Aussig mine 2", cubes=3
    )
    assert (
        list_legal_moves(create_fuel_selection_state(builder.add_nucleums("Zittau")), "add uranium")
        == []
    )
    builder = (
        PositionBuilder()
        .configure_seat(0, hand=["T07"])
        .add_lines(1, "Zittau-Aussig", "Görlitz-Zittau")
    )
    builder.add_piece(0, "residence 1", "Görlitz 2").add_piece(
        0, "mine 1", "Aussig mine 2", cubes=3
    )
    assert (
        list_legal_moves(create_fuel_selection_state(builder.add_nucleums("Plauen")), "add uranium")
        == []
    )


def test_a31_player_selects_rival_turbine_and_only_its_owner_is_paid():
    builder = create_zittau_builder("residence 2").add_piece(1, "turbine 1", "Zittau turbine 1")
    state = create_fuel_selection_state(builder.add_piece(2, "turbine 1", "Zittau turbine 2"))
    play_moves(state, ADD_URANIUM)
    rental_moves = [f"{ADD_URANIUM} through a turbine of seat {seat}" for seat in (1, 2)]
    assert list_legal_moves(state, "add uranium") == rental_moves
    play_moves(state, rental_moves[1])
    assert list_legal_moves(state, "add uranium") == rental_moves[:1]
    play_moves(state, "switch on")
    assert [player.thaler for player in state.players] == [3, 4, 5]


@pytest.mark.parametrize(
    ("tile", "coal", "expected_cost"),
    [
        ("T07", 0, 1),
        ("T07", 1, 1),
        ("T07", 2, 2),
        ("Directive", 0, 0),
        ("Directive", 1, 0),
        ("Directive", 3, 2),
    ],
)
def test_a32_turbines_discount_coal_only_and_directive_discounts_remainder(
    tile, coal, expected_cost
):
    builder = create_zittau_builder("residence 2").add_piece(1, "turbine 1", "Zittau turbine 1")
    state = create_fuel_selection_state(builder.add_piece(0, "turbine 1", "Plauen turbine 1"), tile)
    play_moves(state, ADD_URANIUM, f"{ADD_URANIUM} through a turbine of seat 1")
    play_moves(state, *["add coal from Silesia"] * coal, "switch on")
    assert [player.thaler for player in state.players] == [4 - expected_cost, 5, 4]


def add_turbines(builder, *rows):
    for number, row in enumerate(rows, 1):
        builder.add_piece(0, f"turbine {row}", f"Glashütte turbine {number}")
    return builder


@pytest.mark.parametrize(("rows", "expected_cost"), [([], 5), ([1], 4), ([2], 3), ([1, 2], 2)])
def test_a33_discount_turbines_reduce_coal_cost_at_any_plant(rows, expected_cost):
    assert (
        energize_with_coal(add_turbines(create_riesa_builder("factory 2"), *rows), 5)[1]["thaler"]
        == -expected_cost
    )


@pytest.mark.parametrize(("rows", "coal"), [([3], 3), ([4], 4), ([3, 4], 2)])
def test_a33_turbines_3_and_4_add_power_at_any_plant(rows, coal):
    assert find_minimum_coal(add_turbines(create_riesa_builder("factory 2"), *rows)) == coal


def test_a33_rival_turbine_has_no_effect():
    assert (
        find_minimum_coal(
            create_riesa_builder("factory 2").add_piece(1, "turbine 3", "Zittau turbine 1")
        )
        == 5
    )


@pytest.mark.parametrize(
    ("experiments", "extra_gains"),
    [("BAC", {"achievements": 7}), ("DAC", {"workers": 1}), ("CAB", {})],
)
def test_turbine_2_of_experiments_b_and_d_pays_after_energizing(experiments, extra_gains):
    gains = energize_with_coal(add_turbines(create_riesa_builder("factory 2", experiments), 2), 5)[
        1
    ]
    assert gains == {"thaler": -5, "achievements": 5, "thaler_income": 2, **extra_gains}


@pytest.mark.parametrize(("rows", "power"), [([], 2), ([2], 3)])
def test_turbine_2_of_experiment_c_yields_three_power_per_cube(rows, power):
    state = create_fuel_selection_state(
        add_turbines(create_zittau_builder("residence 1", "CAB"), *rows)
    )
    assert play_moves(state, ADD_URANIUM, "switch on")[0].power == power


def test_a34_payment_precedes_gains_in_fixed_order():
    builder = add_turbines(create_riesa_builder("factory 1", "BAC"), 2)
    state = begin_action(builder.build_state(), "T07", "energize")
    events = play_moves(state, *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * 3))
    assert isinstance(events[0], Energized)
    assert events[1:] == [
        Changed(0, "thaler", -3),
        Changed(0, "achievements", 3),
        Changed(0, "thaler_income", 1),
        Changed(0, "achievements", 2),
    ]


def test_a34_technologies_precede_reward_and_chain_cannot_reuse_building():
    builder = (
        create_riesa_builder("laboratory 2")
        .configure_seat(0, tech=["A2", "A4"])
        .add_piece(0, "residence 1", "Riesa 1")
    )
    state, gains = energize_with_coal(builder, 6)
    assert gains == {"thaler": -6, "achievements": 6}
    play_moves(state, "take a worker", "unlock A6", "energize (A6a)")
    assert list_legal_moves(state) == ["aim at Riesa 1"]


def test_e7_energize_matches_rulebook_example():
    builder = (
        PositionBuilder().add_piece(0, "laboratory 3", "Marienberg 1").add_nucleums("Glashütte")
    )
    add_turbines(builder, 3, 4).add_piece(0, "mine 1", "Brüx mine 1", cubes=2).set_coal_sold(
        Silesia=3
    )
    builder.add_lines(
        1, "Brüx-Glashütte", "Marienberg-Brüx", "Freiberg-Marienberg", "Riesa-Freiberg"
    )
    state = begin_action(builder.build_state(), "SA4", "energize")
    *fuel, last_coal, switch_on = list_energize_moves(
        "Marienberg 1", "Glashütte", 1, 1, "Silesia", "Silesia"
    )
    play_moves(state, *fuel)
    assert switch_on not in list_legal_moves(state)
    assert play_and_diff_resources(state, last_coal, switch_on) == {
        "thaler": -2,
        "uranium": -2,
        "achievements": 9,
    }
    assert state.to_data()["coal_sold"]["Silesia"] == 5
    assert "unlock A8" in list_legal_moves(state)


@pytest.mark.parametrize(
    "builder",
    [
        PositionBuilder(),
        PositionBuilder().add_piece(0, "factory 2", "Riesa 2"),
        PositionBuilder().add_piece(0, "residence 1", "Grimma 1"),
        PositionBuilder().add_piece(0, "residence 1", "Riesa 1", energized=True),
    ],
)
def test_pitfall_3_energize_is_not_offered_without_affordable_target(builder):
    state = builder.build_state()
    play_moves(state, "play SA4")
    assert list_legal_moves(state) == ["paid income (SA4b)", "end turn"]


def test_pitfall_3_fuel_and_conversions_never_make_energize_impossible():
    builder = create_zittau_builder("factory 1").configure_seat(0, thaler=1, workers=0)
    state = create_fuel_selection_state(builder)
    play_moves(state, "add coal from Silesia")
    assert list_legal_moves(state) == [ADD_URANIUM]
    play_moves(state, "convert uranium from mine 1", "convert uranium from mine 1")
    assert list_legal_moves(state, "convert uranium") == []
    play_moves(state, ADD_URANIUM)
    assert list_legal_moves(state, "convert uranium") == []
    assert list_legal_moves(state) == ["switch on"]
