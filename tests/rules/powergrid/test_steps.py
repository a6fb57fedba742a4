"""Tests of the transitions to Steps 2 and 3, and the end of the game."""

import pytest

from rules import CHANCE, NOBODY
from rules.powergrid import advice, events
from rules.powergrid.moves import FINISH, PASS, Build, DrawPlant, DrawStepThree
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import (
    HIGH_MARKET,
    build_first_cities,
    buy_plant,
    filter_events,
    finish_phase,
    get_market_numbers,
    play_moves,
)

DRAW_STEP_3 = DrawStepThree()
BURIED_PLANTS = (40, 42, 44, 46, 50)
STEP_1_RESUPPLY, STEP_2_RESUPPLY, STEP_3_RESUPPLY = (4, 2, 1, 1), (5, 3, 2, 1), (3, 4, 3, 1)
"""Resupply amounts for three players."""


def create_state_before_step_3_card(phase, **overrides):
    overrides = {"offered": HIGH_MARKET, "step": 2, **overrides}
    return build_state(phase, left=0, under=BURIED_PLANTS, stock=(9, 9, 6, 2), **overrides)


def play_to_resupply(state):
    """Finish the current phase and return the fuel added by its resupply."""
    return filter_events(events.Resupplied, finish_phase(state))[0].added


def list_removed_plants(emitted_events):
    return [
        (event.plant, event.why) for event in filter_events(events.PlantRemoved, emitted_events)
    ]


def test_step_2_begins_after_building_and_replaces_one_plant():
    state = build_state(
        "building", cities=[6, 1], offered=HIGH_MARKET, waiting=(0, 2), stock=(9, 9, 6, 2)
    )
    build_first_cities(state)
    play_moves(state, FINISH)
    assert state.step == 1
    assert all(
        not state.houses[state.map.city[move.city].index] for move in state.legal_moves()[1:]
    )
    assert advice.next_resupply(state).due == STEP_2_RESUPPLY
    emitted_events = play_moves(state, FINISH, DrawPlant(20))
    assert (
        filter_events(events.StepBegan, emitted_events),
        list_removed_plants(emitted_events),
    ) == (
        [events.StepBegan(2)],
        [(30, "step2")],
    )
    assert (state.phase, get_market_numbers(state)) == ("bureaucracy", (20, *HIGH_MARKET[1:]))
    assert play_to_resupply(state) == STEP_2_RESUPPLY


@pytest.mark.parametrize(("player_count", "threshold"), [(2, 10), (3, 7), (4, 7), (5, 7), (6, 6)])
def test_step_2_requires_city_threshold_and_begins_once(player_count, threshold):
    def finish_building(city_count, step):
        state = build_state(
            "building", player_count, cities=[city_count], offered=HIGH_MARKET, step=step
        )
        return list_removed_plants(finish_phase(state)), state.step

    assert finish_building(threshold - 1, 1) == ([], 1)
    assert finish_building(threshold, 1) == ([(30, "step2")], 2)
    assert finish_building(threshold + 1, 2) == ([], 2)


@pytest.mark.parametrize("step", [1, 2])
def test_highest_plant_moves_under_deck_before_step_3(step):
    state = build_state("bureaucracy", offered=HIGH_MARKET, step=step)
    assert list_removed_plants(finish_phase(state)) == [(37, "buried")]
    assert (state.deck.under, DrawPlant(37) in state.legal_moves()) == ((37,), False)


def test_step_3_card_in_phase_2_takes_effect_at_end_of_phase():
    state = create_state_before_step_3_card("auction")
    buy_plant(state, 31)
    assert state.odds() == [(DRAW_STEP_3, 1)]
    assert play_moves(state, DRAW_STEP_3) == [events.StepThreeDrawn()]
    assert (
        state.step,
        state.is_step_three_pending,
        len(state.current_market),
        len(state.future_market),
    ) == (
        2,
        True,
        4,
        3,
    )
    buy_plant(state, 32)
    assert state.odds() == [(DrawPlant(number), 1) for number in BURIED_PLANTS]
    play_moves(state, DrawPlant(44))
    emitted_events = play_moves(state, PASS)
    assert list_removed_plants(emitted_events) == [(30, "step3")]
    assert emitted_events[-2:] == [events.StepBegan(3), events.PhaseBegan("resources")]
    assert (
        get_market_numbers(state)
        == (33, 34, 35, 36, 37, 44)
        == tuple(plant.number for plant in state.current_market)
    )


def test_step_3_card_after_phase_without_sale_counts_as_phase_2():
    state = create_state_before_step_3_card("auction")
    emitted_events = finish_phase(state) + play_moves(state, DRAW_STEP_3)
    assert list_removed_plants(emitted_events) == [(30, "unsold"), (31, "step3")]
    assert (state.step, state.phase, get_market_numbers(state)) == (3, "resources", HIGH_MARKET[2:])


def draw_step_3_card_while_building(step):
    own_cities = [
        "Essen",
        "Duisburg",
        "Münster",
        "Dortmund",
        "Düsseldorf",
        "Köln",
        "Aachen",
        "Trier",
    ]
    state = create_state_before_step_3_card(
        "building",
        step=step,
        cities=[own_cities, *[["Kassel"]] * step],
        money=[200],
        offered=(9, *HIGH_MARKET[1:]),
        waiting=(0, 2),
    )
    return state, build_first_cities(state) + play_moves(state, DRAW_STEP_3)


def test_step_3_card_in_phase_4_opens_third_houses_next_round():
    state, emitted_events = draw_step_3_card_while_building(step=2)
    assert list_removed_plants(emitted_events) == [(9, "small"), (31, "step3")]
    assert (state.step, state.decider, get_market_numbers(state)) == (2, 0, HIGH_MARKET[2:])
    assert advice.quote_city(state, 0, "Kassel").obstacle == advice.Obstacle.LATER_STEP
    assert Build("Kassel") not in state.legal_moves()
    assert advice.next_resupply(state).step == 3
    assert finish_phase(state)[-2:] == [events.StepBegan(3), events.PhaseBegan("bureaucracy")]
    emitted_events = finish_phase(state)
    assert (
        filter_events(events.Resupplied, emitted_events)[0].added,
        list_removed_plants(emitted_events),
    ) == (STEP_3_RESUPPLY, [(32, "lowest")])


def test_step_3_card_in_phase_2_opens_third_houses_same_round():
    state = create_state_before_step_3_card("auction", cities=[["Kassel"]] * 2)
    finish_phase(state)
    play_moves(state, DRAW_STEP_3)
    finish_phase(state)
    assert (state.round, play_moves(state, Build("Kassel"))[0].price) == (2, 20)


@pytest.mark.parametrize(
    ("player_count", "expected_amounts"),
    [
        (2, [(3, 2, 1, 1), (4, 2, 2, 1), (3, 4, 3, 1)]),
        (3, [STEP_1_RESUPPLY, STEP_2_RESUPPLY, STEP_3_RESUPPLY]),
        (4, [(5, 3, 2, 1), (6, 4, 3, 2), (4, 5, 4, 2)]),
        (5, [(5, 4, 3, 2), (7, 5, 3, 3), (5, 6, 5, 2)]),
        (6, [(7, 5, 3, 2), (9, 6, 5, 3), (6, 7, 6, 3)]),
    ],
)
def test_resupply_depends_on_step_and_player_count(player_count, expected_amounts):
    states = [
        build_state("bureaucracy", player_count, step=step, stock=(9, 9, 6, 2))
        for step in (1, 2, 3)
    ]
    assert list(map(play_to_resupply, states)) == expected_amounts


def test_step_2_replaces_lowest_plant_after_step_3_card_in_same_phase():
    state, _ = draw_step_3_card_while_building(step=1)
    emitted = finish_phase(state) + play_moves(state, DrawPlant(44))
    assert list_removed_plants(emitted) == [(32, "step2")]
    assert [event.step for event in filter_events(events.StepBegan, emitted)] == [2, 3]
    assert (state.phase, get_market_numbers(state), play_to_resupply(state)) == (
        "bureaucracy",
        (*HIGH_MARKET[3:], 44),
        STEP_3_RESUPPLY,
    )


def test_step_3_card_in_step_1_skips_step_2_below_city_threshold():
    state = create_state_before_step_3_card(
        "building", step=1, cities=[4], offered=(5, *HIGH_MARKET[1:]), waiting=(0,)
    )
    build_first_cities(state)
    play_moves(state, DRAW_STEP_3)
    emitted = finish_phase(state)
    assert (filter_events(events.StepBegan, emitted), list_removed_plants(emitted)) == (
        [events.StepBegan(3)],
        [],
    )
    assert get_market_numbers(state) == HIGH_MARKET[2:]


def test_step_3_card_drawn_as_step_2_replacement_counts_as_phase_4():
    state = create_state_before_step_3_card("building", step=1, cities=[7])
    emitted_events = finish_phase(state) + play_moves(state, DRAW_STEP_3)
    assert list_removed_plants(emitted_events) == [(30, "step2"), (31, "step3")]
    assert [event.step for event in filter_events(events.StepBegan, emitted_events)] == [2, 3]
    assert (state.phase, get_market_numbers(state), play_to_resupply(state)) == (
        "bureaucracy",
        HIGH_MARKET[2:],
        STEP_3_RESUPPLY,
    )


@pytest.mark.parametrize(
    ("step", "expected_resupply"), [(1, STEP_1_RESUPPLY), (2, STEP_2_RESUPPLY)]
)
def test_step_3_card_in_phase_5_takes_effect_next_round(step, expected_resupply):
    state = create_state_before_step_3_card("bureaucracy", step=step)
    assert play_to_resupply(state) == expected_resupply
    emitted_events = play_moves(state, DRAW_STEP_3)
    assert list_removed_plants(emitted_events) == [(30, "step3")]
    assert emitted_events[2:4] == [events.RoundBegan(3), events.StepBegan(3)]
    assert (get_market_numbers(state), state.deck.unseen) == (
        HIGH_MARKET[1:7],
        (37, *BURIED_PLANTS),
    )


def test_small_plant_is_still_replaced_after_step_3_card():
    state = create_state_before_step_3_card(
        "building", cities=[8], offered=(9, 10, 11, *HIGH_MARKET[3:]), waiting=(0,), money=[200]
    )
    build_first_cities(state)
    play_moves(state, DRAW_STEP_3)
    assert list_removed_plants(build_first_cities(state, 2)) == [(11, "small")]
    play_moves(state, DrawPlant(50))
    assert get_market_numbers(state) == (*HIGH_MARKET[3:], 50)


def test_market_shrinks_to_zero_when_deck_is_empty():
    state, market_sizes = build_state("bureaucracy", step=3, offered=HIGH_MARKET[:4], left=0), []
    while state.round < 7:
        assert state.decider != CHANCE
        finish_phase(state)
        market_sizes.append(len(state.market))
    assert market_sizes[:5] == [3, 2, 2, 2, 1]
    assert market_sizes[-1] == 0


def test_progress_reports_distance_to_steps_and_end():
    state = build_state("building", cities=[5, 2], left=4, under=BURIED_PLANTS, offered=HIGH_MARKET)
    assert advice.progress(state) == advice.Progress(5, 7, 17, 2, 12, 5)
    final_progress = advice.progress(build_state("building", cities=[17], step=3))
    assert (final_progress.to_step2, final_progress.to_step3, final_progress.is_last_round) == (
        0,
        0,
        True,
    )


@pytest.mark.parametrize(
    ("player_count", "threshold"), [(2, 21), (3, 17), (4, 17), (5, 15), (6, 14)]
)
def test_game_ends_after_building_phase_without_income(player_count, threshold):
    below_threshold_state = build_state("building", player_count, cities=[threshold - 1], step=2)
    finish_phase(below_threshold_state)
    assert below_threshold_state.phase == "bureaucracy"
    state = build_state(
        "building",
        player_count,
        cities=[threshold],
        step=2,
        plants=[[50]],
        order=tuple(range(player_count))[::-1],
    )
    play_moves(state, FINISH)
    assert (state.is_over, state.decider) == (False, 1)
    assert finish_phase(state)[-1] == events.GameOver((0,))
    assert (state.decider, state.legal_moves(), state.players[0].money) == (NOBODY, (), 50)


def test_game_end_takes_precedence_over_step_2():
    state = build_state("building", cities=[17], offered=HIGH_MARKET)
    assert not filter_events(events.StepBegan, finish_phase(state))
    assert (state.is_over, get_market_numbers(state)) == (True, HIGH_MARKET)


def create_finished_state(**overrides):
    state = build_state("building", step=3, **overrides)
    finish_phase(state)
    assert state.is_over
    return state


def test_final_score_uses_best_plant_set_and_triggering_player_can_lose():
    plants = [[20, 25, 36], [33, 44, 50], [21, 31]]
    state = create_finished_state(
        cities=[17, 14, 16], plants=plants, fuel=[(5, 0, 0, 0), (0,) * 4, (3, 2, 0, 0)]
    )
    assert (state.scores(), state.winners()) == ([12, 14, 10], [1])
    assert advice.ranking(state)[0] == advice.Rank(1, 1, 14, 50, 14, 15)
    assert len(advice.lit_cities(state, 0)) == 12


@pytest.mark.parametrize(
    ("money", "cities", "expected_ranks"),
    [
        ([9, 10, 8], [17, 12, 12], [(1, 1), (2, 0), (3, 2)]),
        ([9, 9, 9], [12, 17, 13], [(1, 1), (2, 2), (3, 0)]),
        ([9, 8, 9], [17, 17, 17], [(1, 0), (1, 2), (3, 1)]),
    ],
)
def test_ties_are_broken_by_money_then_cities_or_share_rank(money, cities, expected_ranks):
    state = create_finished_state(cities=cities, money=money, plants=[[13, 44], [18, 33], [50]])
    assert state.scores() == [6, 6, 6]
    assert [(rank.place, rank.seat) for rank in advice.ranking(state)] == expected_ranks
    assert state.winners() == [seat for rank_number, seat in expected_ranks if rank_number == 1]
