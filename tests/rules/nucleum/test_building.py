"""Tests of the Urbanize and Industrialize actions."""

import pytest

from rules.nucleum.events import Changed
from tests.support.nucleum_positions import (
    PositionBuilder,
    begin_action,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)


def list_legal_sites(builder, action, piece):
    state = begin_action(
        builder.configure_seat(0, thaler=20, workers=5).build_state(), "SA3", action
    )
    play_moves(state, f"pick {piece}")
    return [move.removeprefix("build on ") for move in list_legal_moves(state)]


@pytest.mark.parametrize("kind", ["residence", "factory", "laboratory"])
@pytest.mark.parametrize(
    ("level", "black_price", "red_price"), [(1, 2, 4), (2, 3, 5), (3, 4, 6), (4, 5, 7)]
)
def test_a20_any_row_costs_its_price_and_red_site_costs_two_more(
    kind, level, black_price, red_price
):
    fitting_site = {"residence": 1, "factory": 2, "laboratory": 6}[kind]
    for site, price in ((fitting_site, black_price), (3, red_price)):
        state = begin_action(
            PositionBuilder().configure_seat(0, thaler=7).build_state(), "SA3", "urbanize"
        )
        moves = [f"pick {kind} {level}", f"build on Leipzig {site}"]
        assert play_and_diff_resources(state, *moves) == {"thaler": -price}


def test_a20_only_unbuilt_affordable_buildings_are_offered():
    builder = PositionBuilder().configure_seat(0, thaler=3).add_piece(0, "factory 1", "Leipzig 2")
    assert list_legal_moves(begin_action(builder.build_state(), "SA3", "urbanize")) == [
        f"pick {piece}"
        for piece in ("residence 1", "residence 2", "factory 2", "laboratory 1", "laboratory 2")
    ]


def test_a20_industrialize_discount_reduces_workers_not_thaler():
    state = begin_action(
        PositionBuilder().configure_seat(0, hand=["T08"], workers=0).build_state(),
        "T08",
        "industrialize",
    )
    assert list_legal_moves(state) == ["pick mine 1", "pick turbine 1"]
    assert play_and_diff_resources(state, "pick turbine 1", "build on Zittau turbine 2") == {
        "thaler": -2
    }


def test_a7_discount_applies_to_total_and_is_clamped_at_zero():
    for tech, site, cost in (([], 3, {"thaler": -2}), (["A7"], 3, {}), (["A7"], 2, {})):
        state = begin_action(
            PositionBuilder().configure_seat(0, hand=["T22"], tech=tech).build_state(),
            "T22",
            "urbanize",
        )
        assert play_and_diff_resources(state, "pick factory 1", f"build on Leipzig {site}") == cost


def test_a7_modifier_applies_only_to_its_tile_end():
    state = PositionBuilder().configure_seat(0, hand=["T12"]).build_state()
    play_moves(state, "play T12", "urbanize (T12b)")
    assert play_and_diff_resources(state, "pick factory 1", "build on Leipzig 2") == {"thaler": -2}
    moves = ["urbanize (T12a)", "pick residence 1", "build on Leipzig 1"]
    assert play_and_diff_resources(state, *moves) == {"thaler": -1}


def test_a21_two_icon_site_is_legal_once_one_icon_site_is_occupied():
    builder = PositionBuilder().add_railway(0, "Bautzen-Zittau 1")
    assert list_legal_sites(builder, "urbanize", "factory 1") == ["Bautzen 1"]
    assert list_legal_sites(builder, "urbanize", "laboratory 1") == ["Bautzen 2"]
    assert list_legal_sites(
        builder.add_piece(1, "factory 1", "Bautzen 1"), "urbanize", "factory 1"
    ) == ["Bautzen 2"]


def test_a21_one_icon_site_blocks_only_sites_in_same_city():
    builder = PositionBuilder().add_lines(0, "Bautzen-Görlitz").add_railway(0, "Riesa-Freiberg 2")
    assert {"Görlitz 1", "Bautzen 2", "Freiberg 1"} < set(
        list_legal_sites(builder, "urbanize", "laboratory 1")
    )


@pytest.mark.parametrize(
    ("rubble", "expected_sites"), [([], [1, 3, 5]), ([1], [3, 5]), ([3], [1, 5]), ([1, 3], [2, 5])]
)
def test_a21_level_4_building_fits_own_kind_and_government_sites(rubble, expected_sites):
    builder = (
        PositionBuilder()
        .add_railway(0, "Riesa-Dresden 2")
        .add_rubble(*[f"Dresden {number}" for number in rubble])
    )
    assert list_legal_sites(builder, "urbanize", "residence 4") == [
        f"Dresden {number}" for number in expected_sites
    ]


def test_e2_urban_sites_match_rulebook_example():
    builder = PositionBuilder().add_railway(0, "Chemnitz-Zwickau 1").add_rubble("Chemnitz 3")
    assert list_legal_sites(builder, "urbanize", "residence 1") == ["Zwickau 1", "Zwickau 4"]
    for site, price in (("Zwickau 1", 2), ("Zwickau 4", 4)):
        state = begin_action(builder.build_state(), "SA3", "urbanize")
        assert play_and_diff_resources(state, "pick residence 1", f"build on {site}") == {
            "thaler": -price
        }


@pytest.mark.parametrize(("row", "workers"), [(1, 1), (2, 2), (3, 2), (4, 3)])
@pytest.mark.parametrize(
    ("kind", "site"), [("mine", "Brüx mine 1"), ("turbine", "Zittau turbine 1")]
)
def test_d6_industry_worker_cost_depends_on_row(kind, site, row, workers):
    state = begin_action(
        PositionBuilder().configure_seat(0, workers=3).build_state(), "SA3", "industrialize"
    )
    assert play_and_diff_resources(state, f"pick {kind} {row}", f"build on {site}") == {
        "workers": -workers
    }


@pytest.mark.parametrize(("row", "capacity"), [(1, 3), (2, 2), (3, 3), (4, 2)])
def test_mine_capacity_depends_on_row(row, capacity):
    state = PositionBuilder().configure_seat(0, workers=3, hand=["T06"]).build_state()
    play_moves(
        begin_action(state, "T06", "industrialize"), f"pick mine {row}", "build on Karlsbad mine 2"
    )
    store_moves = [f"store uranium on mine {row}"] * capacity
    assert play_and_diff_resources(state, *store_moves) == {
        "uranium": capacity,
        "workers": 4 - capacity,
    }


@pytest.mark.parametrize(
    ("piece", "site", "thaler", "cubes"),
    [
        ("mine 1", "Brüx mine 1", 0, 1),
        ("mine 1", "Brüx mine 2", 0, 1),
        ("mine 1", "Brüx mine 3", 2, 2),
        ("mine 1", "Brüx mine 4", 2, 1),
        ("turbine 1", "Glashütte turbine 3", 2, 0),
    ],
)
def test_e3_industrialize_matches_rulebook_example(piece, site, thaler, cubes):
    builder = (
        PositionBuilder()
        .add_lines(0, "Brüx-Glashütte")
        .add_piece(1, "turbine 1", "Glashütte turbine 1")
    )
    builder.add_piece(1, "turbine 2", "Glashütte turbine 2")
    state = begin_action(builder.build_state(), "SA3", "industrialize")
    play_moves(state, f"pick {piece}", f"build on {site}", *["store uranium on mine 1"] * cubes)
    assert "end turn" in list_legal_moves(state)
    assert (state.players[0].thaler, state.players[0].cubes[0]) == (4 - thaler, cubes)


def test_d5_tile_uranium_is_granted_after_building():
    state = begin_action(
        PositionBuilder().configure_seat(0, hand=["T06"]).build_state(), "T06", "industrialize"
    )
    assert list_legal_moves(state) == list_legal_moves(state, "pick")
    moves = ["pick mine 1", "build on Brüx mine 1", *["store uranium on mine 1"] * 2]
    assert play_and_diff_resources(state, *moves) == {"workers": -1, "uranium": 2}


def test_d5_tile_uranium_is_also_granted_for_turbine():
    state = begin_action(
        PositionBuilder().configure_seat(0, hand=["T06"]).build_state(), "T06", "industrialize"
    )
    assert play_and_diff_resources(state, "pick turbine 2", "build on Zittau turbine 1") == {
        "workers": -1
    }


@pytest.mark.parametrize(("row", "vp"), [(1, 1), (2, 2), (3, 5), (4, 3)])
def test_a22_mine_and_turbine_pair_grants_row_reward(row, vp):
    builder = PositionBuilder().configure_seat(0, workers=3).add_lines(0, "Brüx-Glashütte")
    state = begin_action(
        builder.add_piece(0, f"mine {row}", "Brüx mine 1").build_state(), "SA3", "industrialize"
    )
    play_moves(state, f"pick turbine {row}", "build on Glashütte turbine 1")
    if row == 4:
        play_moves(state, "take VP instead")
    assert state.players[0].vp == vp


def test_a22_rewards_resolve_as_mine_technology_pair_then_tile():
    builder = (
        PositionBuilder()
        .configure_seat(0, hand=["T06"], tech=["A1"])
        .add_lines(0, "Brüx-Glashütte")
    )
    builder.add_piece(0, "turbine 3", "Glashütte turbine 1").add_piece(0, "mine 1", "Brüx mine 1")
    state = begin_action(builder.build_state(), "T06", "industrialize")
    play_moves(state, "pick mine 3", "build on Brüx mine 3")
    assert play_and_diff_resources(state, *["store uranium on mine 1"] * 3) == {"uranium": 3}
    assert Changed(0, "vp", 5) in play_moves(state, "store uranium on mine 3")
    assert play_and_diff_resources(state, "store uranium on mine 3") == {"uranium": 1}
    assert "end turn" in list_legal_moves(state)


@pytest.mark.parametrize(
    ("action", "builder"),
    [
        ("urbanize", PositionBuilder().configure_seat(0, thaler=1)),
        ("urbanize", PositionBuilder().add_piece(0, "mine 1", "Brüx mine 1")),
        (
            "urbanize",
            PositionBuilder().configure_seat(0, thaler=3).add_piece(0, "factory 1", "Plauen 1"),
        ),
        ("industrialize", PositionBuilder().configure_seat(0, workers=0)),
        ("industrialize", PositionBuilder().add_piece(0, "factory 1", "Riesa 2")),
        (
            "industrialize",
            PositionBuilder().configure_seat(0, thaler=1).add_piece(0, "factory 1", "Chemnitz 1"),
        ),
    ],
)
def test_pitfall_3_action_that_cannot_complete_is_not_offered(action, builder):
    state = builder.build_state()
    play_moves(state, "play SA3")
    assert list_legal_moves(state, action) == []
    assert "end turn" in list_legal_moves(state)


def test_pitfall_3_workers_required_by_action_cannot_be_converted():
    state = begin_action(PositionBuilder().build_state(), "SA3", "industrialize")
    assert list_legal_moves(state, "convert") == ["convert a worker"]
    expensive_state = state.copy()
    play_moves(expensive_state, "pick mine 2")
    play_moves(state, "convert a worker")
    assert list_legal_moves(expensive_state, "convert") == list_legal_moves(state, "convert") == []
