"""Tests of the Baron's choice of railway space and orientation, and matches with the player's
tiles.
"""

import pytest

from rules.nucleum import events
from tests.support.solo_positions import SoloPositionBuilder, TurnRecorder


def create_grimma_builder(tile="T04", **fields):
    """Return a builder in which the Baron has a residence in Grimma and `tile` first in its queue.

    The default, T04, is purple at both ends, so it fits no one-space line.
    """
    return (
        SoloPositionBuilder()
        .configure_baron(tile, **fields)
        .add_piece(1, "residence 1", "Grimma 1")
    )


@pytest.mark.parametrize(
    ("builder", "expected_reason"),
    [
        (SoloPositionBuilder().configure_baron("T09", workers=0), "no_worker"),
        (SoloPositionBuilder().set_queue("T09", "SB2"), "last_with_action contract"),
    ],
)
def test_b5_tile_stays_in_queue_without_worker_or_if_last_with_action(builder, expected_reason):
    assert builder.play_baron_turn(1).list_reasons(events.TileUsed) == [expected_reason]


def test_b5_last_with_action_check_counts_tiles_behind_stopblock():
    result = (
        SoloPositionBuilder().set_queue("T09", "Directive", "SB2", "SB3").play_baron_turn(1, "L02")
    )
    assert result.laid_railways == [("Riesa-Dresden 1", False)]


def test_b5_baron_takes_regular_turn_without_fitting_space():
    result = SoloPositionBuilder().configure_baron("T04").play_baron_turn(1, "L02")
    assert (result.laid_railways, result.list_reasons(events.TileUsed)) == ([], ["no_space"])


@pytest.mark.parametrize(
    ("card", "expected_railway"),
    [("L01", ("Grimma-Chemnitz 1", True)), ("L02", ("Leipzig-Grimma 1", False))],
)
def test_b5_b6_baron_extends_network_containing_own_piece(card, expected_railway):
    result = create_grimma_builder().play_baron_turn(1, card)
    assert (result.laid_railways, result.baron.workers) == ([expected_railway], 2)
    assert result.list_reasons(events.RailwayLaid)[0] == (
        "extends_network Leipzig-Grimma 1 Grimma-Freiberg 1 Grimma-Chemnitz 1"
    )


def test_b5_network_without_piece_is_not_extended():
    result = (
        SoloPositionBuilder()
        .configure_baron("T04")
        .add_lines(1, "Leipzig-Grimma")
        .play_baron_turn(1, "L03")
    )
    assert result.list_reasons(events.TileUsed) == ["no_space"]


def test_b5_link_inside_network_does_not_extend_network():
    builder = SoloPositionBuilder().configure_baron("T04").add_piece(1, "factory 1", "Zwickau 3")
    builder.add_lines(1, "Plauen-Chemnitz", "Chemnitz-Zwickau")
    assert builder.play_baron_turn(1, "L02").list_reasons(events.RailwayLaid)[0] == (
        "extends_network Zwickau-Marienberg 1 Zwickau-Joachimsthal 1"
    )


def test_b5_red_space_is_free_and_forfeited_matches_count():
    builder = (
        SoloPositionBuilder()
        .configure_baron("T04", thaler=0)
        .add_piece(1, "residence 1", "Praha 1")
    )
    result = builder.add_lines(0, "Aussig-Praha", "Joachimsthal-Praha").play_baron_turn(1)
    assert (result.laid_railways, result.baron.thaler) == ([("Brüx-Praha 1", False)], 0)
    assert (len(result.filter_events(events.ActionsLost)), result.state.decider) == (1, 0)


def test_b6_railway_prefers_long_line_then_short_line_then_extension():
    builder = create_grimma_builder("T06").add_lines(0, "Plauen-Zwickau")
    assert (
        builder.play_baron_turn(1, "L02").list_reasons(events.RailwayLaid)[0]
        == "short_line Leipzig-Grimma 1"
    )
    result = builder.add_railway(0, "Aussig-Praha 1", "T09").play_baron_turn(1, "L02")
    assert result.list_reasons(events.RailwayLaid)[0] == "completes_line Aussig-Praha 2"


def test_b6_railway_prefers_two_matches_to_one():
    builder = SoloPositionBuilder().configure_baron("T09").add_railway(0, "Aussig-Praha 1", "T04")
    result = builder.add_railway(0, "Riesa-Freiberg 1", "T05", turned=True).play_baron_turn(1)
    assert result.list_reasons(events.RailwayLaid)[1] == "two_matches Riesa-Freiberg 2"
    assert result.laid_railways == [("Riesa-Freiberg 2", False)]


@pytest.mark.parametrize(
    ("card", "expected_reasons"),
    [
        ("L01", ["highest_city Glashütte"]),
        ("L02", ["lowest_city Dresden", "clockwise Dresden-Bautzen 1"]),
    ],
)
def test_b6_card_selects_city_then_first_link_clockwise(card, expected_reasons):
    result = (
        SoloPositionBuilder()
        .configure_baron("T02")
        .add_lines(0, "Plauen-Chemnitz")
        .play_baron_turn(1, card)
    )
    assert result.list_reasons(events.RailwayLaid)[1:-1] == expected_reasons
    assert result.laid_railways == [
        ("Dresden-Glashütte 1" if card == "L01" else "Dresden-Bautzen 1", True)
    ]


def test_b6_railway_prefers_space_adjacent_to_selected_city():
    builder = SoloPositionBuilder().configure_baron("T04").add_piece(1, "residence 1", "Praha 1")
    result = builder.add_piece(1, "mine 1", "Aussig mine 1").play_baron_turn(1, "L01")
    assert result.list_reasons(events.RailwayLaid)[3] == "at_city Aussig-Praha 1"


@pytest.mark.parametrize(
    ("thaler", "draws", "turned", "action"),
    [(1, ["L02"], True, "industrialize"), (0, [], False, "develop")],
)
def test_b7_orientation_matches_earliest_affordable_action(thaler, draws, turned, action):
    builder = (
        SoloPositionBuilder()
        .configure_baron("T08", thaler=thaler)
        .add_railway(0, "Aussig-Praha 1", "T02")
    )
    result = builder.play_baron_turn(1, *draws)
    assert result.laid_railways == [("Aussig-Praha 2", turned)]
    assert result.list_reasons(events.RailwayLaid)[-1] == f"earliest_action {action}"


@pytest.mark.parametrize(
    ("owner", "tile", "expected_reason"), [(1, "T08", "own_tile"), (0, "T06", "city_not_rival")]
)
def test_b7_match_prefers_own_tile_then_city_then_rival_tile(owner, tile, expected_reason):
    result = (
        SoloPositionBuilder()
        .configure_baron(tile)
        .add_railway(owner, "Grimma-Chemnitz 2", "T04")
        .play_baron_turn(1, "L02")
    )
    assert result.laid_railways == [("Grimma-Chemnitz 1", True)]
    assert result.list_reasons(events.RailwayLaid)[-1] == f"{expected_reason} industrialize"


def test_e15_b8_baron_actions_precede_rival_actions_and_inauguration():
    builder = (
        SoloPositionBuilder()
        .configure_baron("T50")
        .add_railway(0, "Aussig-Praha 1", "T16", turned=True)
    )
    result = (
        builder.add_lines(0, "Zittau-Aussig")
        .add_piece(None, "N01", "Praha 3")
        .play_baron_turn(1, "L02")
    )
    assert result.laid_railways == [("Aussig-Praha 2", True)]
    assert (result.built_pieces, result.energized_sites) == (
        [("mine 1", "Aussig mine 1")],
        [("Praha 3", "Zittau", (0, 0))],
    )
    assert (result.state.decider, result.state.turn, result.baron.vp) == (0, 1, 0)
    result.play_moves("achievements (T16a)")
    assert (result.player.achievements, result.player.income) == (2, (1, 1, 3))
    assert (result.baron.vp, result.baron.thaler, result.baron.income) == (2, 1, (1, 1, 1))
    assert "T50" not in result.baron.hand


def test_b8_matched_ends_of_older_tiles_follow_same_action_order():
    builder = SoloPositionBuilder().configure_baron("T09").add_railway(1, "Aussig-Praha 1", "T12")
    result = builder.play_baron_turn(1, "L02")
    event_types = (events.Built, events.TileTaken, events.ContractTaken)
    assert (
        tuple(dict.fromkeys(type(event) for event in result.filter_events(event_types)))
        == event_types
    )


def test_b8_baron_pays_normal_cost_when_player_matches_baron_tile():
    builder = (
        SoloPositionBuilder()
        .add_railway(1, "Aussig-Praha 1", "T06")
        .configure_seat(0, hand=["T04"])
    )
    state = builder.configure_baron("Directive").build_state()
    result = TurnRecorder(state, "make T04 a railway", "lay it on Aussig-Praha 2")
    assert result.built_pieces == []
    result.play_moves("end turn", "draw L02")
    assert result.built_pieces == [("mine 1", "Aussig mine 1")]
    changes = [
        (event.seat, event.resource, event.amount) for event in result.filter_events(events.Changed)
    ]
    assert changes[:4] == [(0, "workers", -1), (1, "thaler", -1), (0, "vp_income", 2), (1, "vp", 2)]
    assert result.state.solo.card == ""


def test_b20_baron_railway_matches_tile_of_other_baron():
    builder = SoloPositionBuilder(2).configure_baron("T09").configure_baron("Directive", seat=2)
    result = builder.add_railway(2, "Aussig-Praha 1", "T02").play_baron_turn(1)
    assert [event.seat for event in result.filter_events(events.ContractTaken)] == [1, 2]
