"""Tests of the Baron's setup, turn types, Recharge, end conditions and score."""

import pytest

from rules import CHANCE, BadData, Dealer, nucleum
from rules.nucleum import board, events, scoring, tasks
from rules.nucleum.advice import baron as advice
from rules.nucleum.advice import forecast
from rules.nucleum.baron import building
from rules.nucleum.baron.queue import STOPBLOCK
from rules.nucleum.moves import END_TURN
from tests.support.nucleum_positions import play_moves
from tests.support.solo_positions import (
    CONTRACT,
    DEVELOP,
    URBANIZE,
    SoloPositionBuilder,
    TurnRecorder,
    complete_setup,
)


def create_game_on_empty_map(*cards, rubble=(), **options):
    """Set up a solo game without setup cards, so that the Barons build on an empty map.

    Returns the state and the (seat, piece, site) of each first building.
    """
    state = nucleum.new_game(1, **{"barons": 1, **options})
    for site in rubble:
        board.place_rubble(state, state.map.site[site])
    state.tasks = [task for task in state.tasks if not isinstance(task, tasks.DealSetupCard)]
    setup_events = complete_setup(state, *cards)
    return state, [
        (event.seat, event.piece, event.site)
        for event in setup_events
        if isinstance(event, events.Built)
    ]


def test_b1_setup_initializes_baron_queue_and_resources():
    state = nucleum.new_game(players=1, barons=1)
    complete_setup(state, "C", "T50", "T21", "SC4", "T21", "SC1", "T50", "SC3")
    player, baron = state.players
    assert baron.hand == ("SC4", "T21", "SC1", "T50", "SC3", "SC2", STOPBLOCK)
    assert (baron.thaler, baron.workers, baron.vp, baron.markers) == (3, 3, 0, (1,))
    assert (baron.contracts, state.waiting_nucleums) == ((None,) * 4, (True, True, True, False))
    assert (state.decider, player.thaler, player.workers, len(state.map.cities)) == (0, 4, 2, 17)
    assert state.decks["base"].left + state.decks["advanced"].left == 25
    assert not {"T50", "T21"} & set(state.decks["advanced"].unseen)
    assert [piece.row + 1 for piece in building.list_unbuilt_pieces(state, baron, "laboratory")][
        -3:
    ] == [2, 4, 3]


def test_b1_baron_experiment_is_drawn_from_unchosen_experiments():
    state = nucleum.new_game(1, barons=1)
    while state.decider == CHANCE:
        state.apply(Dealer(1).draw(state))
    play_moves(state, "choose Experiment B")
    assert [(move.item, weight) for move, weight in state.odds()] == [("A", 1), ("C", 1), ("D", 1)]


@pytest.mark.parametrize(
    ("draws", "expected_building"),
    [
        (["S6"], ("residence 1", "Dresden 1")),
        (["S13", "S11", "S4"], ("factory 1", "Chemnitz 1")),
        (["S7", "factory 1"], ("factory 1", "Bautzen 2")),
        (["S7", "laboratory 1"], ("laboratory 1", "Bautzen 1")),
    ],
)
def test_b2_setup_card_selects_first_building(draws, expected_building):
    state, buildings = create_game_on_empty_map(*draws)
    assert (buildings, state.players[1].thaler) == ([(1, *expected_building)], 3)


def test_b2_city_without_fitting_black_site_draws_another_card():
    _state, buildings = create_game_on_empty_map("S6", "S12", "S5", challenges=["head-start"])
    assert buildings == [(1, "residence 1", "Dresden 1"), (1, "laboratory 1", "Freiberg 1")]


@pytest.mark.parametrize(
    ("draws", "rubble", "expected_building"),
    [
        (["S6"], ["Dresden 1"], ("factory 1", "Dresden 3")),
        (["S1", "S4"], ["Leipzig 1", "Leipzig 4"], ("factory 1", "Chemnitz 1")),
    ],
)
def test_b2_first_building_skips_two_icon_government_site(draws, rubble, expected_building):
    assert create_game_on_empty_map(*draws, rubble=rubble)[1] == [(1, *expected_building)]


def test_b3_one_logic_card_applies_to_whole_turn_and_retries():
    builder = (
        SoloPositionBuilder()
        .configure_baron("T06", "SB4", workers=0)
        .add_piece(1, "mine 1", "Aussig mine 1")
    )
    result = builder.add_rubble("Aussig mine 2").play_baron_turn(1, "L01", 1)
    assert [event.uses[0].source for event in result.filter_events(events.ActionsLost)] == [
        "T06",
        "T06",
        "SB4",
    ]
    assert (result.state.solo.card, result.state.solo.seen) == ("", ("L01",))


def test_b3_logic_card_is_drawn_only_when_needed():
    assert (
        SoloPositionBuilder().force_tile_actions(CONTRACT).play_baron_turn(1).state.solo.seen == ()
    )
    result_without_thaler = (
        SoloPositionBuilder().set_queue(URBANIZE).configure_baron(thaler=0).play_baron_turn(1)
    )
    assert (
        result_without_thaler.list_reasons(events.ActionsLost),
        result_without_thaler.state.solo.seen,
    ) == (["no_thaler"], ())


def test_b3_empty_logic_deck_is_reshuffled():
    state = SoloPositionBuilder().force_tile_actions(URBANIZE).build_turn_end_state()
    cards = list(state.component_index.logic_card)
    for seen_cards, expected_cards in ((cards[:14], ["L15"]), (cards, cards)):
        data = state.to_data()
        data["solo"]["seen"] = seen_cards
        state_copy = nucleum.from_data(data)
        play_moves(state_copy, "end turn", "draw 1")
        assert [move.item for move in state_copy.legal_moves()] == expected_cards
    assert TurnRecorder(state_copy, "draw L15").state.solo.seen == ("L15",)


def test_b4_die_faces_weight_queue_positions():
    state = SoloPositionBuilder().build_turn_end_state()
    assert advice.count_die_faces(state, state.players[1]) == {
        "SB1": 2,
        "SB2": 2,
        "SB3": 1,
        "SB4": 1,
    }
    play_moves(state, "end turn")
    assert [(move.item, weight) for move, weight in state.odds()] == [
        ("1", 2), ("2", 2), ("3", 1), ("4", 1),
    ]  # fmt: skip


def test_b4_roll_past_stopblock_selects_preceding_tile():
    builder = SoloPositionBuilder().set_queue("SB1", CONTRACT, STOPBLOCK, "SB2")
    assert advice.count_die_faces(
        builder.build_turn_end_state(), builder.build_turn_end_state().players[1]
    ) == {"SB1": 2, CONTRACT: 4}
    result = builder.play_baron_turn(4)
    assert result.list_reasons(events.DieRolled) == ["stopblock_cuts"]
    assert result.baron.hand == ("SB1", STOPBLOCK, "SB2", CONTRACT)


@pytest.mark.parametrize(
    ("builder", "expected_reason"),
    [
        (SoloPositionBuilder().configure_baron(STOPBLOCK), "stopblock_first"),
        (SoloPositionBuilder().configure_baron(thaler=0, workers=0), "nothing_left"),
    ],
)
def test_b4_baron_recharges_at_stopblock_or_without_resources(builder, expected_reason):
    assert (
        advice.predict_next_turn(
            builder.build_turn_end_state(), builder.build_turn_end_state().players[1]
        )
        == "recharge"
    )
    assert builder.play_baron_turn().list_reasons(events.Recharged) == [expected_reason]


def test_b4_baron_without_possible_action_exhausts_queue_and_recharges():
    result = SoloPositionBuilder().set_queue("T06", "T07", "T04").configure_baron(thaler=0)
    for link in ("Leipzig-Grimma", "Plauen-Zwickau"):
        result.add_lines(0, link)
    result = result.play_baron_turn(1, 1, 1)
    assert (
        len(result.filter_events(events.ActionsLost)),
        result.baron.vp,
        result.baron.thaler,
    ) == (6, 0, 4)
    assert result.list_reasons(events.Recharged) == ["retry", "stopblock_first"]
    assert result.baron.hand == ("T06", "T07", "T04", STOPBLOCK)


def test_b9_actions_follow_fixed_order_and_each_costs_one_thaler():
    builder = (
        SoloPositionBuilder()
        .force_tile_actions("T06", thaler=1)
        .add_piece(1, "factory 1", "Grimma 3")
    )
    result = builder.play_baron_turn(1, "L02")
    assert (result.built_pieces, result.baron.thaler) == ([("residence 1", "Grimma 1")], 0)
    assert result.list_reasons(events.ActionsLost) == ["no_thaler"]


def test_b9_subsidize_resolves_last_and_always_gives_one_thaler():
    assert (
        SoloPositionBuilder()
        .set_queue(URBANIZE)
        .configure_baron(thaler=0)
        .play_baron_turn(1)
        .baron.thaler
        == 1
    )
    baron = SoloPositionBuilder().force_tile_actions("T46").play_baron_turn(1).baron
    assert (baron.thaler, baron.vp, baron.income) == (5, 0, (1, 1, 1))


def test_e21_b17_baron_recharge_matches_rulebook_example():
    builder = (
        SoloPositionBuilder()
        .configure_seat(0, markers=[4])
        .configure_baron(STOPBLOCK, fulfilled=["C07"], face_down=1)
    )
    result = builder.play_baron_turn()
    baron = result.baron
    assert (baron.thaler, baron.workers, baron.markers, baron.face_down) == (7, 6, (1, 7), 0)
    assert (baron.vp, result.player.vp) == (6, 2)
    assert baron.hand == ("SB1", "SB2", "SB3", "SB4", STOPBLOCK)
    assert result.state.waiting_nucleums == (True, True, True, False)


def test_b17_markers_stop_at_top_of_track_and_give_no_reward():
    builder = SoloPositionBuilder(2).configure_baron(STOPBLOCK, seat=2)
    for recharge_count, expected_markers in ((3, (1, 7, 13, 24, 40)), (4, (1, 7, 13, 24, 40))):
        baron = builder.configure_baron(STOPBLOCK, recharges=recharge_count).play_baron_turn().baron
        assert (baron.markers, baron.vp) == (expected_markers, 0)


def test_b17_empty_worker_reserve_gives_no_thaler():
    baron = SoloPositionBuilder().configure_baron(STOPBLOCK, workers=17).play_baron_turn().baron
    assert (baron.workers, baron.thaler) == (18, 7)


def test_b17_initial_marker_counts_on_kings_day():
    state = SoloPositionBuilder().configure_baron(recharges=1).build_state()
    play_moves(state, "recharge", "place a marker on 0")
    assert [player.vp for player in state.players] == [0, 8]


def test_b18_third_baron_recharge_triggers_end_without_condition():
    result = (
        SoloPositionBuilder()
        .configure_seat(0, markers=[0, 0, 0])
        .configure_baron(STOPBLOCK, recharges=2)
        .play_baron_turn(round=9)
    )
    assert (result.state.last_round, result.state.conditions, result.baron.vp) == (10, (), 8)
    assert forecast.list_condition_progress(result.state)[2].met_by == 1


def test_b18_third_player_recharge_meets_no_condition():
    state = (
        SoloPositionBuilder(2)
        .configure_seat(0, markers=[0, 0])
        .configure_baron(recharges=3)
        .configure_baron(seat=2, recharges=3)
    )
    state = state.add_end_conditions("vp", "tiles").build_state()
    play_moves(state, "recharge", "place a marker on 0")
    assert (state.players[0].vp, len(state.conditions)) == (0, 2)


def test_b18_baron_at_seventy_vp_meets_no_condition():
    result = SoloPositionBuilder().force_tile_actions(CONTRACT, vp=69).play_baron_turn(1)
    assert (result.baron.vp, result.state.conditions) == (72, ())


def test_b18_baron_can_meet_tile_condition_and_two_conditions_end_game():
    result = (
        SoloPositionBuilder().add_end_conditions("vp").set_deck_sizes(tiles=1).set_queue(DEVELOP)
    )
    result = result.configure_baron(workers=0).play_baron_turn(1, round=5)
    assert (result.state.conditions[1], result.baron.vp, result.state.last_round) == (
        ("tiles", 1),
        3,
        6,
    )


def test_b18_last_baron_turn_is_two_free_energize_actions():
    builder = (
        SoloPositionBuilder()
        .add_end_conditions("vp", "tiles")
        .configure_baron(STOPBLOCK, thaler=0)
        .add_lines(1, "Riesa-Dresden")
    )
    builder.add_piece(1, "residence 1", "Dresden 1").add_piece(1, "factory 1", "Riesa 1")
    result = builder.add_piece(1, "factory 2", "Dresden 3").play_baron_turn(round=9, last_round=9)
    assert [site for site, _plant, _coal in result.energized_sites] == ["Dresden 1", "Riesa 1"]
    assert (result.baron.thaler, result.baron.recharges, result.state.is_over) == (0, 0, True)


def test_e22_b19_baron_score_matches_rulebook_example():
    builder = SoloPositionBuilder().configure_baron(vp=85, thaler=7, workers=4)
    builder.set_side_board(milestone_tiles=["laboratories", "buildings", "factories", "residences"])
    builder.add_lines(1, "Dresden-Bautzen", "Aussig-Praha")
    for piece, site, is_energized in (
        ("factory 4", "Praha 2", True),  # 2 for each of 3 factories in its network, doubled
        ("factory 1", "Praha 3", True),
        ("factory 2", "Praha 4", True),
        ("residence 2", "Praha 1", True),
        ("residence 1", "Dresden 1", False),
        ("laboratory 1", "Bautzen 1", True),
    ):
        builder.add_piece(1, piece, site, energized=is_energized)
    state = builder.build_state()
    assert scoring.compute_score(state, state.players[1]) == scoring.Score(85, 48, 0, 11, 32, 0)
    assert state.scores()[1] == 176


@pytest.mark.parametrize(("vp", "expected_winners"), [(5, [1]), (6, [0])])
def test_b19_player_loses_tie(vp, expected_winners):
    state = SoloPositionBuilder().configure_seat(0, vp=vp).build_state()
    assert (state.scores(), state.winners()) == ([vp + 1, 6], expected_winners)


def test_b20_two_barons_use_large_map():
    state = nucleum.new_game(1, barons=2)
    complete_setup(state, "D", "B")
    assert [(player.is_baron, player.experiment, len(player.hand)) for player in state.players] == [
        (False, "A", 5), (True, "D", 7), (True, "B", 7),
    ]  # fmt: skip
    assert state.map is state.component_index.maps[3]
    assert [player.sites.bit_count() for player in state.players] == [0, 1, 1]
    assert state.decks["base"].left + state.decks["advanced"].left == 30


@pytest.mark.parametrize(("other_recharge_count", "last_round"), [(1, None), (2, 2)])
def test_b20_end_requires_three_recharges_from_both_barons(other_recharge_count, last_round):
    builder = (
        SoloPositionBuilder(2)
        .configure_baron(STOPBLOCK, recharges=2)
        .configure_baron(STOPBLOCK, seat=2, recharges=other_recharge_count)
    )
    assert builder.play_baron_turn().state.last_round == last_round


def test_b20_player_must_outscore_both_barons():
    assert SoloPositionBuilder(2).configure_seat(0, vp=20).configure_baron(
        seat=2, vp=20
    ).build_state().winners() == [2]


def test_is_own_draw_is_false_for_baron_die_roll():
    state = forecast.simulate_moves(SoloPositionBuilder().build_turn_end_state(), [END_TURN])
    assert (state.decider, forecast.is_player_draw(state)) == (CHANCE, False)


@pytest.mark.parametrize(
    ("options", "message_pattern"),
    [
        ({"players": 2, "barons": 1}, "one player against one or two Barons"),
        ({"players": 1, "barons": 3}, "one player against one or two Barons"),
        ({"players": 1, "barons": -1}, "one player against one or two Barons"),
        ({"players": 1, "barons": "1"}, "one player against one or two Barons"),
        ({"players": 1}, "or one with a Baron"),
        ({"players": 2, "challenges": ["showman"]}, "only for a game against the Baron"),
        ({"players": 1, "barons": 1, "challenges": ["shoman"]}, "no challenge 'shoman'.*showman"),
        ({"players": 1, "barons": 1, "challenges": "showman"}, "a list of names"),
    ],
)
def test_new_game_rejects_invalid_solo_options(options, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        nucleum.new_game(**options)
