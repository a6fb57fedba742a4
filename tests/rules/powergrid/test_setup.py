"""Tests of game setup, region selection and the plant deck."""

from collections import Counter

import pytest

from rules import CHANCE, BadData, Dealer, powergrid
from rules.powergrid import events
from rules.powergrid.moves import FINISH, ChooseRegion, DrawPlant, DrawSeat, DrawStepThree
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import (
    buy_plant,
    filter_events,
    finish_phase,
    get_market_numbers,
    list_next_fuel_prices,
    play_moves,
)


def test_new_game_has_initial_money_market_and_fuel():
    state = powergrid.new_game(4)
    assert [player.money for player in state.players] == [50] * 4
    assert [plant.number for plant in state.current_market] == [3, 4, 5, 6]
    assert [plant.number for plant in state.future_market] == [7, 8, 9, 10]
    assert list_next_fuel_prices(state) == [1, 3, 7, 14]
    assert (state.stock, state.supply) == ((24, 18, 6, 2), (0, 6, 18, 10))


@pytest.mark.parametrize(
    ("player_count", "expected_limits", "expected_deck_size"),
    [
        (2, (3, 4, 10, 21), 27),
        (3, (3, 3, 7, 17), 27),
        (4, (4, 3, 7, 17), 31),
        (5, (5, 3, 7, 15), 35),
        (6, (5, 3, 6, 14), 35),
    ],
)
def test_limits_and_deck_size_depend_on_player_count(
    player_count, expected_limits, expected_deck_size
):
    state = powergrid.new_game(player_count)
    terms = state.terms
    assert (
        terms.regions,
        terms.plant_limit,
        terms.step2_cities,
        terms.end_cities,
    ) == expected_limits
    assert state.deck.size == expected_deck_size


@pytest.mark.parametrize(
    ("map_name", "link_count", "choice_counts"),
    [("germany", 83, [13, 12, 6]), ("usa", 87, [12, 12, 6])],
)
def test_maps_have_expected_regions_and_links(map_name, link_count, choice_counts):
    map_index = powergrid.new_game(2, map=map_name).map
    assert [region.cities.bit_count() for region in map_index.regions] == [7] * 6
    assert len(map_index.links) == link_count
    assert [len(map_index.list_playable_region_sets(count)) for count in (3, 4, 5)] == choice_counts


def test_initial_player_order_is_drawn():
    state = powergrid.new_game(3, regions=["west", "east", "south"])
    assert state.odds() == [(DrawSeat(seat), 1) for seat in range(3)]
    emitted_events = play_moves(state, DrawSeat(2), DrawSeat(0), DrawSeat(1))
    assert emitted_events == [
        events.OrderSet((2, 0, 1)),
        events.RoundBegan(1),
        events.PhaseBegan("auction"),
    ]
    assert state.decider == 2


def test_players_choose_adjacent_regions_in_order():
    state = powergrid.new_game(2)
    play_moves(state, DrawSeat(1), DrawSeat(0))
    assert (state.decider, len(state.legal_moves())) == (1, 6)
    assert play_moves(state, ChooseRegion("south")) == [events.RegionChosen(1, "south")]
    assert state.decider == 0
    assert state.legal_moves() == (ChooseRegion("east"), ChooseRegion("southwest"))
    play_moves(state, ChooseRegion("southwest"))
    assert (state.decider, state.legal_moves()) == (1, (ChooseRegion("west"), ChooseRegion("east")))
    play_moves(state, ChooseRegion("west"))
    assert (state.phase, state.round, len(state.area.cities)) == ("auction", 1, 21)


def test_options_ignore_case_whitespace_and_order():
    canonical_state = powergrid.new_game(2, map="usa", regions=["south", "midwest", "northeast"])
    variant_state = powergrid.new_game(2, map=" USA ", regions=("Northeast ", "SOUTH", " midwest"))
    assert variant_state.digest() == canonical_state.digest()


@pytest.mark.parametrize(
    ("options", "message_pattern"),
    [
        ({"players": 1}, "2 to 6 players, not 1"),
        ({"players": 7}, "2 to 6 players, not 7"),
        ({"players": True}, "players"),
        ({"players": "3"}, "players"),
        ({"map": "France"}, "no map 'France'; choose from: germany, usa"),
        ({"regions": ["west", "east"]}, "need 3 different regions"),
        ({"regions": ["west", "east", "West"]}, "need 3 different regions"),
        ({"regions": []}, "need 3 different regions"),
        ({"regions": ["west", "east", "midwest"]}, "no region 'midwest'"),
        ({"regions": ["northwest", "northeast", "south"]}, "not connected"),
        ({"regions": "west"}, "regions"),
        ({"open_money": "yes"}, "open_money"),
        ({"barons": 1}, "barons"),
    ],
)
def test_from_options_rejects_invalid_options(options, message_pattern):
    with pytest.raises(BadData, match=message_pattern):
        powergrid.from_options({"players": 2, **options})


def test_open_money_is_stored_and_does_not_affect_moves():
    hidden_money_state, open_money_state = (
        powergrid.new_game(2),
        powergrid.new_game(2, open_money=True),
    )
    assert (
        hidden_money_state.open_money,
        powergrid.from_data(open_money_state.to_data()).open_money,
    ) == (
        False,
        True,
    )
    assert hidden_money_state.digest() != open_money_state.digest()
    assert hidden_money_state.legal_moves() == open_money_state.legal_moves()


def create_state_after_first_purchase():
    state = powergrid.new_game(2, regions=["west", "east", "south"])
    play_moves(state, DrawSeat(0), DrawSeat(1))
    buy_plant(state, 3)
    return state


def test_plant_13_is_drawn_first_then_any_unseen_plant():
    state = create_state_after_first_purchase()
    assert state.odds() == [(DrawPlant(13), 1)]
    play_moves(state, DrawPlant(13))
    assert get_market_numbers(state) == (4, 5, 6, 7, 8, 9, 10, 13)
    buy_plant(state, 4)
    assert Counter(weight for _, weight in state.odds()) == {1: 33}
    assert state.deck.left == 25


def test_removed_plants_are_never_drawn_and_step_3_card_is_last():
    state, dealer, draws = create_state_after_first_purchase(), Dealer(1), []
    while state.deck.has_step_three:
        if state.decider == CHANCE:
            draws.append(dealer.draw(state))
        state.apply(draws[-1] if state.decider == CHANCE else state.legal_moves()[0])
    assert (len(draws), len(set(draws)), draws[-1]) == (27, 27, DrawStepThree())
    assert {move.plant for move in draws[:-1]} | set(range(3, 11)) >= set(state.deck.unseen)


def test_player_order_sorts_by_cities_then_highest_plant():
    valerie, angelika, anna, dale = range(4)
    state = build_state(
        "bureaucracy", 4, cities=[4, 5, 6, 5], plants=[[20], [14, 15], [3], [4, 17]]
    )
    finish_phase(state)
    emitted_events = play_moves(state, state.legal_moves()[-1])
    assert filter_events(events.OrderSet, emitted_events) == [
        events.OrderSet((anna, dale, angelika, valerie))
    ]
    assert state.decider == anna


def test_resources_and_building_reverse_order_and_bureaucracy_does_not():
    state, turns = build_state("resources", order=(1, 2, 0)), []
    while state.decider != CHANCE:
        turns.append((state.phase, state.decider))
        play_moves(state, FINISH)
    reversed_turns = [(phase, seat) for phase in ("resources", "building") for seat in (0, 2, 1)]
    assert turns == [*reversed_turns, ("bureaucracy", 1), ("bureaucracy", 2), ("bureaucracy", 0)]
