"""Tests of Recharge: income, milestone markers, Nucleums and King's Day."""

import pytest

from rules.nucleum import scoring
from rules.nucleum.events import KingsDay
from tests.support.nucleum_counts import create_builder_with_count
from tests.support.nucleum_positions import (
    PositionBuilder,
    list_legal_moves,
    play_and_diff_resources,
    play_moves,
)

NO_WAITING_NUCLEUMS = [False] * 4


def begin_recharge(builder, turn=0):
    state = builder.build_state(turn)
    play_moves(state, "recharge")
    return state


def list_marker_spaces(state):
    return [int(move.split()[-1]) for move in list_legal_moves(state, "place a marker")]


@pytest.mark.parametrize(
    ("tile_count", "marker_space", "thaler", "workers", "vp"),
    [
        (0, 15, 4, 2, 0),
        (8, 1, 4, 2, 0),
        (1, 15, 5, 2, 1),
        (2, 15, 7, 3, 3),
        (3, 15, 9, 4, 6),
        (4, 15, 10, 4, 11),
        (5, 15, 11, 5, 15),
        (6, 15, 12, 5, 23),
        (7, 15, 13, 5, 33),
        (8, 15, 13, 5, 40),
        (8, 3, 6, 3, 2),
    ],
)
def test_a39_income_is_limited_by_marker_and_played_tiles(
    tile_count, marker_space, thaler, workers, vp
):
    played_tiles = [f"T{number}" for number in range(11, 11 + tile_count)]
    player = begin_recharge(
        PositionBuilder().configure_seat(0, played=played_tiles, income=[marker_space] * 3)
    ).players[0]
    assert (player.thaler - 4, player.workers - 2, player.vp) == (thaler, workers, vp)


@pytest.mark.parametrize("thaler_marker", [9, 15])
def test_e8_income_matches_rulebook_example(thaler_marker):
    builder = PositionBuilder().configure_seat(
        0, played=["SA1", "SA2", "SA3", "SA4"], income=[thaler_marker, 7, 1]
    )
    assert play_and_diff_resources(builder.build_state(), "recharge") == {
        "thaler": 10,
        "workers": 4,
        "vp": 3,
    }


def test_a40_recharge_ends_by_clearing_achievements_and_returning_tiles():
    state = begin_recharge(
        PositionBuilder(3, "BAC").configure_seat(0, achievements=25, played=["SB1", "Directive"])
    )
    play_moves(state, "place a marker on 24")
    assert (state.players[0].achievements, len(state.players[0].played)) == (25, 2)
    play_moves(state, "unlock B6")
    player = state.players[0]
    assert (player.achievements, player.played, len(player.hand)) == (0, (), 5)
    assert list_legal_moves(state) == ["end turn"]


def test_a40_marker_rewards_precede_kings_day():
    builder = (
        PositionBuilder()
        .configure_seat(0, achievements=24)
        .configure_seat(1, markers=[0])
        .configure_seat(2, markers=[0])
    )
    state = begin_recharge(builder)
    assert play_and_diff_resources(state, "place a marker on 24") == {}
    assert play_and_diff_resources(state, "unlock A1") == {"vp": 6, "achievements": -24}


def test_a41_milestone_track_offers_all_spaces():
    assert list_marker_spaces(
        begin_recharge(PositionBuilder().configure_seat(0, achievements=99))
    ) == [
        *range(15),
        16,
        18,
        20,
        22,
        24,
        26,
        28,
        31,
        34,
        37,
        40,
    ]


def test_a41_tier_allows_one_marker_per_player():
    builder = (
        PositionBuilder()
        .configure_seat(0, achievements=15, markers=[4, 0])
        .configure_seat(1, markers=[9])
    )
    assert list_marker_spaces(begin_recharge(builder)) == [0, 1, 2, 7, 8, 9, 10, 11, 12, 13, 14]


def test_a41_marker_is_mandatory_and_space_0_is_unlimited():
    state = begin_recharge(PositionBuilder().configure_seat(0, markers=[0] * 6))
    assert list_legal_moves(state) == ["place a marker on 0"]
    assert play_and_diff_resources(state, "place a marker on 0") == {"thaler": 2, "workers": 1}


@pytest.mark.parametrize("space", [1, 6, 7, 12, 13, 22])
def test_d13_segment_nucleum_must_be_placed(space):
    state = begin_recharge(
        PositionBuilder().configure_seat(0, achievements=22).add_nucleums("Grimma")
    )
    play_moves(state, f"place a marker on {space}")
    cities = ["Plauen", "Zittau", "Glashütte"]
    assert list_legal_moves(state) == [f"place the Nucleum in {city}" for city in cities]


@pytest.mark.parametrize(
    ("city", "choices", "bonus", "expected_hand_size"),
    [
        ("Grimma", [], {"workers": 1}, 5),
        ("Zittau", [], {"thaler": 2}, 5),
        ("Glashütte", ["store uranium on mine 1"], {"uranium": 1}, 5),
        ("Plauen", ["take tile T01", "draw T10"], {}, 6),
    ],
)
def test_a42_nucleum_placement_grants_plant_bonus(city, choices, bonus, expected_hand_size):
    state = begin_recharge(
        PositionBuilder().configure_seat(0, achievements=1).add_piece(0, "mine 1", "Brüx mine 1")
    )
    gains = play_and_diff_resources(
        state, "place a marker on 1", f"place the Nucleum in {city}", *choices
    )
    assert gains == {"achievements": -1, **bonus}
    assert (state.to_data()["nucleums"], len(state.players[0].hand)) == ([city], expected_hand_size)


@pytest.mark.parametrize(("space", "expects_nucleum"), [(6, False), (7, True)])
def test_a42_only_first_marker_in_segment_takes_nucleum(space, expects_nucleum):
    state = begin_recharge(
        PositionBuilder().configure_seat(0, achievements=1).configure_seat(1, achievements=7)
    )
    play_moves(state, "place a marker on 1", "place the Nucleum in Zittau", "end turn")
    play_moves(state, "recharge", f"place a marker on {space}")
    assert bool(list_legal_moves(state, "place the Nucleum")) == expects_nucleum


@pytest.mark.parametrize(("space", "vp"), [(24, 0), (37, 0), (40, 9)])
def test_a42_marker_from_24_gives_technology_and_40_adds_9_vp(space, vp):
    state = begin_recharge(
        PositionBuilder().configure_seat(0, achievements=40).configure_seat(1, markers=[40])
    )
    assert play_and_diff_resources(state, f"place a marker on {space}") == {}
    play_moves(state, "unlock A8")
    assert state.players[0].vp == vp


def get_kings_day_awards(markers, space):
    """Return the King's Day awards when seat 0 adds a marker on `space`, or None if there is no
    King's Day.

    `markers` lists the existing markers of each seat.
    """
    builder = (
        PositionBuilder()
        .configure_seat(0, achievements=22)
        .set_side_board(waiting_nucleums=NO_WAITING_NUCLEUMS)
    )
    for seat, seat_markers in enumerate(markers):
        builder.configure_seat(seat, markers=seat_markers)
    events = play_moves(begin_recharge(builder), f"place a marker on {space}")
    return next((event.awards for event in events if isinstance(event, KingsDay)), None)


@pytest.mark.parametrize(
    ("markers", "space", "expected_awards"),
    [
        ([[], [5], []], 9, None),
        ([[], [5], [3]], 9, (6, 2, 0)),
        ([[], [5], [5]], 9, (6, 2, 2)),
        ([[], [9], [5]], 9, (6, 6, 2)),
        ([[], [0], [0]], 1, (6, 0, 0)),
        ([[], [0], [0]], 0, (0, 0, 0)),
        ([[], [5, 12], [0]], 7, (2, 6, 0)),
        ([[20], [5, 0], [3]], 0, None),
        ([[20, 0], [5, 0, 0], [3, 0, 0]], 1, (6, 2, 0)),
        ([[20, 0, 0], [5, 0, 0, 0], [3, 0, 0, 0]], 1, None),
    ],
)
def test_a43_kings_day_awards_vp_by_marker_rank(markers, space, expected_awards):
    assert get_kings_day_awards(markers, space) == expected_awards


def test_e9_marker_placement_matches_rulebook_example():
    builder = create_builder_with_count("energized", 1).configure_seat(
        0, achievements=17, markers=[16, 13]
    )
    builder.set_side_board(milestone_tiles=["mines", "energized_cities", "turbines", "railways"])
    state = begin_recharge(builder)
    assert max(list_marker_spaces(state)) == 9
    gains = play_and_diff_resources(state, "place a marker on 9", "place the Nucleum in Zittau")
    assert gains == {"thaler": 2, "achievements": -17}
    assert scoring.compute_score(state, state.players[0]).milestones == 3


def test_e10_two_markers_in_one_segment_both_score():
    builder = create_builder_with_count("mines", 1).configure_seat(
        0, achievements=17, markers=[9, 16]
    )
    tiles = ["factories", "mines", "turbines", "railways"]
    state = begin_recharge(
        builder.set_side_board(milestone_tiles=tiles, waiting_nucleums=NO_WAITING_NUCLEUMS)
    )
    play_moves(state, "place a marker on 12")
    assert scoring.compute_score(state, state.players[0]).milestones == 7


def test_e11_kings_day_matches_rulebook_example():
    builder = (
        PositionBuilder()
        .configure_seat(0, achievements=22, markers=[5])
        .configure_seat(1, markers=[22, 12])
    )
    state = begin_recharge(
        builder.configure_seat(2, markers=[3, 9]).set_side_board(
            waiting_nucleums=NO_WAITING_NUCLEUMS
        )
    )
    play_moves(state, "place a marker on 22")
    assert [player.vp for player in state.players] == [6, 8, 0]
