"""Tests of the Baron's five actions and their tie-breaks, its turbines, and the challenges."""

import pytest

from rules import nucleum
from rules.nucleum import events, scoring
from rules.nucleum.baron.queue import STOPBLOCK
from tests.support.nucleum_positions import begin_action, list_energize_moves
from tests.support.solo_positions import (
    CONTRACT,
    DEVELOP,
    ENERGIZE,
    INDUSTRIALIZE,
    URBANIZE,
    SoloPositionBuilder,
    TurnRecorder,
    complete_setup,
)


def create_builder_with_presence(action, *spaces):
    """Return a builder in which the Baron plays `action` and has a railway on each of `spaces`.

    Each railway adds the adjacent city to the Baron's networks and connects no cities.
    """
    builder = SoloPositionBuilder().force_tile_actions(action)
    for space in spaces:
        builder.add_railway(1, space)
    return builder


DRESDEN, PRAHA = "Dresden-Marienberg 1", "Aussig-Praha 2"
LEIPZIG, FREIBERG, GRIMMA = "Leipzig-Riesa 1", "Riesa-Freiberg 2", "Grimma-Chemnitz 1"
AUSSIG, PLAUEN, BRUX = "Aussig-Praha 1", "Plauen-Joachimsthal 1", "Glashütte-Brüx 2"


def test_e16_baron_urbanize_matches_rulebook_example():
    builder = (
        create_builder_with_presence(URBANIZE, DRESDEN)
        .add_lines(1, "Aussig-Praha")
        .add_rubble("Praha 3", "Praha 4")
    )
    result = builder.play_baron_turn(1, "L01")
    assert (result.built_pieces, result.baron.thaler) == ([("factory 1", "Dresden 3")], 3 - 1 + 1)


def test_b10_urbanize_builds_first_fitting_kind_or_forfeits():
    builder = create_builder_with_presence(URBANIZE, FREIBERG).add_rubble("Freiberg 2")
    result = builder.play_baron_turn(1, "L01")
    assert result.built_pieces == [("laboratory 1", "Freiberg 1")]
    assert result.list_reasons(events.Built)[1] == "cannot_build factory"
    result = builder.add_rubble("Freiberg 1").play_baron_turn(1, "L01")
    assert (result.list_reasons(events.ActionsLost), result.baron.thaler) == (["no_site"], 4)


def test_b10_urbanize_applies_city_preferences_in_order():
    def get_chosen_city(builder, card="L08"):
        result = builder.play_baron_turn(1, card)
        return result.built_pieces[0][1].split()[0], result.list_reasons(events.Built)[2]

    builder = create_builder_with_presence(URBANIZE, LEIPZIG, DRESDEN)
    assert get_chosen_city(builder) == ("Dresden", "highest_city Dresden")
    assert get_chosen_city(builder, "L02") == ("Leipzig", "lowest_city Leipzig")
    assert get_chosen_city(builder.add_piece(1, "factory 1", "Dresden 3")) == (
        "Leipzig",
        "new_city Leipzig",
    )
    assert get_chosen_city(builder.add_railway(1, PRAHA), "L02") == ("Praha", "capital Praha")
    assert get_chosen_city(builder.add_lines(0, "Riesa-Dresden")) == ("Dresden", "to_plant Dresden")
    result = builder.add_lines(0, "Leipzig-Grimma").add_nucleums("Grimma").play_baron_turn(1, "L08")
    assert result.list_reasons(events.Built)[2:4] == [
        "to_plant Leipzig Dresden",
        "to_nucleum Leipzig",
    ]


def test_b10_urbanize_prefers_one_icon_then_two_then_red_and_costs_one_thaler():
    builder = create_builder_with_presence(URBANIZE, DRESDEN)
    for site in ("Dresden 1", "Dresden 2", "Dresden 4"):
        result = builder.play_baron_turn(1, "L02")
        assert (result.built_pieces, result.baron.thaler) == ([("residence 1", site)], 3)
        builder.add_rubble(site)


def test_b10_third_building_of_kind_is_government_building():
    builder = (
        SoloPositionBuilder().force_tile_actions(URBANIZE).add_piece(1, "factory 1", "Praha 3")
    )
    assert builder.add_piece(1, "factory 2", "Praha 4").play_baron_turn(1, "L01").built_pieces == [
        ("factory 4", "Praha 2")
    ]


def test_b10_reasons_distinguish_exhausted_kind_from_missing_site():
    builder = create_builder_with_presence(URBANIZE, FREIBERG).add_rubble("Freiberg 2")
    for level, site in enumerate(["Chemnitz 1", "Riesa 1", "Riesa 2", "Bautzen 2"], 1):
        builder.add_piece(1, f"factory {level}", site)
    result = builder.play_baron_turn(1, "L10")
    assert result.list_reasons(events.Built)[1:3] == ["none_left factory", "cannot_build residence"]


def test_e17_baron_industrialize_matches_rulebook_example():
    result = create_builder_with_presence(INDUSTRIALIZE, AUSSIG).play_baron_turn(1, "L01")
    assert (result.built_pieces, result.baron.thaler) == ([("mine 1", "Aussig mine 1")], 3)
    assert result.list_reasons(events.Built)[:2] == ["card_fewest turbine", "cannot_build turbine"]
    assert (result.baron.cubes, result.baron.workers) == ((0, 0, 0, 0), 0)


@pytest.mark.parametrize(
    ("card", "piece"), [("L01", "mine 1"), ("L02", "mine 1"), ("L03", "turbine 2")]
)
def test_b11_card_selects_industry_kind_and_pair_gives_no_reward(card, piece):
    builder = create_builder_with_presence(INDUSTRIALIZE, AUSSIG).add_piece(
        1, "turbine 1", "Zittau turbine 1"
    )
    result = builder.play_baron_turn(1, card)
    assert (result.built_pieces[0][0], result.baron.vp) == (piece, 0)


def test_b11_turbine_prefers_player_network_then_nucleum():
    builder = create_builder_with_presence(INDUSTRIALIZE, GRIMMA, PLAUEN)
    assert builder.play_baron_turn(1, "L03").built_pieces == [("turbine 1", "Grimma turbine 1")]
    assert builder.add_nucleums("Plauen").play_baron_turn(1, "L03").built_pieces == [
        ("turbine 1", "Plauen turbine 1")
    ]
    result = builder.add_piece(0, "residence 1", "Grimma 1").play_baron_turn(1, "L07")
    assert result.list_reasons(events.Built)[2] == "human_network Grimma"


def test_b11_mine_prefers_highest_free_bonus_including_red_sites():
    builder = create_builder_with_presence(INDUSTRIALIZE, AUSSIG, BRUX)
    result = builder.play_baron_turn(1, "L13")
    assert (result.built_pieces, result.baron.thaler) == ([("mine 1", "Brüx mine 1")], 3)
    assert builder.add_rubble("Brüx mine 1").play_baron_turn(1, "L13").built_pieces == [
        ("mine 1", "Aussig mine 1")
    ]
    assert builder.play_baron_turn(1, "L02").built_pieces == [("mine 1", "Brüx mine 2")]


def test_e18_baron_develop_matches_rulebook_example():
    builder = (
        SoloPositionBuilder()
        .set_queue("T05", "SB3", "T08", "T06", "T07")
        .configure_baron(workers=0)
    )
    result = builder.set_side_board(market=["T02", "T20", "T17", "T12", "T19"]).play_baron_turn(
        1, "L01"
    )
    assert result.taken_items == ["T17", "T20"]
    assert result.baron.hand == ("T17", "T20", "SB3", "T08", "T06", "T07", STOPBLOCK, "T05")
    assert (result.state.market[2:], result.baron.thaler) == (("T02", "T12", "T19"), 2)


@pytest.mark.parametrize(
    ("market", "expected_taken"),
    [
        (["T12", "T19", "T11", "T20", "T16"], ["T16", "T20"]),
        (["T12", "T19", "T13", "T11", "T20"], ["T13", "T20"]),
        (["T12", "T19", "T07", "T11", "T20"], ["T20"]),
    ],
    ids=["steps 1 and 3", "steps 2 and 3", "step 3 alone"],
)
def test_b12_develop_tries_each_step_once(market, expected_taken):
    builder = (
        SoloPositionBuilder()
        .set_queue(DEVELOP)
        .configure_baron(workers=0)
        .set_side_board(market=market)
    )
    assert builder.play_baron_turn(1).taken_items == expected_taken


def test_b12_develop_is_forfeited_with_empty_market():
    builder = SoloPositionBuilder().force_tile_actions(DEVELOP).set_side_board(market=[None] * 5)
    assert builder.play_baron_turn(1).list_reasons(events.ActionsLost) == ["empty_market"]


def play_contract_turn(*offer, challenges=(), **fields):
    return (
        SoloPositionBuilder(1, challenges)
        .force_tile_actions(CONTRACT, **fields)
        .set_side_board(offer=offer)
        .play_baron_turn(1)
    )


def test_e19_baron_contract_matches_rulebook_example():
    result = play_contract_turn("C11", "C07", "C18", "C27")
    assert (result.taken_items, result.baron.vp, result.baron.face_down) == (["C07"], 4, 1)
    assert result.list_reasons(events.ContractTaken) == ["silver C11 C07", "most_vp C07"]
    assert None not in result.state.offer


@pytest.mark.parametrize(
    ("offer", "recharges", "expected_taken", "vp"),
    [
        (["C07", "C14", "C18", "C27"], 0, "C14", 4),
        (["C17", "C09", "C18", "C27"], 0, "C17", 2),
        (["C07", "C14", "C27", "C19"], 1, "C19", 8),
        (["C27", "C11", "C18", "C19"], 0, "C11", 1),
        (["C27", "C31", "C24", "C35"], 1, "C27", 8),
    ],
)
def test_b13_contract_is_selected_by_colour_vp_level_then_index(
    offer, recharges, expected_taken, vp
):
    result = play_contract_turn(*offer, recharges=recharges)
    assert (result.taken_items, result.baron.vp, result.baron.workers) == ([expected_taken], vp, 0)


AT_CONTRACT_LIMIT = {"fulfilled": ["C05", "C06", "C08"], "face_down": 3}


def test_b13_baron_at_contract_limit_takes_thaler_without_forfeit():
    result = SoloPositionBuilder().force_tile_actions("T15", **AT_CONTRACT_LIMIT).play_baron_turn(1)
    assert (result.taken_items, result.baron.thaler, result.list_reasons(events.ThalerTaken)) == (
        [], 5, ["contract_limit"],
    )  # fmt: skip


@pytest.mark.parametrize(
    ("offer", "recharges", "expected_reason"),
    [
        (["C27", "C31", "C24", "C35"], 0, "no_silver"),
        (["C07", "C14", "C17", None], 1, "no_gold"),
        ([None] * 4, 0, "no_silver"),
    ],
)
def test_b13_contract_is_forfeited_if_required_colour_is_not_offered(
    offer, recharges, expected_reason
):
    result = play_contract_turn(*offer, recharges=recharges)
    assert (result.taken_items, result.baron.vp, result.list_reasons(events.ActionsLost)) == (
        [],
        0,
        [expected_reason],
    )


def test_b13_drawing_last_contract_meets_end_condition():
    result = (
        SoloPositionBuilder()
        .force_tile_actions(CONTRACT)
        .set_side_board(offer=["C07", None, None, None])
    )
    result = result.set_deck_sizes(silver=0, gold=1).play_baron_turn(1)
    assert (result.state.conditions, result.baron.vp) == ((("contracts", 1),), 7)


def create_aussig_builder(challenges=()):
    builder = (
        SoloPositionBuilder(1, challenges)
        .force_tile_actions(ENERGIZE)
        .add_lines(0, "Aussig-Praha", "Zittau-Aussig")
    )
    return builder.add_piece(None, "N01", "Praha 3")


def test_e20_baron_energize_matches_rulebook_example():
    result = (
        create_aussig_builder()
        .add_piece(1, "mine 1", "Aussig mine 1")
        .add_nucleums("Zittau")
        .play_baron_turn(1)
    )
    assert result.energized_sites == [("Praha 3", "Zittau", (0, 0))]
    assert (result.baron.vp, result.baron.thaler, result.baron.achievements) == (1, 3, 0)
    assert (result.baron.workers, result.state.energized.bit_count()) == (0, 1)


def test_b14_energize_requires_coal_or_own_mine_but_no_nucleum():
    builder = create_aussig_builder().add_piece(0, "mine 1", "Aussig mine 2")
    assert builder.play_baron_turn(1).list_reasons(events.ActionsLost) == ["no_target"]
    result = builder.add_piece(1, "mine 1", "Aussig mine 1").play_baron_turn(1)
    assert (len(result.energized_sites), result.baron.vp) == (1, 0)


def create_riesa_builder():
    return (
        SoloPositionBuilder()
        .force_tile_actions(ENERGIZE)
        .add_lines(0, "Riesa-Dresden", "Dresden-Bautzen")
    )


def test_b14_b15_energize_prefers_government_then_lowest_own_then_neutral():
    builder = (
        create_riesa_builder()
        .add_piece(0, "residence 1", "Dresden 1")
        .add_piece(None, "N01", "Dresden 4")
    )
    assert builder.play_baron_turn(1).energized_sites == [("Dresden 4", "Riesa", (0, 1))]
    assert builder.add_piece(1, "factory 3", "Riesa 1").play_baron_turn(1).energized_sites == [
        ("Riesa 1", "Riesa", (0, 3))
    ]
    assert builder.add_piece(1, "factory 2", "Bautzen 2").play_baron_turn(1).energized_sites == [
        ("Bautzen 2", "Riesa", (0, 2))
    ]
    result = builder.add_piece(1, "laboratory 4", "Riesa 2").play_baron_turn(1)
    assert result.energized_sites == [("Riesa 2", "Riesa", (0, 4))]
    assert (result.state.coal_sold, result.baron.thaler) == ((0, 4), 3)


@pytest.mark.parametrize(
    ("owner", "piece", "expected_reason"), [(None, "N01", "neutral_coal"), (1, "factory 1", "coal")]
)
def test_b15_coal_by_level_applies_only_to_own_buildings(owner, piece, expected_reason):
    result = create_riesa_builder().add_piece(owner, piece, "Dresden 4").play_baron_turn(1)
    assert result.list_reasons(events.Energized)[-1] == f"{expected_reason} Silesia"


@pytest.mark.parametrize(("card", "site"), [("L01", "Riesa 2"), ("L02", "Dresden 4")])
def test_b14_target_ties_are_broken_by_card_then_lowest_requirement(card, site):
    builder = (
        create_riesa_builder()
        .add_piece(None, "N07", "Dresden 3")
        .add_piece(None, "N05", "Dresden 4")
    )
    assert (
        builder.add_piece(None, "N09", "Riesa 2").play_baron_turn(1, card).energized_sites[0][0]
        == site
    )


def test_b14_b15_plant_choice_prefers_own_network_then_nucleum_and_awards_vp():
    builder = create_riesa_builder().add_lines(
        0, "Dresden-Glashütte", "Bautzen-Zittau", "Zittau-Aussig"
    )
    builder.add_piece(None, "N01", "Dresden 4").add_piece(1, "mine 1", "Aussig mine 1")
    builder.add_piece(1, "mine 2", "Brüx mine 2").add_piece(0, "turbine 1", "Glashütte turbine 1")
    result = builder.add_nucleums("Glashütte").play_baron_turn(1)
    assert (result.energized_sites[0][1], result.baron.vp, result.player.thaler) == (
        "Glashütte",
        1,
        4,
    )
    builder.add_piece(1, "turbine 1", "Zittau turbine 1").add_piece(
        1, "turbine 2", "Zittau turbine 2"
    )
    result = builder.add_piece(1, "turbine 3", "Plauen turbine 1").play_baron_turn(1)
    assert (result.energized_sites[0][1], result.baron.vp) == ("Zittau", 2)


@pytest.mark.parametrize(
    ("sold", "draws", "expected_coal"),
    [
        ({"Ruhr": 4, "Silesia": 2}, [], (0, 2)),
        ({"Ruhr": 0, "Silesia": 2}, [], (2, 0)),
        ({"Ruhr": 3, "Silesia": 5}, [], (2, 0)),
        ({"Ruhr": 1, "Silesia": 1}, ["Silesia"], (1, 1)),
        ({"Ruhr": 0, "Silesia": 1}, ["Silesia"], (1, 1)),
        ({"Ruhr": 0, "Silesia": 1}, ["Ruhr"], (2, 0)),
    ],
)
def test_b15_coal_area_is_selected_by_price_then_wagons_then_chance(sold, draws, expected_coal):
    builder = (
        create_riesa_builder()
        .add_lines(0, "Leipzig-Riesa")
        .set_coal_sold(**sold)
        .add_piece(1, "factory 2", "Riesa 1")
    )
    assert builder.play_baron_turn(1, *draws).energized_sites[0][2] == expected_coal


@pytest.mark.parametrize(("tile", "expected_cost"), [("SA4", 2), ("Directive", 1)])
def test_b16_baron_turbines_charge_thaler_and_give_baron_vp(tile, expected_cost):
    builder = (
        SoloPositionBuilder().add_lines(0, "Zittau-Aussig", "Aussig-Praha").add_nucleums("Zittau")
    )
    builder.add_piece(0, "mine 1", "Aussig mine 1", cubes=3).add_piece(0, "residence 3", "Praha 1")
    builder.add_piece(1, "turbine 1", "Zittau turbine 1").add_piece(
        1, "turbine 2", "Zittau turbine 2"
    )
    state = begin_action(builder.build_state(), tile, "energize")
    *opening_moves, switch_on = list_energize_moves("Praha 1", "Zittau", 1)
    result = TurnRecorder(
        state, *opening_moves, *["add uranium from mine 1 through a turbine of seat 1"] * 2
    )
    result.play_moves(switch_on)
    assert (result.player.thaler, result.baron.vp, result.baron.thaler) == (4 - expected_cost, 2, 3)


def _create_started_game(challenges):
    state = nucleum.new_game(1, barons=1, challenges=challenges)
    complete_setup(state)
    return state


def _play_recharge_turn(challenges):
    return (
        SoloPositionBuilder(1, challenges)
        .configure_baron(STOPBLOCK, thaler=0, workers=0)
        .play_baron_turn()
        .baron
    )


def _measure_line_vp(challenges):
    return (
        SoloPositionBuilder(1, challenges).configure_baron("T46").play_baron_turn(1, "L01").baron.vp
    )


def _measure_milestone_vp(challenges):
    tiles = ["mines", "turbines", "factories", "residences"]
    builder = SoloPositionBuilder(1, challenges).set_side_board(milestone_tiles=tiles)
    state = (
        builder.add_piece(1, "mine 1", "Brüx mine 1")
        .add_piece(1, "residence 1", "Praha 1")
        .build_state()
    )
    return scoring.compute_score(state, state.players[1]).milestones


def _list_initial_coal_prices(challenges):
    state = _create_started_game(challenges)
    return [area.get_next_prices(state.coal_sold[area.index], 5) for area in state.map.coal]


OFFER = ("C07", "C11", "C27", "C31")
CHALLENGE_EFFECTS = {
    "deep-pockets": (
        lambda challenges: (
            _create_started_game(challenges).players[1].thaler,
            _play_recharge_turn(challenges).thaler,
        ),
        (3, 4),
        (4, 5),
    ),
    "full-payroll": (
        lambda challenges: (
            _create_started_game(challenges).players[1].workers,
            _play_recharge_turn(challenges).workers,
        ),
        (3, 3),
        (4, 4),
    ),
    "head-start": (
        lambda challenges: _create_started_game(challenges).players[1].sites.bit_count(),
        1,
        2,
    ),
    "royal-favour": (lambda challenges: _play_recharge_turn(challenges).markers, (1, 7), (1, 8)),
    "gold-standard": (
        lambda challenges: play_contract_turn(*OFFER, challenges=challenges).baron.vp,
        4,
        8,
    ),
    "busy-clerks": (
        lambda challenges: (
            play_contract_turn(*OFFER, challenges=challenges, **AT_CONTRACT_LIMIT).baron.vp
        ),
        0,
        4,
    ),
    "grand-openings": (_measure_line_vp, 0, 2),
    "showman": (
        lambda challenges: (
            create_aussig_builder(challenges)
            .add_piece(1, "mine 1", "Aussig mine 1")
            .play_baron_turn(1)
            .baron.vp
        ),
        0,
        2,
    ),
    "coal-shortage": (_list_initial_coal_prices, [(1, 1, 1, 1, 2)] * 2, [(2, 2, 2, 2, 3)] * 2),
    "exacting-king": (_measure_milestone_vp, 10, 12),
}
"""For each challenge: a measuring function, and its values without and with the challenge."""


@pytest.mark.parametrize("challenge", nucleum.new_game(2).component_index.challenges)
def test_challenge_changes_measured_value(challenge):
    measure, expected_without, expected_with = CHALLENGE_EFFECTS[challenge]
    assert (measure([]), measure([challenge])) == (expected_without, expected_with)
