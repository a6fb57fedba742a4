"""Tests of complete Nucleum games played with mouse events only."""

from random import Random
from typing import get_args

import pytest
from pygame import Vector2

from nucleum_game.scenes.results import ResultsScene
from rules import CHANCE, Dealer, nucleum
from rules.nucleum import moves, tasks
from tests.support.nucleum_mouse import choose_move_batch, perform_moves
from tools.scripted_app import BATCHED_TASKS


def play_to_end(driver, rng, is_preferred=lambda move: False, after_move=lambda: None):
    while not driver.match.state.is_over:
        if driver.view.is_narrating:
            driver.click(Vector2(640, 300))
        elif driver.view.is_local_decision:
            perform_moves(
                driver,
                choose_move_batch(driver.match.state, rng, is_preferred),
                drag=rng.random() < 0.5,
            )
            after_move()
        else:
            driver.advance_time(1)
    driver.wait_until_idle()
    assert isinstance(driver.app.scene, ResultsScene)


def test_mouse_games_use_every_move_type(open_nucleum_table):
    seen = {moves.Draw}

    def is_preferred(move):
        # Only technology B4 leads to a second slot's reward.
        enables_slot_reward = move in (moves.ChooseExperiment("B"), moves.Unlock("B4"))
        return enables_slot_reward or type(move) not in seen

    for player_count, seed in ((2, 1), (4, 2)):
        driver = open_nucleum_table(player_count, seed=seed, warn_before_draw=player_count == 2)
        history = driver.match.history
        play_to_end(
            driver,
            Random(seed),
            is_preferred,
            lambda steps=history: seen.update(type(step.move) for step in steps),
        )
        assert all(driver.has_text(str(score)) for score in driver.match.state.scores())
    assert seen == set(get_args(moves.Move.__value__))


def test_game_against_bot_completes(open_nucleum_table):
    driver = open_nucleum_table(2, kinds=("easy", "human"), seed=5)
    play_to_end(driver, Random(5))
    assert {step.seat for step in driver.match.history} == {CHANCE, 0, 1}


def _iter_states_with_task(task_type, state_count):
    """Yield `state_count` states from bot games whose current task has type `task_type`."""
    for seed in range(20):
        state, dealer, rng = nucleum.new_game(3), Dealer(seed), Random(seed)
        while not state.is_over and state_count:
            for move in (
                [dealer.draw(state)] if state.decider == CHANCE else choose_move_batch(state, rng)
            ):
                state.apply(move)
                if (
                    state_count
                    and state.round > 6
                    and state.tasks
                    and type(state.tasks[-1]) is task_type
                ):
                    state_count -= 1
                    yield state.copy()
    assert not state_count


@pytest.mark.parametrize("task_type", [*BATCHED_TASKS, tasks.PickSpace, tasks.BuyTile])
def test_game_loaded_mid_action_continues_by_mouse(open_nucleum_table, task_type):
    rng = Random(1)
    for state in _iter_states_with_task(task_type, 3):
        perform_moves(open_nucleum_table(state), choose_move_batch(state, rng, randomness=1))
