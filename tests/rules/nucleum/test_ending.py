"""Tests of the end conditions, the last rounds and final scoring."""

import pytest

from rules import NOBODY
from rules.nucleum import scoring
from tests.support.nucleum_counts import create_builder_with_count
from tests.support.nucleum_positions import (
    PositionBuilder,
    apply_pending_draws,
    begin_action,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)

MILESTONE_TILES = [
    "buildings",
    "residences",
    "factories",
    "laboratories",
    "mines",
    "turbines",
    "railways",
    "energized_cities",
]


def compute_score(builder, seat=0):
    state = builder.build_state()
    return scoring.compute_score(state, state.players[seat])


def play_empty_turn(state):
    play_moves(state, list_legal_moves(state, "play")[0], "end turn")


def play_last_turn(builder):
    state = builder.add_end_conditions("vp", "tiles").build_state(2, round=9, last_round=9)
    play_empty_turn(state)
    return state


@pytest.mark.parametrize(("deck_size", "expected_conditions"), [(2, ()), (1, (("tiles", 0),))])
def test_d10_tile_condition_requires_empty_deck(deck_size, expected_conditions):
    state = begin_action(
        PositionBuilder().set_deck_sizes(tiles=deck_size).build_state(), "SA1", "develop"
    )
    play_moves(state, "take tile T05", "skip")
    apply_pending_draws(state)
    assert (state.conditions, state.players[0].vp) == (
        expected_conditions,
        3 * len(expected_conditions),
    )
    assert None not in state.market


@pytest.mark.parametrize(("gold", "expected_conditions"), [(1, ()), (0, (("contracts", 0),))])
def test_a44_contract_condition_requires_both_decks_empty(gold, expected_conditions):
    state = begin_action(
        PositionBuilder().set_deck_sizes(silver=1, gold=gold).build_state(), "SA2", "contract"
    )
    play_moves(state, "take C05 into slot 1")
    apply_pending_draws(state)
    assert (state.conditions, state.players[0].vp) == (
        expected_conditions,
        3 * len(expected_conditions),
    )


@pytest.mark.parametrize(
    ("rival_recharge_count", "expected_conditions"), [(2, ()), (3, (("recharges", 0),))]
)
def test_a44_recharge_condition_is_met_by_last_player_to_recharge_three_times(
    rival_recharge_count, expected_conditions
):
    builder = (
        PositionBuilder()
        .configure_seat(0, markers=[0, 0])
        .configure_seat(1, markers=[0] * 4)
        .configure_seat(2, markers=[0] * rival_recharge_count)
    )
    state = builder.build_state()
    play_moves(state, "recharge", "place a marker on 0")
    assert (state.conditions, state.players[0].vp) == (
        expected_conditions,
        3 * len(expected_conditions),
    )


@pytest.mark.parametrize(
    ("unlocked_count", "expected_conditions"), [(6, ()), (7, (("technologies", 0),))]
)
def test_a44_technology_condition_requires_all_eight(unlocked_count, expected_conditions):
    builder = create_builder_with_count("residences", 2).configure_seat(0, contracts=["C11"])
    state = builder.configure_seat(
        0, tech=[f"A{number}" for number in range(2, 2 + unlocked_count)]
    ).build_state()
    play_moves(state, "play SA1", "fulfil C11", "unlock A1")
    assert (state.conditions, state.players[0].vp) == (
        expected_conditions,
        3 * len(expected_conditions),
    )


def prepare_four_vp_contract(builder, vp, seat=0):
    return builder.configure_seat(seat, vp=vp, achievements=6, contracts=["C07"], hand=["T46"])


@pytest.mark.parametrize(
    ("vp", "earlier_conditions", "gain"), [(65, [], 4), (66, [], 7), (66, ["vp"], 4)]
)
def test_a44_seventy_vp_condition_scores_three_vp_once(vp, earlier_conditions, gain):
    state = (
        prepare_four_vp_contract(PositionBuilder(), vp)
        .add_end_conditions(*earlier_conditions, seat=1)
        .build_state()
    )
    assert play_and_diff_resources(state, "play T46", "fulfil C07") == {"vp": gain}


def test_a44_condition_after_trigger_scores_without_changing_last_round():
    state = (
        prepare_four_vp_contract(PositionBuilder(), 66)
        .add_end_conditions("tiles", "contracts")
        .build_state(round=9, last_round=9)
    )
    assert play_and_diff_resources(state, "play T46", "fulfil C07") == {"vp": 7}
    assert state.last_round == 9


def test_a45_condition_vp_can_meet_seventy_vp_condition():
    state = begin_action(
        PositionBuilder().configure_seat(0, vp=67).set_deck_sizes(tiles=1).build_state(),
        "SA1",
        "develop",
    )
    play_moves(state, "take tile T05", "skip")
    apply_pending_draws(state)
    assert (state.conditions, state.players[0].vp) == ((("tiles", 0), ("vp", 0)), 73)


def test_a45_simultaneous_gains_are_paid_clockwise_from_active_seat():
    state = (
        PositionBuilder()
        .configure_seat(0, vp=69, markers=[5])
        .configure_seat(2, vp=64, markers=[5])
        .build_state(turn=1)
    )
    play_moves(state, "recharge", "place a marker on 0")
    assert [player.vp for player in state.players] == [75, 0, 73]


def test_a45_final_scoring_meets_no_condition():
    state = (
        PositionBuilder()
        .configure_seat(0, vp=69)
        .add_end_conditions("tiles", "contracts")
        .build_state(2, round=9, last_round=9)
    )
    play_empty_turn(state)
    assert (state.scores()[0], len(state.conditions)) == (70, 2)


@pytest.mark.parametrize(
    ("player_count", "earlier_conditions", "seat", "expected_deciders"),
    [
        (3, ["tiles"], 0, [1, 2, 0, 1, 2]),
        (3, ["tiles"], 2, [0, 1, 2]),
        (4, ["tiles"], 2, [3, 0, 1, 2, 3]),
        (2, ["tiles", "contracts"], 0, [1, 0, 1]),
    ],
)
def test_a46_trigger_finishes_round_and_adds_one_round(
    player_count, earlier_conditions, seat, expected_deciders
):
    state, deciders = (
        prepare_four_vp_contract(PositionBuilder(player_count), 66, seat)
        .add_end_conditions(*earlier_conditions)
        .build_state(seat),
        [],
    )
    play_moves(state, "play T46", "fulfil C07", "end turn")
    while not state.is_over:
        deciders.append(state.decider)
        play_empty_turn(state)
        if list_legal_moves(state, "place a marker"):
            play_moves(state, "skip")
    assert (deciders, state.decider, state.legal_moves()) == (expected_deciders, NOBODY, ())


@pytest.mark.parametrize(("player_count", "earlier_conditions"), [(2, ["tiles"]), (3, []), (4, [])])
def test_a46_too_few_conditions_do_not_trigger_end(player_count, earlier_conditions):
    state = (
        prepare_four_vp_contract(PositionBuilder(player_count), 66)
        .add_end_conditions(*earlier_conditions)
        .build_state()
    )
    play_moves(state, "play T46", "fulfil C07")
    assert state.last_round is None


def test_a47_last_marker_is_optional_excludes_zero_and_obeys_tier_rule():
    state = play_last_turn(PositionBuilder().configure_seat(1, achievements=4, markers=[1]))
    assert state.decider == 1
    assert list_legal_moves(state) == ["place a marker on 3", "place a marker on 4", "skip"]
    play_moves(state, "skip")
    assert (state.is_over, state.players[1].markers) == (True, (1,))


@pytest.mark.parametrize("space", [1, 40])
def test_a47_last_marker_gives_no_reward(space):
    builder = (
        PositionBuilder()
        .configure_seat(0, achievements=40)
        .configure_seat(1, markers=[0])
        .configure_seat(2, markers=[0])
    )
    state = play_last_turn(builder)
    assert play_and_diff_resources(state, f"place a marker on {space}") == {}
    assert (state.is_over, state.nucleums) == (True, 0)


@pytest.mark.parametrize(
    ("space", "vp"),
    [(0, -3), (1, 1), (2, 1), (3, 2), (6, 2), (7, 6), (9, 6), (10, 8), (12, 8), (13, 12), (14, 12),
     (16, 15), (22, 15), (24, 20), (26, 20), (28, 24), (40, 24)],
)  # fmt: skip
def test_a48_tier_sets_multiplier_and_segment_selects_tile(space, vp):
    """Check that a marker on `space` scores `vp`.

    Seat 0 satisfies the tiles of the four segments 1, 2, 3 and 4 times respectively.
    """
    builder = (
        create_builder_with_count("mines", 4)
        .configure_seat(0, markers=[space])
        .add_piece(0, "factory 1", "Riesa 2")
    )
    for number in (1, 2):
        builder.add_piece(0, f"turbine {number}", f"Plauen turbine {number}")
    for number in (1, 2, 3):
        builder.add_piece(0, f"residence {number}", f"Praha {number + 2}")
    builder.set_side_board(milestone_tiles=["factories", "turbines", "residences", "mines"])
    assert compute_score(builder).milestones == vp


def test_a48_each_marker_on_zero_costs_three_vp():
    assert compute_score(PositionBuilder().configure_seat(0, markers=[0, 0, 0])).milestones == -9


def score_milestone_tile(tile, builder):
    tiles = [tile, *[other for other in MILESTONE_TILES if other != tile][:3]]
    return compute_score(
        builder.configure_seat(0, markers=[3]).set_side_board(milestone_tiles=tiles)
    ).milestones


@pytest.mark.parametrize(
    ("tile", "category", "count", "vp"),
    [
        ("buildings", "buildings", 5, 4),
        ("buildings", "buildings", 6, 6),
        ("buildings", "mines", 4, 0),
        ("residences", "residences", 4, 8),
        ("factories", "factories", 3, 6),
        ("laboratories", "laboratories", 2, 4),
        ("laboratories", "factories", 2, 0),
        ("mines", "mines", 3, 6),
        ("turbines", "turbines", 3, 6),
        ("railways", "railways", 5, 4),
        ("railways", "railways", 6, 6),
        ("energized_cities", "energized", 3, 6),
    ],
)
def test_milestone_tile_scores_counted_items(tile, category, count, vp):
    assert score_milestone_tile(tile, create_builder_with_count(category, count)) == vp


def test_energized_cities_tile_counts_praha_once():
    builder = create_builder_with_count("energized in Praha", 1).add_piece(
        0, "factory 1", "Praha 3", energized=True
    )
    assert score_milestone_tile("energized_cities", builder) == 2


@pytest.mark.parametrize(
    ("uranium", "workers", "thaler", "vp"),
    [(0, 0, 4, 0), (2, 2, 5, 3), (3, 0, 0, 1), (1, 1, 0, 1), (0, 1, 4, 1), (1, 0, 9, 2),
     (3, 3, 4, 3), (1, 17, 3, 9), (1, 18, 4, 10)],
)  # fmt: skip
def test_a49_leftovers_are_scored_after_optimal_conversions(uranium, workers, thaler, vp):
    builder = PositionBuilder().configure_seat(0, workers=workers, thaler=thaler)
    assert (
        compute_score(builder.add_piece(0, "mine 1", "Brüx mine 1", cubes=uranium)).leftovers == vp
    )


@pytest.mark.parametrize(
    ("kind", "points"),
    [("residence", [1, 3, 5, 2]), ("factory", [2, 4, 6, 2]), ("laboratory", [2, 5, 5, 3])],
)
def test_energized_buildings_score_and_double_in_praha(kind, points):
    for level, vp in enumerate(points, 1):
        for site, is_energized, multiplier in (
            ("Riesa 3", True, 1),
            ("Praha 3", True, 2),
            ("Praha 3", False, 0),
        ):
            builder = PositionBuilder().add_piece(
                0, f"{kind} {level}", site, energized=is_energized
            )
            assert compute_score(builder).buildings == vp * multiplier


def test_a50_government_building_counts_kind_in_network_and_doubles_only_in_praha():
    builder = (
        PositionBuilder()
        .add_lines(0, "Karlsbad-Praha")
        .add_piece(0, "factory 4", "Karlsbad 1", energized=True)
    )
    builder.add_piece(None, "N02", "Praha 3", energized=True).add_piece(1, "factory 4", "Praha 4")
    builder.add_piece(None, "N10", "Praha 2").add_piece(0, "residence 1", "Praha 1")
    builder.add_lines(1, "Plauen-Karlsbad").add_piece(0, "factory 1", "Plauen 1")
    assert compute_score(builder).buildings == 6


@pytest.mark.parametrize(("space", "vp"), [(12, 0), (13, 9), (14, 18), (15, 30)])
def test_a51_income_bonus_depends_only_on_marker(space, vp):
    assert compute_score(PositionBuilder().configure_seat(0, income=[space] * 3)).income == vp


def test_a51_tied_players_all_win():
    state = play_last_turn(
        PositionBuilder().configure_seat(0, vp=9).configure_seat(1, vp=8).configure_seat(2, vp=9)
    )
    assert (state.scores(), state.winners()) == ([10, 9, 10], [0, 2])


def test_e12_milestone_score_matches_rulebook_example():
    builder = (
        create_builder_with_count("buildings", 2)
        .configure_seat(0, markers=[10])
        .configure_seat(1, markers=[8, 12])
    )
    builder.add_piece(1, "residence 1", "Riesa 1").add_piece(1, "factory 1", "Riesa 2")
    builder.set_side_board(milestone_tiles=["mines", "buildings", "turbines", "railways"])
    assert (compute_score(builder, 0).milestones, compute_score(builder, 1).milestones) == (4, 7)


def test_e13_building_score_matches_rulebook_example():
    builder = PositionBuilder().add_piece(0, "laboratory 1", "Freiberg 1", energized=True)
    builder.add_piece(0, "factory 2", "Praha 3", energized=True)
    builder.add_piece(0, "factory 4", "Praha 2", energized=True).add_piece(
        0, "factory 1", "Karlsbad 1"
    )
    builder.add_lines(0, "Preßnitz-Praha", "Marienberg-Preßnitz", "Chemnitz-Marienberg")
    builder.add_piece(1, "factory 1", "Marienberg 1").add_piece(
        1, "factory 2", "Chemnitz 1", energized=True
    )
    builder.add_piece(0, "factory 3", "Chemnitz 3").add_railway(0, "Karlsbad-Praha 1")
    builder.add_lines(2, "Chemnitz-Zwickau").add_piece(2, "factory 1", "Zwickau 2")
    assert compute_score(builder).buildings == 30


def test_e14_income_bonus_matches_rulebook_example():
    assert compute_score(PositionBuilder().configure_seat(0, income=[13, 15, 12])).income == 13


def test_total_score_is_sum_of_categories():
    builder = create_builder_with_count("energized", 4, "CAB").configure_seat(
        0, vp=50, tech=["C8"], markers=[3, 0], thaler=10
    )
    state = play_last_turn(builder.configure_seat(0, income=[14, 1, 1]))
    assert scoring.compute_score(state, state.players[0]) == scoring.Score(
        in_play=50, milestones=1, goal=4, leftovers=3, buildings=8, income=6
    )
    assert (state.scores()[0], state.winners()) == (72, [0])


def forecast_milestone_vp(state):
    return scoring.forecast_score(state, state.players[0]).milestones


def test_forecast_includes_best_last_marker():
    assert (
        forecast_milestone_vp(
            create_builder_with_count("residences", 2)
            .configure_seat(0, achievements=13)
            .build_state()
        )
        == 8
    )


def test_forecast_does_not_count_achievements_twice():
    state = (
        create_builder_with_count("residences", 2).configure_seat(0, achievements=12).build_state()
    )
    play_moves(state, "recharge")
    assert forecast_milestone_vp(state) == 8
    play_moves(state, "place a marker on 12")
    assert forecast_milestone_vp(state) == 8


def test_forecast_excludes_skipped_last_marker():
    builder = (
        create_builder_with_count("residences", 2)
        .configure_seat(0, achievements=12)
        .configure_seat(1, achievements=1)
    )
    state = play_last_turn(builder)
    assert forecast_milestone_vp(state) == 8
    play_moves(state, "skip")
    assert forecast_milestone_vp(state) == 0
