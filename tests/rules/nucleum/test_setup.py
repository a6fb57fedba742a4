"""Tests of game setup, and the odds and order of every draw."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from rules import CHANCE, Dealer, nucleum
from rules.nucleum.events import NeutralBuilt, NucleumPlaced, TileDealt
from tests.support.nucleum_positions import (
    PositionBuilder,
    apply_pending_draws,
    begin_action,
    count_resources,
    list_legal_moves,
    play_moves,
)


def advance_to_deck(deck, player_count=3):
    """Return a new game advanced to its first draw from `deck`."""
    state = nucleum.new_game(player_count)
    while state.get_pending_draw()[0] != deck:
        state.apply(Dealer(1).draw(state))
    return state


def draw_setup_cards(player_count, *draws):
    state = advance_to_deck("setup", player_count)
    return state, play_moves(state, *[f"draw {item}" for item in draws])


def compute_probabilities(state):
    total = sum(weight for _, weight in state.odds())
    return {move.item: Fraction(weight, total) for move, weight in state.odds()}


def list_neutral_sites(events):
    return [event.site for event in events if isinstance(event, NeutralBuilt)]


@pytest.mark.parametrize(
    ("player_count", "city_count", "space_count"), [(2, 17, 31), (3, 19, 45), (4, 19, 45)]
)
def test_map_size_depends_on_player_count(player_count, city_count, space_count):
    map_index = nucleum.new_game(player_count).map
    assert (len(map_index.cities), len(map_index.spaces)) == (city_count, space_count)


@pytest.mark.parametrize(("first_game", "workers"), [(False, 2), (True, 3)])
def test_seat_starts_with_resources_and_initial_contract(first_game, workers):
    state = nucleum.new_game(4, first_game=first_game)
    apply_pending_draws(state)
    for seat in range(4):
        assert +count_resources(state, seat) == Counter(
            thaler=4, workers=workers, thaler_income=1, worker_income=1, vp_income=1
        )
    slots = sorted(player.contracts for player in state.players)
    assert slots == [(None, None, None, contract) for contract in ("C01", "C02", "C03", "C04")]


def test_experiments_are_drafted_in_reverse_order_and_seat_0_starts():
    state = nucleum.new_game(3)
    apply_pending_draws(state)
    for seat, choices, chosen_experiment in ((2, "ABCD", "C"), (1, "ABD", "A"), (0, "BD", "D")):
        assert state.decider == seat
        assert list_legal_moves(state) == [f"choose Experiment {name}" for name in choices]
        play_moves(state, f"choose Experiment {chosen_experiment}")
    assert (state.decider, state.round) == (0, 1)
    assert state.players[2].hand == ("SC1", "SC2", "SC3", "SC4", "Directive")


@pytest.mark.parametrize(
    ("player_count", "tiles", "silver", "gold"), [(2, 25, 4, 8), (3, 30, 7, 10), (4, 40, 10, 14)]
)
def test_a1_deck_sizes_after_setup_depend_on_player_count(player_count, tiles, silver, gold):
    state = nucleum.new_game(player_count)
    apply_pending_draws(state)
    deck_sizes = {name: deck.left for name, deck in state.decks.items()}
    assert (
        deck_sizes["base"] + deck_sizes["advanced"],
        deck_sizes["silver"],
        deck_sizes["gold"],
    ) == (tiles, silver, gold)
    assert [5 <= int(contract[1:]) <= 17 for contract in state.offer] == [True, True, False, False]
    assert all(18 <= int(contract[1:]) <= 35 for contract in state.offer[2:])
    assert (len(set(state.market) - {None}), len(state.purple)) == (5, 3)
    assert len(set(state.milestone_tiles)) == 4


def test_a2_first_setup_card_places_building_nucleum_then_rubble():
    state, events = draw_setup_cards(3, "S9", "N01")
    assert events == [NeutralBuilt("N01", "Marienberg 2"), NucleumPlaced(None, "Grimma")]
    assert [player.workers for player in state.players] == [2, 2, 2]
    state, events = draw_setup_cards(3, "S5", "N01")
    assert list_neutral_sites(events) == ["Freiberg 2"]
    assert "Freiberg 3" in state.to_data()["rubble"]


def test_a2_later_setup_cards_place_only_buildings_and_blank_is_not_redrawn():
    state, _ = draw_setup_cards(3, "S9", "N01")
    rubble = state.to_data()["rubble"]
    events = play_moves(state, "draw S13", "draw S4", "draw N02", "draw S12", "draw N03")
    assert list_neutral_sites(events) == ["Chemnitz 3", "Praha 4"]
    assert (state.to_data()["rubble"], state.to_data()["nucleums"]) == (rubble, ["Grimma"])
    assert state.decider == 2


def test_a2_city_missing_from_small_map_is_skipped():
    state, events = draw_setup_cards(2, "S11")
    assert (list_neutral_sites(events), state.get_pending_draw()) == ([], ("setup", 1))


@pytest.mark.parametrize(("building", "site"), [("N02", "Bautzen 1"), ("N03", "Bautzen 2")])
def test_a3_neutral_building_prefers_one_icon_site_without_red_site(building, site):
    assert list_neutral_sites(draw_setup_cards(4, "S7", building)[1]) == [site]


def test_a3_neutral_buildings_fill_red_sites_in_listed_order():
    assert list_neutral_sites(draw_setup_cards(4, "S1", "N01", "S2", "N02")[1]) == [
        "Leipzig 3",
        "Leipzig 4",
    ]


def test_a3_only_fitting_neutral_buildings_are_drawn_and_others_remain():
    state, _ = draw_setup_cards(4, "S7")
    assert compute_probabilities(state) == dict.fromkeys(
        ["N02", "N03", "N04", "N07", "N08", "N09"], Fraction(1, 6)
    )
    play_moves(state, "draw N02", "draw S1")
    assert set(compute_probabilities(state).values()) == {Fraction(1, 9)}
    assert "N01" in compute_probabilities(state)


def test_a3_full_city_gets_no_neutral_building():
    state, events = draw_setup_cards(2, "S13", "S4")
    assert (list_neutral_sites(events), state.get_pending_draw()) == ([], ("setup", 2))


@pytest.mark.parametrize(
    ("player_count", "card", "expected_sites"),
    [
        (4, "S1", []),
        (3, "S3", [
            "Leipzig 3", "Leipzig 4", "Dresden 1", "Dresden 5", "Zwickau 4",
            "Aussig mine 3", "Preßnitz mine 3",
            "Grimma turbine 3", "Zittau turbine 4", "Glashütte turbine 5",
        ]),
        (2, "S1", [
            "Grimma 3", "Dresden 4", "Praha 3", "Praha 4", "Preßnitz mine 2", "Joachimsthal mine 2",
        ]),
    ],
)  # fmt: skip
def test_a4_rubble_sites_depend_on_card_and_player_count(player_count, card, expected_sites):
    state, _ = draw_setup_cards(player_count, card, "N01")
    assert sorted(state.to_data()["rubble"]) == sorted(expected_sites)


def test_a4_urban_rubble_is_limited_to_five_tiles():
    state, _ = draw_setup_cards(3, "S6", "N01")
    urban_sites = [site for site in state.to_data()["rubble"] if len(site.split()) == 2]
    assert sorted(urban_sites) == ["Bautzen 1", "Grimma 2", "Marienberg 2", "Riesa 3", "Zwickau 4"]


def test_a4_rubble_blocks_site():
    state = (
        PositionBuilder()
        .add_piece(0, "factory 1", "Zwickau 2")
        .add_rubble("Zwickau 1", "Zwickau 4")
        .build_state()
    )
    play_moves(begin_action(state, "SA3", "urbanize"), "pick residence 1")
    assert list_legal_moves(state) == ["build on Zwickau 3"]


@pytest.mark.parametrize(
    ("player_count", "base_odds", "advanced_odds"),
    [(2, (1, 30), (1, 90)), (3, (1, 35), (1, 70)), (4, (1, 45), (1, 54))],
)
def test_first_tile_odds_account_for_removed_tiles(player_count, base_odds, advanced_odds):
    assert compute_probabilities(nucleum.new_game(player_count)) == {
        f"T{number:02}": Fraction(*base_odds if number <= 20 else advanced_odds)
        for number in range(1, 51)
    }


def test_tile_odds_account_for_earlier_draws():
    state = nucleum.new_game(2)
    play_moves(state, "draw T01", "draw T21", "draw T22")
    odds = compute_probabilities(state)
    assert (len(odds), odds["T02"], odds["T23"]) == (47, Fraction(1, 27), Fraction(8, 27 * 28))


def test_advanced_tile_odds_are_zero_once_quota_is_drawn():
    state = (
        PositionBuilder(2)
        .configure_seat(1, hand=[f"T{number}" for number in range(21, 31)])
        .build_state()
    )
    play_moves(begin_action(state, "SA1", "develop"), "take tile T05", "skip")
    assert compute_probabilities(state) == {
        f"T{number:02}": Fraction(1, 15) for number in range(6, 21)
    }


@pytest.mark.parametrize(
    ("deck", "size"),
    [("initial", 4), ("silver", 13), ("gold", 18), ("purple_1", 5), ("purple_2", 7),
     ("purple_3", 3), ("milestones", 8), ("setup", 13)],
)  # fmt: skip
def test_other_decks_have_uniform_odds_over_all_cards(deck, size):
    assert (
        list(compute_probabilities(advance_to_deck(deck, 2)).values()) == [Fraction(1, size)] * size
    )


def test_first_drawn_tile_fills_cheapest_slot():
    assert play_moves(nucleum.new_game(2), "draw T07") == [TileDealt("T07", 4)]


def test_deck_order_is_independent_of_play():
    def record_draws(play_seed):
        state, rng, draws_by_key = nucleum.new_game(3), random.Random(play_seed), {}
        while not state.is_over:
            if state.decider == CHANCE:
                move = draws_by_key[state.get_pending_draw()] = Dealer(7).draw(state)
            else:
                move = rng.choice(state.legal_moves())
            state.apply(move)
        return draws_by_key

    first_draws, second_draws = record_draws(1), record_draws(2)
    common_keys = first_draws.keys() & second_draws.keys()
    assert list(first_draws) != list(second_draws)
    assert {("base+advanced", 15), ("silver", 2), ("gold", 2)} <= common_keys
    assert all(first_draws[key] == second_draws[key] for key in common_keys)
