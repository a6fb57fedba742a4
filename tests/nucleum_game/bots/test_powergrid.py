"""Tests of Power Grid's bots on a small sample. The bot match tool measures their strength."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from net.protocol import limits
from nucleum_game import bots
from nucleum_game.bots import powergrid as powergrid_bot
from nucleum_game.bots.powergrid import LEVELS, choose_moves, evaluate_position
from rules import CHANCE, Dealer, GameLog, powergrid
from rules.powergrid.moves import DROP_OUT, FINISH, PASS, Build, Buy, Fire, Offer, Scrap
from rules.powergrid.position_builder import build_state
from tests.support.powergrid_positions import (
    HIGH_MARKET,
    build_first_cities,
    buy_plant,
    edit_components,
    play_moves,
)

FAST_LEVELS = {**LEVELS, "expert": replace(LEVELS["expert"], rollout_count=1, rollout_rounds=2)}
"""The bot levels, with the expert's rollouts reduced so that a test can play complete games."""
FOR_EACH_LEVEL = pytest.mark.parametrize("level", list(LEVELS))


def play_game(seat_kinds, seed, components=None):
    """Play a game between `seat_kinds` and return its `GameLog`.

    The log rejects any move that is not the decider's.
    """
    options = {"players": len(seat_kinds), "map": ("germany", "usa")[seed % 2]}
    log, dealer, rng = GameLog(powergrid, options, components), Dealer(seed), Random(seed)
    while not (state := log.state).is_over:
        assert state.round < 400
        if state.decider == CHANCE:
            moves = [dealer.draw(state)]
        elif seat_kinds[state.decider] == "random":
            moves = [rng.choice(state.legal_moves())]
        else:
            moves = choose_moves(state, rng, FAST_LEVELS[seat_kinds[state.decider]])
        assert len(moves) <= limits.MAX_MOVES_PER_PROPOSAL
        log.play_moves(moves)
    return log


def request_moves(state, level):
    digest, moves = state.digest(), bots.choose_bot_moves("powergrid", level, state, 1, 0)
    assert state.digest() == digest
    return moves


@pytest.mark.parametrize(
    ("stronger_level", "weaker_level", "min_wins"),
    [("easy", "random", 58), ("normal", "easy", 36), ("expert", "normal", 36)],
)
def test_level_beats_next_lower_level(stronger_level, weaker_level, min_wins):
    win_count = sum(
        seat in play_game([stronger_level, weaker_level][:: 1 - 2 * seat], seed).state.winners()
        for seed in range(30)
        for seat in (0, 1)
    )
    assert win_count >= min_wins


@FOR_EACH_LEVEL
@pytest.mark.parametrize("player_count", [2, 3, 4, 5, 6])
def test_bot_games_have_realistic_length_and_scores(level, player_count):
    state = play_game([level] * player_count, player_count).state
    assert 7 <= state.round <= 15
    assert max(state.scores()) >= state.terms.end_cities - 5
    assert min(state.scores()) >= 5


@FOR_EACH_LEVEL
@pytest.mark.parametrize(
    "apply_edit",
    [
        lambda data: data["tables"].update(starting_money=0),
        lambda data: data["tables"].update(payment=[5]),
        lambda data: data["tables"].update(payment=[200], house_cost=[0, 0, 0]),
        lambda data: [terms.update(plant_limit=1) for terms in data["tables"]["players"].values()],
        lambda data: [
            market.update(total=0, start=0) for market in data["tables"]["resources"].values()
        ],
        lambda data: [plant.update(cities=1) for plant in data["plants"]["plants"]],
    ],
)
def test_bots_finish_game_with_extreme_components(level, apply_edit):
    assert play_game([level] * 2, 1, edit_components(apply_edit)).state.is_over


@FOR_EACH_LEVEL
def test_bot_finishes_game_against_passive_player(level):
    state, dealer, rng = powergrid.new_game(2), Dealer(1), Random(1)
    while not state.is_over and state.round < 20:
        passive_moves = [dealer.draw(state) if state.decider == CHANCE else state.legal_moves()[0]]
        play_moves(
            state,
            *(
                choose_moves(state, rng, FAST_LEVELS[level])
                if state.decider == 1
                else passive_moves
            ),
        )
    assert (state.is_over, state.winners()) == (True, [1])


def create_state_one_city_from_end(rival_plants, **overrides):
    plants = [[33, 44, 50], rival_plants]
    return build_state(
        "building", step=3, cities=[16, 16], plants=plants, money=[90, 0], waiting=(0,), **overrides
    )


@FOR_EACH_LEVEL
def test_bot_triggers_end_only_when_winning(level):
    assert isinstance(request_moves(create_state_one_city_from_end([13]), level)[0], Build)
    losing_overrides = {"fuel": [(0, 0, 0, 0), (5, 0, 0, 1)], "offered": (30, 31, 38, 46)}
    assert request_moves(
        create_state_one_city_from_end([36, 39, 42], **losing_overrides), level
    ) == [FINISH]


@FOR_EACH_LEVEL
def test_losing_bot_ends_overlong_game(level):
    losing_overrides = {"fuel": [(0, 0, 0, 0), (5, 0, 0, 1)], "offered": (), "left": 0, "round": 20}
    assert isinstance(
        request_moves(create_state_one_city_from_end([36, 39, 42], **losing_overrides), level)[0],
        Build,
    )


@FOR_EACH_LEVEL
def test_bot_buys_and_burns_required_fuel(level):
    state = build_state("resources", plants=[[25]], cities=[5], waiting=(0,))
    assert request_moves(state, level)[:2] == [Buy("coal")] * 2
    state = build_state("bureaucracy", plants=[[4, 25]], cities=[5], fuel=[(4, 0, 0, 0)])
    assert request_moves(state, level) == [Fire(25, coal=2), FINISH]


@FOR_EACH_LEVEL
def test_bot_scraps_weakest_plant(level):
    state = build_state("auction", plants=[[3, 25, 26]], cities=[8], offered=HIGH_MARKET)
    buy_plant(state, 31)
    play_moves(state, state.legal_moves()[-1])
    assert request_moves(state, level) == [Scrap(3)]


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_bot_neither_overbids_nor_buys_weaker_plant(level):
    state = build_state("auction", money=[200, 200], offered=HIGH_MARKET)
    play_moves(state, Offer(30, 180))
    assert request_moves(state, level) == [DROP_OUT]
    assert request_moves(build_state("auction", plants=[[25, 26, 31]]), level) == [PASS]


def test_expert_never_buys_plant_weaker_than_its_weakest():
    plants = [[22, 24, 30], [10, 21, 28], [23, 26, 29], [18, 20, 25]]
    market = (11, 12, 14, 17, 32, 33, 36, 42)
    state = build_state(
        "auction", 4, step=2, plants=plants, cities=[10, 10, 9, 9], money=[115] * 4, offered=market
    )
    assert [choose_moves(state, Random(seed), LEVELS["expert"]) for seed in range(8)] == [
        [PASS]
    ] * 8


def create_endgame_state():
    plants = [[20, 21, 25, 27], [16, 24, 26, 28]]
    return build_state(
        "auction",
        2,
        step=3,
        plants=plants,
        cities=[16, 16],
        money=[150, 150],
        offered=HIGH_MARKET[:6],
    )


def test_same_seed_gives_same_moves():
    state = create_endgame_state()
    assert request_moves(state, "expert") == request_moves(
        powergrid.from_data(state.to_data()), "expert"
    )


@pytest.mark.parametrize(("time_limit", "max_seconds"), [(0.001, 0.001), (0.3, 0.3), (None, 2)])
def test_expert_stops_at_time_limit(monkeypatch, time_limit, max_seconds):
    """Check that the search stops within `max_seconds` under `time_limit`.

    Each read advances the fake clock by 10 ms, so the full rollout budget would take minutes.
    """
    state, clock_reads = create_endgame_state(), count()
    monkeypatch.setattr(powergrid_bot, "perf_counter", lambda: next(clock_reads) / 100)
    assert choose_moves(state, Random(1), LEVELS["expert"], time_limit)[0] in state.legal_moves()
    assert max_seconds * 0.8 <= next(clock_reads) / 100 <= max_seconds + 0.1


def test_evaluation_is_lead_in_elektro():
    even_state = build_state("resources", 2, plants=[[13], [18]], cities=[1, 1])
    richer_state = build_state("resources", 2, plants=[[13], [18]], cities=[1, 1], money=[80])
    digest = even_state.digest()
    assert evaluate_position(even_state, 0) == -evaluate_position(even_state, 1)
    assert 20 < evaluate_position(richer_state, 0) - evaluate_position(even_state, 0) < 80
    assert even_state.digest() == digest


def test_two_extra_elektro_change_evaluation_slightly():
    log = play_game(["normal"] * 4, 1)
    for fraction in (0.2, 0.5, 0.7, 0.8):
        state = log.get_state_at(int(len(log.steps) * fraction))
        richer_state = state.copy()
        richer_state.players[0].money += 2
        assert abs(evaluate_position(richer_state, 0) - evaluate_position(state, 0)) < 20


def test_evaluation_ranks_winner_above_loser():
    won_state = create_state_one_city_from_end([13])
    lost_state = create_state_one_city_from_end([36, 39, 42], fuel=[(0, 0, 0, 0), (5, 0, 0, 1)])
    for state in (won_state, lost_state):
        build_first_cities(state)
    assert evaluate_position(won_state, 0) > evaluate_position(won_state, 1)
    assert evaluate_position(lost_state, 0) < evaluate_position(lost_state, 1)


def test_evaluation_is_zero_sum_in_every_phase():
    log, seen_kinds = play_game(["easy"] * 3, 2), set()
    for move_count in range(len(log.steps) + 1):
        state = log.get_state_at(move_count)
        kind = state.phase, state.decider == CHANCE, bool(state.auction), bool(state.scrapping)
        if kind not in seen_kinds:
            seen_kinds.add(kind)
            assert sum(
                bots.evaluate_position("powergrid", state, seat) for seat in range(3)
            ) == pytest.approx(0, abs=1e-6)
    assert len({phase for phase, *_ in seen_kinds}) == 7
