"""Tests of phase 2: plant auctions and scrapping."""

import pytest

from rules import CHANCE
from rules.powergrid import advice, events
from rules.powergrid.advice import Obstacle
from rules.powergrid.moves import DROP_OUT, PASS, DrawPlant, Offer, Raise, Scrap
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import (
    HIGH_MARKET,
    buy_plant,
    filter_events,
    finish_phase,
    get_market_numbers,
    get_plant_numbers,
    play_moves,
)


def test_offer_ranges_from_current_plant_number_to_balance():
    state = build_state("auction", offered=(14, 15, 16, 17, 18, 19, 20, 21), money=[15])
    assert state.legal_moves() == (PASS, Offer(14, 14), Offer(14, 15), Offer(15, 15))
    high_balance_state = build_state("auction", money=[100])
    assert {move.plant for move in high_balance_state.legal_moves()[1:]} == {3, 4, 5, 6}


def test_passing_is_illegal_in_round_1():
    assert PASS not in build_state("auction", round=1).legal_moves()


def test_bidding_follows_seat_order_not_player_order():
    state = build_state("auction", 4, order=(2, 1, 0, 3), money=[50, 50, 50, 6])
    assert play_moves(state, Offer(4, 4)) == [events.Offered(2, 4, 4)]
    assert (state.decider, state.legal_moves()) == (3, (DROP_OUT, Raise(5), Raise(6)))
    emitted_events = play_moves(state, Raise(5), DROP_OUT, Raise(9), Raise(10))
    assert [event.seat for event in emitted_events] == [3, 0, 1, 2]
    assert state.legal_moves() == (DROP_OUT,)
    emitted_events = play_moves(state, DROP_OUT, Raise(11), DROP_OUT)
    assert emitted_events[-1] == events.PlantBought(1, 4, 11, (3, 5, 6, 7, 8, 9, 10))
    assert [player.money for player in state.players] == [50, 39, 50, 6]


def test_outbid_opener_offers_again_and_drop_out_lasts_one_auction():
    state = build_state("auction")
    play_moves(state, Offer(3, 3), DROP_OUT, Raise(4), DROP_OUT, DrawPlant(20))
    assert (state.decider, state.waiting, state.legal_moves()[0]) == (0, (0, 1), PASS)
    play_moves(state, Offer(4, 4))
    assert state.auction.bidders == (1, 0)


def test_pass_lasts_whole_phase_and_last_player_pays_face_value():
    state = build_state("auction")
    play_moves(state, PASS, Offer(3, 3))
    assert state.auction.bidders == (2, 1)
    play_moves(state, DROP_OUT, DrawPlant(20))
    assert state.legal_moves() == (PASS, Offer(4, 4), Offer(5, 5), Offer(6, 6), Offer(7, 7))
    play_moves(state, Offer(7, 7))
    assert (get_plant_numbers(state, 2), state.players[2].money) == ((7,), 43)


def test_phase_without_sale_replaces_lowest_plant():
    state = build_state("auction")
    assert finish_phase(state)[-1] == events.PlantRemoved(3, "unsold", (4, 5, 6, 7, 8, 9, 10))
    play_moves(state, DrawPlant(20))
    assert (state.phase, get_market_numbers(state)) == ("resources", (4, 5, 6, 7, 8, 9, 10, 20))


def test_phase_with_sale_keeps_lowest_plant():
    state = build_state("auction")
    buy_plant(state, 4)
    play_moves(state, DrawPlant(20), PASS, PASS)
    assert (state.phase, get_market_numbers(state)[0]) == ("resources", 3)


@pytest.mark.parametrize("last_move", [Offer(7, 7), PASS])
def test_player_order_is_recomputed_after_round_1_auctions(last_move):
    state = build_state("auction", round=1, money=[50, 50, 0 if last_move == PASS else 50])
    buy_plant(state, 3)
    play_moves(state, DrawPlant(20))
    buy_plant(state, 4)
    play_moves(state, DrawPlant(21), last_move, *[DrawPlant(22)] * (last_move != PASS))
    assert state.order == ((1, 0, 2) if last_move == PASS else (2, 1, 0))
    assert (state.phase, state.decider) == ("resources", state.order[-1])


def test_player_order_is_unchanged_after_later_auctions():
    state = build_state("auction")
    play_moves(state, PASS, PASS, Offer(6, 6), DrawPlant(20))
    assert state.order == (0, 1, 2)


def test_pass_is_only_move_without_affordable_plant():
    assert build_state("auction", offered=HIGH_MARKET, money=[29]).legal_moves() == (PASS,)


def test_empty_market_skips_auction_phase():
    assert build_state("auction", step=3, offered=(), left=0).phase == "resources"


def create_scrapping_state(plants, fuel, new_plant):
    offered = sorted({new_plant, *HIGH_MARKET} - {37})
    state = build_state("auction", plants=[plants], fuel=[fuel], offered=offered)
    buy_plant(state, new_plant)
    play_moves(state, DrawPlant(50))
    return state


def test_new_plant_cannot_be_scrapped():
    state = create_scrapping_state([13, 18, 22], (0, 0, 0, 0), 3)
    assert (state.decider, state.legal_moves()) == (0, (Scrap(13), Scrap(18), Scrap(22)))
    assert play_moves(state, Scrap(18)) == [events.PlantScrapped(0, 18, (0, 0, 0, 0))]
    assert get_plant_numbers(state, 0) == (3, 13, 22)


def test_plant_limit_is_four_with_two_players():
    state = build_state("auction", 2, plants=[[13, 18, 22]])
    buy_plant(state, 3)
    play_moves(state, DrawPlant(50))
    assert (get_plant_numbers(state, 0), state.decider) == ((3, 13, 18, 22), 1)


def test_scrapping_causes_no_additional_draw():
    state = create_scrapping_state([5, 13, 18], (2, 2, 0, 0), 22)
    emitted_events = play_moves(state, Scrap(5, coal=2, oil=2))
    assert (filter_events(events.PlantDrawn, emitted_events), state.decider, len(state.market)) == (
        [],
        1,
        8,
    )
    assert state.decider != CHANCE


def test_scrapped_plant_fuel_moves_to_new_plant_or_supply():
    state = create_scrapping_state([8, 13, 18], (6, 0, 0, 0), 10)
    discard_amounts = [move.coal for move in state.legal_moves() if move.plant == 8]
    assert discard_amounts == [2, 3, 4, 5, 6]  # Fuel that fits may also be discarded.
    stock = state.stock
    play_moves(state, Scrap(8, coal=2))
    assert (state.players[0].fuel[0], state.supply[0], state.stock) == (4, 2, stock)


def test_discarded_fuel_is_limited_to_scrapped_plant_capacity():
    state = create_scrapping_state([4, 8, 13], (10, 0, 0, 0), 20)
    assert max(move.coal for move in state.legal_moves() if move.plant == 4) == 4
    assert [move for move in state.legal_moves() if move.plant == 13] == [Scrap(13)]


def test_owner_chooses_whether_to_discard_coal_or_oil():
    state = create_scrapping_state([5, 13, 18], (2, 2, 0, 0), 29)
    minimal_discards = (Scrap(5, coal=2), Scrap(5, coal=1, oil=1), Scrap(5, oil=2))
    assert advice.scrap_choices(state, 0, 29) == {
        5: minimal_discards,
        13: (Scrap(13),),
        18: (Scrap(18),),
    }
    assert min(sum(move.fuel) for move in state.legal_moves() if move.plant == 5) == 2


@pytest.mark.parametrize(
    ("new_plant", "expected_move"), [(10, Scrap(5, oil=2)), (16, Scrap(5, coal=2))]
)
def test_scrap_choices_discard_overflow_of_coal_or_oil(new_plant, expected_move):
    assert advice.scrap_choices(
        create_scrapping_state([5, 13, 18], (2, 2, 0, 0), new_plant), 0, new_plant
    )[5] == (expected_move,)


def test_quote_bid_reports_obstacle():
    state = build_state("auction", 4, money=[50, 50, 50, 4], plants=[[], [20, 21, 22]])
    assert advice.quote_bid(state, 0, 7).obstacle == Obstacle.NOT_FOR_SALE
    assert advice.quote_bid(state, 3, 5).obstacle == Obstacle.MONEY
    quote = advice.quote_bid(state, 1, 5)
    assert (quote.bids, quote.must_scrap, quote.move(6)) == (range(5, 51), True, Offer(5, 6))
    play_moves(state, PASS, Offer(3, 3), DROP_OUT)
    obstacles = [advice.quote_bid(state, seat, 3).obstacle for seat in (0, 2, 3)]
    assert obstacles == [Obstacle.DONE_BUYING, Obstacle.DROPPED_OUT, None]
    assert advice.quote_bid(state, 3, 4).obstacle == Obstacle.OTHER_AUCTION
    assert advice.quote_bid(state, 3, 3).move(4) == Raise(4)


def test_quote_bid_ignores_last_seat_rule_outside_auction():
    assert advice.quote_bid(build_state("building", waiting=(0,)), 0, 5).bids == range(5, 51)
