"""Tests of Nucleum's three bot levels: legality and quality of their moves, and statistics of their
games.
"""

from collections import Counter
from functools import cache
from itertools import count, pairwise
from random import Random

import pytest

from net.protocol import limits
from nucleum_game.bots import nucleum as nucleum_bot
from nucleum_game.bots import random_bot
from nucleum_game.bots.nucleum import LEVELS, choose_moves
from rules import CHANCE, Dealer, IllegalMove, nucleum
from rules.nucleum import moves as m
from rules.nucleum import scoring, tasks
from rules.nucleum.component_index import MAIN_ACTIONS
from tests.support.games import ROOT
from tests.support.nucleum_positions import PositionBuilder, play_moves

PLAYER_COUNTS = [2, 3, 4]
SEEDS = range(3)


def play_game(bots, seed):
    """Play a game between `bots`. Return the final state and each decision as (state, moves)."""
    state, dealer, rng = nucleum.new_game(len(bots)), Dealer(seed), Random(seed)
    decisions = []
    while not state.is_over:
        assert state.round < 200
        seat = state.decider
        if seat == CHANCE:
            state.apply(dealer.draw(state))
            continue
        moves = bots[seat](state, rng)
        assert moves
        decisions.append((state.copy(), moves))
        for move in moves:
            assert state.decider == seat
            state.apply(move)
    return state, decisions


@cache
def get_cached_games(player_count):
    return [play_game([choose_moves] * player_count, seed) for seed in SEEDS]


def list_all_decisions():
    return [
        decision
        for player_count in PLAYER_COUNTS
        for _, decisions in get_cached_games(player_count)
        for decision in decisions
    ]


@pytest.mark.parametrize("player_count", PLAYER_COUNTS)
def test_games_have_realistic_length_and_scores(player_count):
    assert all(20 <= final_state.round <= 35 for final_state, _ in get_cached_games(player_count))
    scores = [
        score for final_state, _ in get_cached_games(player_count) for score in final_state.scores()
    ]
    assert sum(scores) / len(scores) > 80


@pytest.mark.parametrize("player_count", PLAYER_COUNTS)
def test_games_use_every_major_move_type(player_count):
    move_counts = Counter(
        type(move)
        for _, decisions in get_cached_games(player_count)
        for _, moves in decisions
        for move in moves
    )
    minimum_counts = {
        m.Build: 8, m.Energize: 3, m.AddUranium: 2, m.AddCoal: 2, m.LayRailway: 4, m.TakeTile: 4,
        m.Fulfil: 3, m.Unlock: 3, m.Recharge: 2,
    }  # fmt: skip
    for move_type, minimum in minimum_counts.items():
        assert move_counts[move_type] >= minimum * player_count * len(SEEDS), move_type


@pytest.mark.parametrize("player_count", PLAYER_COUNTS)
def test_bot_beats_random_players(player_count):
    for seat in range(player_count):
        bots = [
            choose_moves if other_seat == seat else random_bot.choose_moves
            for other_seat in range(player_count)
        ]
        assert play_game(bots, seed=seat)[0].winners() == [seat]


def test_decision_depends_only_on_state_and_does_not_mutate_it():
    for state, _ in get_cached_games(3)[0][1]:
        digest = state.digest()
        assert choose_moves(state, Random(1)) == choose_moves(
            nucleum.from_data(state.to_data()), Random(1)
        )
        assert state.digest() == digest


def test_bot_can_take_over_at_any_decision():
    def decide_with_mixed_bots(state, rng):
        return rng.choice([choose_moves, random_bot.choose_moves])(state, rng)[: rng.randint(1, 6)]

    task_types = set()
    for seed in range(6):
        for state, _ in play_game([decide_with_mixed_bots] * PLAYER_COUNTS[seed % 3], seed)[1]:
            task_types.add(type(state.tasks[-1]))
            if not isinstance(state.tasks[-1], tasks.Turn | tasks.Actions):
                play_moves(state, *choose_moves(state, Random(seed)))
    assert {tasks.PickSpace, tasks.PickUrbanSite, tasks.PickPlant, tasks.GatherFuel} <= task_types


def test_decision_contains_complete_actions_and_fits_one_proposal():
    for _, moves in list_all_decisions():
        type_counts = Counter(map(type, moves))
        assert type_counts[m.ChoosePiece] == type_counts[m.Build]
        assert type_counts[m.ChooseTarget] == type_counts[m.Energize]
        assert type_counts[m.StartRailway] <= type_counts[m.LayRailway]
        assert m.END_TURN not in moves[:-1]
        assert len(moves) <= limits.MAX_MOVES_PER_PROPOSAL


def iter_bot_moves():
    """Yield (state before the move, move, remaining moves of its decision) for every bot move."""
    for initial_state, moves in list_all_decisions():
        state = initial_state.copy()
        for index, move in enumerate(moves):
            yield state, move, moves[index + 1 :]
            state.apply(move)


def test_bot_converts_only_when_required():
    conversion_count = 0
    for state, move, remaining_moves in iter_bot_moves():
        if isinstance(move, m.ConvertUranium | m.ConvertWorker):
            conversion_count += 1
            with pytest.raises(IllegalMove):
                list(map(state.copy().apply, remaining_moves))
    assert conversion_count


def test_bot_never_skips_free_gain():
    for state, move, _ in iter_bot_moves():
        if move in (m.END_TURN, m.SKIP):
            for unplayed_move in state.legal_moves():
                assert not isinstance(unplayed_move, m.Fulfil | m.PlaceMarker)
                if isinstance(unplayed_move, m.Use):
                    assert unplayed_move.action in (*MAIN_ACTIONS, "paid_income")


def test_bot_never_recharges_twice_in_a_row():
    for player_count in PLAYER_COUNTS:
        for _, decisions in get_cached_games(player_count):
            turns = [
                (state.turn, moves)
                for state, moves in decisions
                if type(state.tasks[-1]) is tasks.Turn
            ]
            for seat in range(player_count):
                first_moves = [moves[0] for turn, moves in turns if turn == seat]
                assert (m.RECHARGE, m.RECHARGE) not in pairwise(first_moves)


def test_bot_places_best_last_marker():
    last_marker_decisions = [
        (decision_state, decision_moves)
        for decision_state, decision_moves in list_all_decisions()
        if type(decision_state.tasks[-1]) is tasks.PickLastMilestone
    ]
    assert last_marker_decisions
    for state, moves in last_marker_decisions:
        state_copy, seat = state.copy(), state.decider
        play_moves(state_copy, *moves)
        assert state_copy.scores()[seat] == scoring.forecast_score(state, state.players[seat]).total


def test_bot_prefers_uranium_to_expensive_coal():
    builder = (
        PositionBuilder(3)
        .configure_seat(0, hand=["T20"], thaler=9)
        .add_nucleums("Plauen")
        .set_coal_sold(Ruhr=4)
    )
    builder.add_lines(1, "Plauen-Joachimsthal").add_piece(
        0, "mine 1", "Joachimsthal mine 1", cubes=2
    )
    state = builder.add_piece(0, "factory 1", "Plauen 2").build_state()
    play_moves(state, "play T20", "achievements (T20a)")
    assert [str(move) for move in choose_moves(state, Random(1))] == [
        "energize (T20b)",
        "aim at Plauen 2",
        "use the plant in Plauen",
        "add uranium from mine 1",
        "switch on",
        "end turn",
    ]


def list_turn_start_states():
    return [state for state, _ in get_cached_games(2)[0][1] if type(state.tasks[-1]) is tasks.Turn]


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_position_budget_gives_deterministic_legal_moves(level):
    limited_level = LEVELS[level]._replace(evaluation_budget=1500)
    start_states = list_turn_start_states()
    for state in start_states[5::12] + start_states[-4:]:
        moves = choose_moves(state, Random(1), limited_level)
        assert moves == choose_moves(nucleum.from_data(state.to_data()), Random(2), limited_level)
        play_moves(state.copy(), *moves)


def test_search_depth_changes_some_decisions():
    lookahead_level, greedy_level, rng = (
        LEVELS["normal"],
        LEVELS["normal"]._replace(depth=1),
        Random(1),
    )
    assert any(
        choose_moves(state, rng, greedy_level) != choose_moves(state, rng, lookahead_level)
        for state in list_turn_start_states()[10:30]
    )


def test_time_budget_stops_search_at_deadline(monkeypatch):
    def count_clock_reads(seconds):
        clock = count()
        monkeypatch.setattr(nucleum_bot, "perf_counter", lambda: next(clock))
        play_moves(state.copy(), *choose_moves(state, Random(1), LEVELS["expert"], seconds))
        return next(clock) - 1

    state = list_turn_start_states()[10]
    assert (count_clock_reads(0.001), count_clock_reads(9), count_clock_reads(300)) == (1, 7, 210)


def test_bot_plays_against_barons():
    for barons in (1, 2):
        state, dealer = nucleum.new_game(1, barons=barons), Dealer(barons)
        while not state.is_over:
            play_moves(
                state,
                *[dealer.draw(state)] if state.decider < 0 else choose_moves(state, Random(1)),
            )
        assert state.scores()[0] > 80


def test_documented_example_plays_complete_game(capsys):
    example = (ROOT / "docs/bots.md").read_text("utf-8").split("```python\n")[1].split("```")[0]
    assert len(example.splitlines()) <= 20
    namespace = {}
    exec(example, namespace)
    assert namespace["state"].is_over
    assert capsys.readouterr().out == f"{namespace['state'].scores()}\n"
