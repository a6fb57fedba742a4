"""Tests of complete seeded games.

NUCLEUM_TEST_POWERGRID_GAMES sets the game count. `pytest -s` prints the length of each game.
"""

import os
from random import Random
from typing import get_args

import msgpack
import pytest

from rules import CHANCE, powergrid
from rules.powergrid import advice, events, invariants, moves, storage
from tests.support.powergrid_positions import play_random_game

GAME_COUNT = int(os.environ.get("NUCLEUM_TEST_POWERGRID_GAMES", "10"))
MAX_MOVES = 5000


def round_trip_msgpack(data):
    return msgpack.unpackb(msgpack.packb(data))


class EventTracker:
    """A model of money, fuel supply and plants that is derived from events only."""

    def __init__(self, player_count):
        self.money = [50] * player_count
        self.supply = (0, 6, 18, 10)
        self.market, self.drawn_plants, self.discarded_plants = (
            set(range(3, 11)),
            set(range(3, 11)),
            set(),
        )

    def record_event(self, event):
        match event:
            case events.PlantBought() | events.FuelBought() | events.CityBuilt():
                self.money[event.seat] -= event.price
            case events.Paid():
                self.money[event.seat] += event.income
            case events.PlantFired() | events.PlantScrapped():
                self.supply = storage.add_fuel(self.supply, event.fuel)
            case events.Resupplied():
                self.supply = storage.subtract_fuel(self.supply, event.added)
        match event:
            case events.PlantDrawn():
                self.market.add(event.plant)
                self.drawn_plants.add(event.plant)
            case events.PlantBought() | events.PlantRemoved():
                self.market.remove(event.plant)
        if isinstance(event, events.PlantScrapped) or getattr(event, "why", "buried") != "buried":
            self.discarded_plants.add(event.plant)
        assert set(getattr(event, "market", self.market)) == self.market

    def assert_matches_state(self, state):
        deck = state.deck
        assert [player.money for player in state.players] == self.money
        assert min(self.money) >= 0
        assert state.supply == self.supply
        assert {plant.number for plant in state.market} == self.market
        owned_plants = [plant.number for player in state.players for plant in player.plants]
        buried_plants = deck.under if deck.has_step_three else deck.unseen
        assert sorted(
            [*self.market, *owned_plants, *buried_plants, *self.discarded_plants]
        ) == sorted(self.drawn_plants)
        unseen_count = (deck.top is not None) + deck.left if deck.has_step_three else 0
        assert len(self.drawn_plants) + unseen_count + state.terms.plants_removed == 42


@pytest.mark.parametrize("seed", range(GAME_COUNT))
def test_random_game_conserves_money_fuel_and_plants_and_terminates(seed):
    tracker = EventTracker(2 + seed % 5)
    for move_index, (state, _, emitted_events) in enumerate(play_random_game(seed)):
        for event in emitted_events:
            tracker.record_event(event)
        tracker.assert_matches_state(state)
        assert next(invariants.find_violations(state), None) is None
        assert bool(state.legal_moves()) != state.is_over
        assert move_index < MAX_MOVES
    assert emitted_events[-1] == events.GameOver(tuple(state.winners()))
    print(f"{move_index + 1} moves, {state.round} rounds")


@pytest.mark.parametrize("seed", range(5))
def test_game_reloaded_after_every_move_stays_identical(seed):
    reloaded_state, move_types = (
        powergrid.new_game(2 + seed % 5, map=("germany", "usa")[seed % 2]),
        set(),
    )
    for state, move, emitted_events in play_random_game(seed):
        previous_state, digest = reloaded_state.copy(), reloaded_state.digest()
        assert (
            reloaded_state.apply(
                powergrid.decode_move(round_trip_msgpack(powergrid.encode_move(move)))
            )
            == emitted_events
        )
        assert previous_state.digest() == digest != reloaded_state.digest()
        reloaded_state = powergrid.from_data(round_trip_msgpack(reloaded_state.to_data()))
        assert (reloaded_state.digest(), reloaded_state.decider) == (state.digest(), state.decider)
        assert reloaded_state.legal_moves() == state.legal_moves()
        assert len(set(map(str, state.legal_moves()))) == len(state.legal_moves())
        move_types.add(type(move))
    assert move_types == set(get_args(moves.Move.__value__))


@pytest.mark.parametrize("seed", range(5, 10))
def test_advice_matches_rules_for_every_seat(seed):
    rng = Random(seed)
    for state, _, _ in play_random_game(seed):
        if rng.random() < 0.15 or state.round == 0 or state.is_over:
            digest = state.digest()
            assert_spread_valid(state, rng.randrange(len(state.players)))
            assert_advice_consistent(state, rng.randrange(len(state.players)), rng)
            if state.decider >= 0 and state.decider != CHANCE:
                assert_advice_matches_legal_moves(state, state.decider, rng)
            assert state.digest() == digest


def assert_advice_consistent(state, seat, rng):
    city_names = rng.sample(list(state.map.city), 4)
    assert advice.quote_city(state, seat, city_names[0], city_names[1:]).city == city_names[0]
    assert (
        advice.best_firing(state, seat).powered == state.scores()[seat] or state.scores()[seat] > 20
    )
    assert advice.ranking(state)[0].seat in state.winners()
    assert (
        min(
            storage.subtract_fuel(
                advice.next_resupply(state).due, advice.next_resupply(state).added
            )
        )
        >= 0
    )
    assert sorted(advice.next_order(state)) == sorted(state.order)
    assert len(advice.lit_cities(state, seat)) <= state.players[seat].city_count


def assert_spread_valid(state, seat):
    loads = advice.spread(state, seat)
    assert (
        tuple(map(sum, zip(storage.NO_FUEL, *loads.values(), strict=True)))
        == state.players[seat].fuel
    )
    for number, load in loads.items():
        assert storage.can_store(
            storage.compute_capacity((state.component_index.plant[number],)), load
        )


def assert_advice_matches_legal_moves(state, seat, rng):
    legal_moves, state_copy = set(state.legal_moves()), state.copy()
    if state.phase == "building":
        buildable_cities = [
            city for city in state.map.city if not advice.quote_city(state, seat, city).obstacle
        ]
        assert legal_moves == {moves.FINISH, *map(moves.Build, buildable_cities)}
    elif state.phase == "resources":
        possible_buys = [
            buy
            for buy in moves.BUY_MOVES
            if not advice.quote_fuel(state, seat, buy.resource).obstacle
        ]
        assert legal_moves == {moves.FINISH, *possible_buys}
        if not (basket := advice.fuel_to_run(state, seat)).obstacle:
            assert sum(state_copy.apply(move)[0].price for move in basket.moves) == basket.cost
            assert advice.firings_of(
                state_copy, seat, [plant.number for plant in state_copy.players[seat].plants]
            )
    elif state.phase == "bureaucracy":
        firing = rng.choice(list(advice.firings(state, seat)))
        for move in firing.moves:
            state_copy.apply(move)
        assert state_copy.apply(moves.FINISH)[0].income == firing.income
    elif state.phase == "auction" and not state.scrapping:
        quotes = [advice.quote_bid(state, seat, plant.number) for plant in state.market]
        bids = {quote.move(bid) for quote in quotes if not quote.obstacle for bid in quote.bids}
        assert legal_moves - {moves.PASS, moves.DROP_OUT} == bids
