"""Helpers that play moves in a Power Grid state and inspect it."""

import copy
from random import Random

from rules import CHANCE, Dealer, powergrid
from rules.powergrid import advice, market
from rules.powergrid.moves import DROP_OUT, FINISH, PASS, Offer

HIGH_MARKET = (30, 31, 32, 33, 34, 35, 36, 37)
"""A plant market whose numbers exceed any city count, so that no plant is removed as too small."""


def play_moves(state, *moves):
    """Apply `moves` and return all their events."""
    return [event for move in moves for event in state.apply(move)]


def buy_plant(state, plant):
    """Make the decider buy `plant` at face value while all other bidders drop out, and return the
    events.
    """
    events = play_moves(state, Offer(plant, plant))
    while state.auction:
        events += play_moves(state, DROP_OUT)
    return events


def finish_phase(state):
    """Apply `PASS` (in an auction phase) or `FINISH` for every seat in `state.waiting`, and return
    the events.
    """
    move = PASS if state.phase == "auction" else FINISH
    return play_moves(state, *[move] * len(state.waiting))


def build_first_cities(state, count=1):
    """Apply the decider's first legal build move in `state` `count` times, and return
    the events.
    """
    return [event for _ in range(count) for event in state.apply(state.legal_moves()[1])]


def filter_events(event_type, events):
    return [event for event in events if isinstance(event, event_type)]


def get_market_numbers(state):
    return market.get_plant_numbers(state.market)


def get_plant_numbers(state, seat):
    return market.get_plant_numbers(state.players[seat].plants)


def list_next_fuel_prices(state):
    """Return the price of the next coal, oil, garbage and uranium token."""
    return [prices[0] for prices in advice.quote_basket(state, 0, (1, 1, 1, 1)).prices]


def edit_components(apply_edit):
    """Return a copy of the standard components, modified in place by `apply_edit`."""
    data = copy.deepcopy(powergrid.standard_components())
    apply_edit(data)
    return data


def play_random_game(seed, components=None):
    """Play a random game, yielding (state, move, events) after each move.

    Seeds 0 to 9 cover every combination of map and player count.
    """
    map_name = ("germany", "usa")[seed % 2]
    state = powergrid.new_game(2 + seed % 5, map=map_name, components=components)
    dealer, rng = Dealer(seed), Random(seed)
    while not state.is_over:
        moves = state.legal_moves()
        # For some seeds, choose the move type first; otherwise the many bids would make passing and
        # dropping out rare.
        if seed % 3:
            move_type = rng.choice(list(dict.fromkeys(map(type, moves))))
            moves = [move for move in moves if type(move) is move_type][
                : 5 if seed % 3 == 1 else None
            ]
        move = dealer.draw(state) if state.decider == CHANCE else rng.choice(moves)
        yield state, move, state.apply(move)
