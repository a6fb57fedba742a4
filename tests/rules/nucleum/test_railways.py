"""Tests of railways, matches, lines and networks."""

import pytest

from rules.nucleum import board
from rules.nucleum.events import Changed, LineOpened, Matched
from tests.support.nucleum_positions import (
    PositionBuilder,
    begin_action,
    list_legal_moves,
    list_networks,
    play_and_diff_resources,
    play_moves,
)


def lay_railway(state, tile, placement):
    """Lay `tile` at `placement` and return the (seat, action text) of each match."""
    events = play_moves(state, f"make {tile} a railway", f"lay it on {placement}")
    return [(event.seat, str(event.use)) for event in events if isinstance(event, Matched)]


def test_railway_permanently_consumes_tile_and_worker():
    state = PositionBuilder().build_state()
    assert play_and_diff_resources(state, "make SA3 a railway", "lay it on Riesa-Dresden 1") == {
        "workers": -1
    }
    play_moves(state, "end turn", "play SB1", "end turn", "play SC1", "end turn")
    play_moves(state, "recharge", "place a marker on 0")
    assert state.players[0].hand == ("SA1", "SA2", "SA4", "Directive")
    assert state.to_data()["railways"] == {"Riesa-Dresden 1": {"owner": 0, "tile": "SA3"}}


def test_converted_uranium_can_pay_railway_worker():
    state = (
        PositionBuilder()
        .configure_seat(0, workers=0)
        .add_piece(0, "mine 1", "Brüx mine 1", cubes=1)
        .build_state()
    )
    assert list_legal_moves(state, "make") == []
    play_moves(state, "convert uranium from mine 1", "make SA1 a railway")
    assert list_legal_moves(state, "convert") == []


def test_d1_railway_must_touch_city_or_tile():
    def list_legal_spaces(builder):
        state = builder.build_state()
        play_moves(state, "make SA1 a railway")
        return [
            move[-1]
            for move in list_legal_moves(state, "lay it on Leipzig-Riesa")
            if "," not in move
        ]

    assert list_legal_spaces(PositionBuilder()) == ["1", "3"]
    assert list_legal_spaces(PositionBuilder().add_railway(1, "Leipzig-Riesa 3")) == ["1", "2"]


@pytest.mark.parametrize(
    ("tile", "placement", "expected_matches"),
    [
        ("SA3", "Chemnitz-Zwickau 1", ["industrialize (SA3b)"]),
        ("SA3", "Chemnitz-Zwickau 1, turned", []),
        ("SA3", "Zittau-Aussig 1, turned", ["industrialize (SA3b)", "urbanize (SA3a)"]),
        ("SA3", "Leipzig-Riesa 1", ["urbanize (SA3a)"]),
        ("SA2", "Aussig-Praha 2", ["thaler income (SA2b)"]),
        ("SA2", "Aussig-Praha 2, turned", ["contract (SA2a)"]),
        ("SA1", "Görlitz-Zittau 1", ["develop (SA1a)", "thaler or worker (SA1b)"]),
        ("SA1", "Riesa-Dresden 1", ["develop (SA1a)"]),
    ],
)
def test_a13_tile_ends_match_cities_by_colour_or_wildcard(tile, placement, expected_matches):
    assert lay_railway(PositionBuilder().build_state(), tile, placement) == [
        (0, use) for use in expected_matches
    ]


def test_a13_tiles_on_different_links_are_not_adjacent():
    state = PositionBuilder().add_railway(1, "Riesa-Freiberg 2", "SB1").build_state()
    assert lay_railway(state, "SA3", "Riesa-Dresden 1") == []


@pytest.mark.parametrize(
    ("old_tile", "turned", "new_tile", "expected_matches"),
    [
        ("T21", False, "SA3", [(0, "urbanize (SA3a)"), (1, "urbanize (T21b)")]),
        ("T21", True, "SA3", [(0, "urbanize (SA3a)"), (1, "thaler income (T21a)")]),
        ("T24", False, "SA3", [(0, "urbanize (SA3a)"), (1, "any income (T24b)")]),
        ("T26", False, "SA3", []),
    ],
)
def test_a14_matching_ends_grant_actions_to_their_owners(
    old_tile, turned, new_tile, expected_matches
):
    state = (
        PositionBuilder().add_railway(1, "Leipzig-Riesa 1", old_tile, turned=turned).build_state()
    )
    assert lay_railway(state, new_tile, "Leipzig-Riesa 2") == expected_matches


def test_a14_rival_tile_end_keeps_modifier():
    state = PositionBuilder().add_railway(1, "Leipzig-Riesa 1", "T22", turned=True).build_state()
    lay_railway(state, "SA3", "Leipzig-Riesa 2")
    moves = ["end turn", "urbanize (T22a)", "pick factory 2", "build on Leipzig 2"]
    assert play_and_diff_resources(state, *moves, seat=1) == {"thaler": -1}
    assert (state.turn, "recharge" in list_legal_moves(state)) == (1, True)


def test_d2_new_tile_actions_precede_older_tile_actions():
    builder = (
        PositionBuilder().configure_seat(0, hand=["T46"]).add_railway(0, "Leipzig-Riesa 1", "T47")
    )
    state = builder.add_railway(0, "Leipzig-Riesa 3", "T21").build_state()
    lay_railway(state, "T46", "Leipzig-Riesa 2")
    assert list_legal_moves(state) == ["vp income (T46a)", "thaler income (T46b)", "skip"]
    play_moves(state, "thaler income (T46b)", "vp income (T46a)")
    assert list_legal_moves(state) == ["achievements (T47b)", "thaler income (T21a)", "end turn"]


@pytest.mark.parametrize(("player_count", "link"), [(3, "Leipzig-Grimma 1"), (2, "Brüx-Praha 1")])
def test_a15_red_space_costs_two_thaler(player_count, link):
    state = PositionBuilder(player_count).configure_seat(0, thaler=1).build_state()
    play_moves(state, "make SA2 a railway")
    assert list_legal_moves(state, f"lay it on {link}") == []
    play_moves(state, "convert a worker")
    assert play_and_diff_resources(state, f"lay it on {link}") == {"thaler": -2, "workers": -1}


def test_a15_own_matches_precede_rival_matches_and_inauguration():
    builder = (
        PositionBuilder().configure_seat(1, hand=["T46"]).add_railway(0, "Leipzig-Riesa 1", "T47")
    )
    state = builder.add_railway(2, "Leipzig-Riesa 3", "T21").build_state(turn=1)
    lay_railway(state, "T46", "Leipzig-Riesa 2")
    assert state.decider == 1
    play_moves(state, "end turn")
    assert (state.decider, list_legal_moves(state)) == (2, ["thaler income (T21a)", "skip"])
    play_moves(state, "skip")
    assert (state.decider, list_legal_moves(state)) == (0, ["achievements (T47b)", "skip"])
    assert [player.income[2] for player in state.players] == [1, 1, 1]
    assert play_moves(state, "achievements (T47b)")[2:6] == [
        LineOpened("Leipzig-Riesa"),
        *[Changed(seat, "vp_income", 2) for seat in (1, 2, 0)],
    ]


def test_a15_rival_with_two_matches_chooses_order():
    builder = (
        PositionBuilder().configure_seat(0, hand=["T46"]).add_railway(1, "Leipzig-Riesa 1", "T47")
    )
    state = builder.add_railway(1, "Leipzig-Riesa 3", "T21").build_state()
    lay_railway(state, "T46", "Leipzig-Riesa 2")
    moves = ["end turn", "thaler income (T21a)", "achievements (T47b)"]
    assert play_and_diff_resources(state, *moves, seat=1) == {
        "thaler_income": 2,
        "achievements": 2,
        "vp_income": 4,
    }


def test_a15_completed_line_is_usable_by_its_matched_actions():
    state = (
        PositionBuilder()
        .add_railway(1, "Leipzig-Riesa 2", "T26")
        .add_railway(1, "Leipzig-Riesa 3")
        .build_state()
    )
    lay_railway(state, "SA3", "Leipzig-Riesa 1")
    play_moves(state, "urbanize (SA3a)", "pick factory 1")
    assert "build on Riesa 2" in list_legal_moves(state)


@pytest.mark.parametrize(
    ("player_count", "link", "owners", "expected_steps"),
    [
        (3, "Grimma-Freiberg", [], [0, 0, 0]),
        (3, "Riesa-Dresden", [0], [2, 0, 0]),
        (3, "Riesa-Dresden", [2], [2, 0, 2]),
        (3, "Leipzig-Riesa", [0, 1], [4, 2, 0]),
        (2, "Leipzig-Riesa", [0], [4, 0]),
    ],
)
def test_a16_inauguration_gives_vp_income(player_count, link, owners, expected_steps):
    builder = PositionBuilder(player_count)
    for number, owner in enumerate(owners, 1):
        builder.add_railway(owner, f"{link} {number}", f"T0{number + 6}")
    state = builder.build_state()
    lay_railway(state, "SA2", f"{link} {len(owners) + 1}")
    play_moves(state, "end turn")
    assert [player.income[2] - 1 for player in state.players] == expected_steps
    assert not any(player.vp for player in state.players)


def test_d3_rival_line_does_not_merge_own_networks():
    builder = (
        PositionBuilder()
        .add_piece(0, "residence 1", "Grimma 1")
        .add_piece(0, "laboratory 1", "Freiberg 1")
    )
    assert list_networks(builder.add_lines(1, "Grimma-Freiberg").build_state(), 0) == [
        ["Freiberg"],
        ["Grimma"],
    ]


def test_d4_middle_tile_reaches_city_behind_rival_tile():
    state = PositionBuilder().add_railway(1, "Leipzig-Riesa 1").build_state()
    lay_railway(state, "SA2", "Leipzig-Riesa 2")
    assert list_networks(state, 0) == list_networks(state, 1) == [["Leipzig"]]


def test_a17_networks_consist_of_own_pieces_and_railways():
    builder = (
        PositionBuilder()
        .add_piece(0, "mine 1", "Brüx mine 1")
        .add_piece(0, "turbine 1", "Zittau turbine 1")
    )
    builder.add_piece(None, "N01", "Görlitz 2").add_railway(0, "Riesa-Dresden 2")
    builder.add_railway(1, "Karlsbad-Praha 1").add_railway(0, "Karlsbad-Praha 2")
    state = builder.add_railway(1, "Karlsbad-Praha 3").build_state()
    assert list_networks(state, 0) == [["Brüx"], ["Dresden"], ["Karlsbad", "Praha"], ["Zittau"]]
    assert list_networks(state, 2) == []


def test_a18_building_anywhere_requires_no_own_piece_on_map():
    def list_buildable_cities(builder):
        state = begin_action(builder.build_state(), "SA3", "urbanize")
        play_moves(state, "pick residence 1")
        return {move.split()[2] for move in list_legal_moves(state)}

    assert len(list_buildable_cities(PositionBuilder().add_piece(None, "N01", "Riesa 3"))) == 11
    assert list_buildable_cities(PositionBuilder().add_railway(0, "Riesa-Dresden 1")) == {"Riesa"}
    assert list_buildable_cities(
        PositionBuilder().add_piece(0, "turbine 1", "Plauen turbine 1")
    ) == {"Plauen"}


@pytest.mark.parametrize(
    ("player_count", "site", "link", "plant", "area"),
    [
        (3, "Grimma 2", "Leipzig-Grimma", "Grimma", "Ruhr"),
        (3, "Plauen 1", "Zittau-Aussig", "Plauen", "Ruhr"),
        (3, "Riesa 3", "Zittau-Aussig", "Riesa", "Silesia"),
        (3, "Görlitz 2", "Görlitz-Zittau", "Zittau", "Silesia"),
        (2, "Dresden 4", "Dresden-Glashütte", "Glashütte", "Silesia"),
    ],
)
def test_a19_coal_area_supplies_entry_cities_without_connecting_them(
    player_count, site, link, plant, area
):
    state = (
        PositionBuilder(player_count).add_piece(None, "N01", site).add_lines(1, link).build_state()
    )
    play_moves(begin_action(state, "SA4", "energize"), f"aim at {site}")
    assert list_legal_moves(state) == [f"use the plant in {plant}"]
    play_moves(state, f"use the plant in {plant}")
    assert list_legal_moves(state) == [f"add coal from {area}"]


def test_a19_small_map_has_no_coal_entry_at_riesa():
    state = PositionBuilder(2).add_piece(None, "N01", "Riesa 2").build_state()
    play_moves(state, "play SA4")
    assert list_legal_moves(state, "energize") == []


def test_e1_networks_match_rulebook_example():
    builder = (
        PositionBuilder()
        .add_lines(0, "Leipzig-Grimma", "Zwickau-Joachimsthal")
        .add_lines(1, "Grimma-Freiberg")
    )
    builder.add_railway(0, "Plauen-Joachimsthal 1").add_railway(1, "Plauen-Joachimsthal 2")
    builder.add_railway(1, "Plauen-Joachimsthal 3").add_railway(0, "Grimma-Chemnitz 2", "T21")
    state = builder.build_state(turn=2)
    western_cities = ["Joachimsthal", "Plauen", "Zwickau"]
    assert list_networks(state, 0) == [["Chemnitz"], ["Grimma", "Leipzig"], western_cities]
    lay_railway(state, "SC3", "Grimma-Chemnitz 1")
    play_moves(state, "end turn")
    lay_railway(state, "SA2", "Chemnitz-Zwickau 1")
    assert list_networks(state, 0) == [sorted(["Chemnitz", "Grimma", "Leipzig", *western_cities])]


def test_route_uses_fewest_lines_of_any_owner():
    builder = PositionBuilder().add_lines(0, "Grimma-Freiberg", "Freiberg-Marienberg")
    state = builder.add_lines(
        1, "Chemnitz-Marienberg", "Grimma-Chemnitz", "Chemnitz-Zwickau"
    ).build_state()
    cities_by_name = state.map.city
    route = board.find_shortest_route(
        state, cities_by_name["Grimma"], cities_by_name["Zwickau"].bit
    )
    assert [city.name for city in route] == ["Grimma", "Chemnitz", "Zwickau"]
    assert (
        board.find_shortest_route(state, cities_by_name["Grimma"], cities_by_name["Praha"].bit)
        is None
    )
