"""Tests of unlocking technologies, and of the effects of all 32 technologies."""

import pytest

from rules.nucleum import scoring
from tests.support.nucleum_counts import create_builder_with_count
from tests.support.nucleum_positions import (
    PositionBuilder,
    apply_pending_draws,
    begin_action,
    list_energize_moves,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)

MOVES_AFTER_REWARD = ["vp income (T46a)", "thaler income (T46b)", "end turn"]
"""The legal moves in a state from `create_unlock_choice_state` once the reward is resolved."""


def order_experiments(tech):
    """Return the four Experiment letters, starting with that of `tech`."""
    return tech[0] + "ABCD".replace(tech[0], "")


def create_builder_for_technology(tech):
    return PositionBuilder(3, order_experiments(tech))


def create_builder_with_technology(tech, **fields):
    return create_builder_for_technology(tech).configure_seat(0, tech=[tech], **fields)


def create_unlock_choice_state(builder):
    """Return a state in which seat 0 is choosing a technology of level 3 or lower."""
    state = (
        builder.configure_seat(0, achievements=17, hand=["T46"])
        .set_side_board(purple=["C37"])
        .build_state()
    )
    play_moves(state, "play T46", "fulfil C37")
    return state


def unlock_technology(builder, tech):
    state = create_unlock_choice_state(builder)
    play_moves(state, f"unlock {tech}")
    return state


@pytest.mark.parametrize("experiment", "ABCD")
@pytest.mark.parametrize(("level", "power", "highest_number"), [(1, 3, 3), (2, 6, 6), (3, 9, 8)])
def test_a35_reward_offers_locked_technologies_up_to_level_or_vp(
    experiment, level, power, highest_number
):
    builder = create_builder_with_technology(f"{experiment}2", thaler=20, hand=["T07"])
    state = begin_action(
        builder.add_piece(0, f"laboratory {level}", "Riesa 3").build_state(), "T07", "energize"
    )
    play_moves(state, *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * power))
    unlock_moves = [
        f"unlock {experiment}{number}" for number in range(1, highest_number + 1) if number != 2
    ]
    assert list_legal_moves(state) == [*unlock_moves, "take VP instead"]
    assert play_and_diff_resources(state, "take VP instead") == {"vp": level}


def test_a35_vp_are_automatic_when_no_technology_can_be_unlocked():
    state = (
        create_builder_with_count("residences", 2)
        .configure_seat(0, tech=["A1", "A2", "A3"], contracts=["C11"])
        .build_state()
    )
    assert play_and_diff_resources(state, "play SA1", "fulfil C11") == {"vp": 1}


def test_a36_declined_immediate_action_is_lost():
    state = unlock_technology(PositionBuilder(), "A3")
    assert list_legal_moves(state) == ["urbanize (A3a)", "skip"]
    play_moves(state, "skip")
    assert (list_legal_moves(state), state.players[0].technologies) == (MOVES_AFTER_REWARD, ("A3",))


def test_a36_impossible_immediate_action_is_lost():
    state = unlock_technology(PositionBuilder(), "A6")
    assert (list_legal_moves(state), state.players[0].technologies) == (MOVES_AFTER_REWARD, ("A6",))


def test_a36_chained_action_resolves_first_with_turbines_but_no_tile_modifier():
    builder = create_builder_for_technology("A6").configure_seat(
        0, thaler=20, hand=["T42"], tech=["A2"], contracts=[]
    )
    builder.add_piece(0, "laboratory 2", "Riesa 3").add_piece(0, "factory 3", "Riesa 2")
    state = begin_action(
        builder.add_piece(0, "turbine 4", "Zittau turbine 1").build_state(), "T42", "energize"
    )
    play_moves(
        state,
        *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * 3),
        "unlock A6",
        "energize (A6a)",
    )
    play_moves(state, "aim at Riesa 2", "use the plant in Riesa", "add coal from Silesia")
    assert list_legal_moves(state) == ["add coal from Silesia"]
    gains = play_and_diff_resources(state, "add coal from Silesia", "switch on")
    assert gains == {"thaler": -1, "achievements": 7, "thaler_income": 3}
    assert list_legal_moves(state) == ["worker income (T42b)", "end turn"]


def test_a37_technology_does_not_apply_to_action_that_unlocked_it():
    builder = (
        PositionBuilder()
        .configure_seat(0, thaler=9, hand=["T11"])
        .add_piece(0, "laboratory 1", "Riesa 3")
    )
    state = begin_action(
        builder.add_piece(0, "residence 1", "Riesa 1").build_state(), "T11", "energize"
    )
    play_moves(state, *list_energize_moves("Riesa 3", "Riesa", "Silesia", "Silesia"))
    assert play_and_diff_resources(state, "unlock A2") == {}
    play_moves(state, "energize (T11b)")
    assert (
        play_and_diff_resources(
            state, *list_energize_moves("Riesa 1", "Riesa", "Silesia", "Silesia")
        )["thaler"]
        == -1
    )


def test_a37_turbine_does_not_apply_to_energize_that_built_it():
    builder = (
        create_builder_for_technology("B3")
        .configure_seat(0, hand=["T07"])
        .add_piece(0, "laboratory 1", "Riesa 3")
    )
    state = begin_action(builder.build_state(), "T07", "energize")
    play_moves(
        state,
        *list_energize_moves("Riesa 3", "Riesa", *["Silesia"] * 3),
        "unlock B3",
        "industrialize (B3a)",
    )
    assert play_and_diff_resources(state, "pick turbine 2", "build on Zittau turbine 1") == {
        "workers": -2
    }


def test_a37_technologies_apply_during_rival_turn():
    state = (
        create_builder_with_technology("A7")
        .add_railway(0, "Aussig-Praha 1", "SA3", turned=True)
        .build_state(turn=1)
    )
    play_moves(
        state, "make SB4 a railway", "lay it on Aussig-Praha 2", "end turn", "urbanize (SA3a)"
    )
    assert play_and_diff_resources(state, "pick factory 2", "build on Leipzig 2")["thaler"] == -1


def test_a38_tech_a1_gives_cube_for_mine_or_turbine():
    state = begin_action(create_builder_with_technology("A1").build_state(), "SA3", "industrialize")
    turbine_state = state.copy()
    moves = ["pick mine 1", "build on Brüx mine 1", *["store uranium on mine 1"] * 2]
    assert play_and_diff_resources(state, *moves) == {"workers": -1, "uranium": 2}
    assert play_and_diff_resources(
        turbine_state, "pick turbine 2", "build on Zittau turbine 1"
    ) == {"workers": -1}


def create_fuelled_state(builder, owner=0, piece="residence 1"):
    """Return a state in which seat 0 has added two coal to energize `piece` in Riesa."""
    state = builder.configure_seat(0, hand=["T07"]).add_piece(owner, piece, "Riesa 3").build_state()
    play_moves(
        begin_action(state, "T07", "energize"),
        *list_energize_moves("Riesa 3", "Riesa", "Silesia", "Silesia")[:-1],
    )
    return state


@pytest.mark.parametrize("tech", ["A2", "C1"])
@pytest.mark.parametrize(("owner", "piece"), [(0, "residence 1"), (None, "N01")])
def test_a38_tech_a2_c1_give_thaler_for_any_building(tech, owner, piece):
    assert (
        play_and_diff_resources(
            create_fuelled_state(create_builder_with_technology(tech), owner, piece), "switch on"
        )["thaler"]
        == -1
    )


@pytest.mark.parametrize("tech", ["A3", "C3"])
def test_a38_tech_a3_c3_urbanize_in_network_with_discount_of_two(tech):
    state = unlock_technology(
        create_builder_for_technology(tech).add_railway(0, "Bautzen-Zittau 1"), tech
    )
    play_moves(state, f"urbanize ({tech}a)", "pick factory 4")
    assert list_legal_moves(state) == ["build on Bautzen 1"]
    assert play_and_diff_resources(state, "build on Bautzen 1") == {"thaler": -3}
    assert list_legal_moves(state) == MOVES_AFTER_REWARD


def test_a38_tech_a3_with_a7_urbanizes_anywhere_with_discount_of_four():
    state = unlock_technology(
        create_builder_with_technology("A7").add_railway(0, "Bautzen-Zittau 1"), "A3"
    )
    assert play_and_diff_resources(
        state, "urbanize (A3a)", "pick factory 4", "build on Praha 3"
    ) == {"thaler": -3}


def test_a38_tech_a7_urbanizes_any_legal_site_with_discount_of_two():
    state = begin_action(
        create_builder_with_technology("A7").add_piece(0, "mine 1", "Brüx mine 1").build_state(),
        "SA3",
        "urbanize",
    )
    play_moves(state, "pick factory 3")
    assert list_legal_moves(state, "build on Leipzig") == [
        f"build on Leipzig {number}" for number in (2, 3, 4)
    ]
    assert play_and_diff_resources(state, "build on Leipzig 2") == {"thaler": -2}
    play_moves(state, "industrialize (SA3b)", "pick mine 2")
    assert list_legal_moves(state) == list_legal_moves(state, "build on Brüx")


@pytest.mark.parametrize("tech", ["A4", "C4"])
def test_a38_tech_a4_c4_give_worker_or_free_tile(tech):
    state = create_fuelled_state(create_builder_with_technology(tech))
    play_moves(state, "switch on")
    assert list_legal_moves(state) == [
        *[f"take tile T0{number}" for number in range(1, 6)],
        "take a worker",
    ]
    assert play_and_diff_resources(state.copy(), "take a worker") == {
        "workers": 1,
        "worker_income": 1,
    }
    assert play_and_diff_resources(state, "take tile T01", "draw T10") == {"worker_income": 1}
    assert "T01" in state.players[0].hand


def test_a38_tech_a4_gives_worker_when_market_is_empty():
    builder = (
        create_builder_with_technology("A4")
        .set_side_board(market=[None] * 5)
        .set_deck_sizes(tiles=0)
        .add_end_conditions("tiles")
    )
    assert play_and_diff_resources(create_fuelled_state(builder), "switch on")["workers"] == 1


@pytest.mark.parametrize(
    ("workers", "gain"), [(2, {"workers": 3, "thaler": 3}), (17, {"workers": 1, "thaler": 5})]
)
def test_a38_tech_a5_gives_three_workers_and_three_thaler(workers, gain):
    assert (
        play_and_diff_resources(
            create_unlock_choice_state(PositionBuilder().configure_seat(0, workers=workers)),
            "unlock A5",
        )
        == gain
    )


@pytest.mark.parametrize("tech", ["A6", "C6"])
def test_a38_tech_a6_c6_energize_with_four_more_power(tech):
    state = unlock_technology(
        create_builder_for_technology(tech).add_piece(0, "factory 2", "Riesa 2"), tech
    )
    play_moves(state, f"energize ({tech}a)", "aim at Riesa 2", "use the plant in Riesa")
    assert list_legal_moves(state) == ["add coal from Silesia"]
    gains = play_and_diff_resources(state, "add coal from Silesia", "switch on")
    assert gains == {"thaler": -1, "achievements": 5, "thaler_income": 2}


RAILWAY_GAINS = [("B1", "achievements", 1), ("D1", "achievements", 1), ("B5", "thaler", 2),
                 ("D4", "thaler", 2)]  # fmt: skip


@pytest.mark.parametrize(("tech", "resource", "amount"), RAILWAY_GAINS)
def test_a38_tech_b1_d1_b5_d4_reward_only_own_railways(tech, resource, amount):
    state = create_builder_with_technology(tech, hand=["T46"], thaler=0).build_state()
    play_moves(state, "make T46 a railway")
    assert list_legal_moves(state, "lay it on Leipzig-Grimma") == []
    assert play_and_diff_resources(state, "lay it on Riesa-Dresden 1") == {
        "workers": -1,
        resource: amount,
    }
    assert (
        play_and_diff_resources(
            state, "end turn", "make SA3 a railway", "lay it on Leipzig-Riesa 1"
        )
        == {}
    )


@pytest.mark.parametrize("tech", ["B2", "C2"])
def test_a38_tech_b2_c2_raise_uranium_limit_without_counting_as_turbine(tech):
    builder = create_builder_with_technology(tech, hand=["T07"], contracts=["C09"]).add_lines(
        1, "Zittau-Aussig", "Görlitz-Zittau"
    )
    builder.add_piece(0, "mine 1", "Aussig mine 1", cubes=3).add_piece(
        0, "residence 2", "Görlitz 2"
    )
    builder.add_piece(0, "turbine 1", "Plauen turbine 1")
    target_moves = ["aim at Görlitz 2", "use the plant in Zittau"]
    state = begin_action(builder.build_state(), "T07", "energize")
    play_moves(state, *target_moves)
    assert list_legal_moves(state, "add uranium") == []
    state = begin_action(builder.add_nucleums("Zittau").build_state(), "T07", "energize")
    play_moves(state, *target_moves, *["add uranium from mine 1"] * 2)
    assert list_legal_moves(state, "add uranium") == []
    assert play_and_diff_resources(state, "switch on") == {
        "uranium": -2,
        "achievements": 4,
        "worker_income": 2,
    }
    assert list_legal_moves(state, "fulfil") == []


@pytest.mark.parametrize("tech", ["B3", "D3"])
def test_a38_tech_b3_d3_industrialize_anywhere_at_full_cost(tech):
    state = unlock_technology(
        create_builder_for_technology(tech).add_piece(0, "factory 1", "Riesa 2"), tech
    )
    moves = [f"industrialize ({tech}a)", "pick turbine 3", "build on Zittau turbine 2"]
    assert play_and_diff_resources(state, *moves) == {"workers": -2, "thaler": -2}
    assert list_legal_moves(state) == MOVES_AFTER_REWARD


def test_a38_tech_b4_adds_undoubled_reward_of_another_slot():
    state = begin_action(
        create_builder_with_technology("B4", hand=["T10"]).build_state(), "T10", "contract"
    )
    assert play_and_diff_resources(state, "take C05 into slot 1") == {"thaler": 4}
    assert list_legal_moves(state) == [f"take the reward of slot {number}" for number in (2, 3, 4)]
    assert play_and_diff_resources(state, "take the reward of slot 4") == {"achievements": 2}
    assert state.get_pending_draw()[0] == "silver"


def test_a38_tech_d2_gives_one_undoubled_achievement():
    state = begin_action(
        create_builder_with_technology("D2", hand=["T10"]).build_state(), "T10", "contract"
    )
    assert play_and_diff_resources(state, "take C05 into slot 1") == {
        "thaler": 4,
        "achievements": 1,
    }


@pytest.mark.parametrize("tech", ["B4", "D2"])
def test_a38_tech_b4_d2_do_not_trigger_on_fulfilment(tech):
    state = create_builder_with_technology(
        tech, achievements=6, contracts=["C07"], hand=["T46"]
    ).build_state()
    assert play_and_diff_resources(state, "play T46", "fulfil C07") == {"vp": 4}
    assert list_legal_moves(state) == MOVES_AFTER_REWARD


@pytest.mark.parametrize("tech", ["C5", "D5"])
def test_a38_tech_c5_d5_give_free_tile_to_keep_or_lay(tech):
    state = unlock_technology(create_builder_for_technology(tech), tech)
    declined_state = state.copy()
    assert play_and_diff_resources(state, "take tile T01", "draw T10") == {}
    unlaid_state = state.copy()
    play_moves(unlaid_state, "skip")
    assert (unlaid_state.players[0].hand[-1], list_legal_moves(unlaid_state)) == (
        "T01",
        MOVES_AFTER_REWARD,
    )
    assert play_and_diff_resources(state, "lay it on Leipzig-Grimma 1") == {
        "workers": -1,
        "thaler": -2,
    }
    assert "T01" not in state.players[0].hand
    play_moves(declined_state, "skip")
    assert (declined_state.market[0], list_legal_moves(declined_state)) == (
        "T01",
        MOVES_AFTER_REWARD,
    )


def test_a38_tech_c5_without_worker_adds_tile_to_hand():
    state = unlock_technology(
        create_builder_for_technology("C5").configure_seat(0, workers=0), "C5"
    )
    play_moves(state, "take tile T01", "draw T10")
    assert (state.players[0].hand[-1], list_legal_moves(state)) == ("T01", MOVES_AFTER_REWARD)


def test_d12_tech_d5_lays_railway_with_matches_and_turn_continues():
    builder = (
        create_builder_for_technology("D5")
        .configure_seat(0, tech=["D1", "D4"])
        .add_railway(1, "Aussig-Praha 1", "T21")
    )
    state = unlock_technology(builder, "D5")
    play_moves(state, "take tile T02", "draw T10")
    gains = play_and_diff_resources(state, "lay it on Aussig-Praha 2")
    assert gains == {"workers": -1, "achievements": 1, "thaler": 2}
    assert list_legal_moves(state) == ["urbanize (T02a)", "contract (T02b)", "skip"]
    play_moves(state, "skip")
    assert (state.decider, list_legal_moves(state)) == (1, ["urbanize (T21b)", "skip"])
    assert play_and_diff_resources(state, "skip") == {"vp_income": 2}
    assert (state.decider, list_legal_moves(state)) == (0, MOVES_AFTER_REWARD)


@pytest.mark.parametrize("tech", ["B6", "D6"])
def test_a38_tech_b6_d6_give_eight_achievements(tech):
    assert play_and_diff_resources(
        create_unlock_choice_state(create_builder_for_technology(tech)), f"unlock {tech}"
    ) == {"achievements": 8}


def test_a38_tech_b7_adds_two_ordinary_tiles():
    state = unlock_technology(create_builder_for_technology("B7"), "B7")
    play_moves(state, "end turn", "play SA1", "end turn", "play SC1", "end turn")
    assert {"play X1", "play X2", "make X1 a railway", "make X2 a railway"} < set(
        list_legal_moves(state)
    )


def test_a38_tech_c7_connects_all_cities_but_keeps_limits_fees_and_prices():
    builder = (
        create_builder_with_technology("C7", hand=["T07"])
        .add_nucleums("Zittau")
        .set_coal_sold(Ruhr=6)
    )
    builder.add_piece(0, "mine 1", "Brüx mine 1", cubes=3).add_piece(
        1, "turbine 1", "Zittau turbine 1"
    )
    state = begin_action(
        builder.add_piece(0, "factory 2", "Praha 3").build_state(), "T07", "energize"
    )
    play_moves(state, "aim at Praha 3", "convert a worker")
    assert len(list_legal_moves(state)) == 5
    coal_only_state = state.copy()
    play_moves(coal_only_state, "use the plant in Grimma")
    assert list_legal_moves(coal_only_state) == ["add coal from Silesia"]
    play_moves(state, "use the plant in Zittau", "add uranium from mine 1")
    play_moves(state, "add uranium from mine 1 through a turbine of seat 1", "add coal from Ruhr")
    assert list_legal_moves(state, "add uranium") == []
    assert play_and_diff_resources(state, "switch on")["thaler"] == -3


def test_a38_tech_d7_makes_all_own_railways_wild_for_every_seat():
    state = (
        create_builder_with_technology("D7").add_railway(0, "Leipzig-Riesa 1", "T47").build_state()
    )
    play_moves(state, "make SD3 a railway", "lay it on Freiberg-Marienberg 1")
    assert list_legal_moves(state, "urbanize") == ["urbanize (SD3a)"]
    play_moves(state, "end turn", "make SA3 a railway", "lay it on Leipzig-Riesa 2")
    assert list_legal_moves(state) == ["urbanize (SA3a)", "end turn"]
    play_moves(state, "end turn")
    assert (state.decider, list_legal_moves(state)) == (0, ["achievements (T47b)", "skip"])


@pytest.mark.parametrize("stage_index", [0, 1, 2])
def test_a38_tech_d7_allows_one_fulfilment_around_matched_actions(stage_index):
    builder = create_builder_with_technology(
        "D7", hand=["T46"], achievements=13, contracts=["C07", "C27"]
    )
    state = builder.add_railway(0, "Leipzig-Riesa 1", "T47").build_state()
    play_moves(state, "make T46 a railway", "lay it on Leipzig-Riesa 2")
    play_moves(state, *[[], ["vp income (T46a)"], ["skip", "achievements (T47b)"]][stage_index])
    assert play_and_diff_resources(state, "fulfil C07") == {"vp": 4}
    assert list_legal_moves(state, "fulfil") == []


def test_a38_tech_d7_allows_no_fulfilment_during_rival_turn():
    builder = create_builder_with_technology("D7", achievements=6, contracts=["C07"]).add_railway(
        0, "Leipzig-Riesa 1", "T47"
    )
    state = builder.build_state(turn=1)
    play_moves(state, "make SA3 a railway", "lay it on Leipzig-Riesa 2", "end turn")
    assert list_legal_moves(state) == ["achievements (T47b)", "skip"]


def compute_goal_vp(builder, tech):
    state = builder.configure_seat(0, tech=tech).build_state()
    return scoring.compute_score(state, state.players[0]).goal


@pytest.mark.parametrize(
    ("tech", "category", "expected_vp_by_count"),
    [
        ("A8", "buildings", {4: 0, 5: 4, 6: 4, 7: 10, 8: 10, 9: 21}),
        ("C8", "energized", {3: 0, 4: 4, 5: 4, 6: 10, 7: 10, 8: 21}),
        ("D8", "railways", {5: 0, 6: 4, 7: 4, 8: 10, 9: 10, 10: 21}),
    ],
)
def test_a38_tech_a8_c8_d8_score_highest_step_if_unlocked(tech, category, expected_vp_by_count):
    assert {
        count: compute_goal_vp(
            create_builder_with_count(category, count, order_experiments(tech)), [tech]
        )
        for count in expected_vp_by_count
    } == expected_vp_by_count
    assert (
        compute_goal_vp(
            create_builder_with_count(category, max(expected_vp_by_count), order_experiments(tech)),
            [f"{tech[0]}1"],
        )
        == 0
    )


@pytest.mark.parametrize(
    ("markers", "vp"), [([9], 0), ([10], 4), ([9, 14, 16], 10), ([10, 26, 40], 21)]
)
def test_a38_tech_b8_counts_markers_from_space_10(markers, vp):
    assert (
        compute_goal_vp(
            create_builder_for_technology("B8").configure_seat(0, markers=markers), ["B8"]
        )
        == vp
    )


def test_a38_tech_a8_counts_praha_and_industry_but_not_railways():
    builder = (
        create_builder_with_count("buildings", 3)
        .add_piece(0, "mine 1", "Brüx mine 1")
        .add_lines(0, "Zittau-Aussig")
    )
    assert compute_goal_vp(builder.add_piece(0, "factory 4", "Leipzig 2"), ["A8"]) == 0
    assert compute_goal_vp(builder.add_piece(0, "residence 4", "Praha 1"), []) == 4


def test_a38_tech_b8_counts_last_marker():
    state = (
        create_builder_with_technology("B8", achievements=10)
        .add_end_conditions("vp", "tiles")
        .build_state(2, round=5, last_round=5)
    )
    play_moves(state, "play SC1", "end turn", "place a marker on 10")
    assert scoring.compute_score(state, state.players[0]).goal == 4


def test_d11_condition_met_during_rival_turn_scores_for_seat_that_met_it():
    builder = create_builder_for_technology("A1").configure_seat(
        0, tech=[f"A{number}" for number in range(2, 9)]
    )
    builder.add_piece(0, "mine 4", "Aussig mine 1").configure_seat(0, workers=3).add_lines(
        0, "Zittau-Aussig"
    )
    state = builder.add_railway(0, "Aussig-Praha 1", "SA3").build_state(turn=1)
    play_moves(state, "make SB1 a railway", "lay it on Aussig-Praha 2", "end turn")
    play_moves(
        state, "industrialize (SA3b)", "pick turbine 4", "build on Zittau turbine 1", "unlock A1"
    )
    apply_pending_draws(state)
    assert state.conditions == (("technologies", 0),)
    assert [player.vp for player in state.players] == [3, 0, 0]
