"""Tests of requesting, accepting and dismissing hints, using a real worker process."""

from random import Random

import pytest

from nucleum_game.bots import choose_bot_moves
from nucleum_game.bots.nucleum import choose_moves
from nucleum_game.bots.worker import BotError, BotWorker
from nucleum_game.games.nucleum.solo import high_scores
from nucleum_game.games.nucleum.solo.high_scores_scene import HighScoresScene
from nucleum_game.games.nucleum.text.hints import describe_moves
from nucleum_game.match import Match
from rules import CHANCE, Dealer, nucleum
from rules.nucleum import tasks
from tests.support.games import wait_until
from tests.support.nucleum_positions import PositionBuilder, play_moves


def create_state_before_energize():
    builder = PositionBuilder(3).configure_seat(0, hand=["T20"], thaler=9).add_nucleums("Plauen")
    builder.add_lines(1, "Plauen-Joachimsthal").add_piece(
        0, "mine 1", "Joachimsthal mine 1", cubes=2
    )
    state = builder.add_piece(0, "factory 1", "Plauen 2").build_state()
    play_moves(state, "play T20", "achievements (T20a)")
    return state


def request_hint(driver):
    driver.click(("hint",))
    assert driver.has_text("The expert is thinking")
    wait_until(lambda: not driver.app.scene.hint.is_pending, lambda: driver.advance_time(0))


def test_hint_shows_expert_plan_and_plays_it_only_if_accepted(open_nucleum_table):
    driver = open_nucleum_table(create_state_before_energize())
    match = driver.match
    plan = choose_bot_moves("nucleum", "expert", match.state, match.seed, 0)
    request_hint(driver)
    assert driver.has_text("Energizing brings 3[achievement] and 1[thaler_income].")
    assert driver.has_text("in Plauen from Plauen")
    driver.click(("hint", "dismiss"))
    assert (match.history, driver.has_text("Play it"), match.used_aids) == ([], False, ("hints",))
    request_hint(driver)
    driver.click(("hint", "accept"))
    assert [step.move for step in match.history] == plan
    assert not driver.has_text("Play it")


def test_move_cancels_pending_hint(open_nucleum_table):
    driver = open_nucleum_table(create_state_before_energize())
    driver.click(("hint",))
    driver.match.play_moves([driver.match.state.legal_moves()[0]])
    driver.advance_time(0)
    hint = driver.app.scene.hint
    assert (hint.is_pending, hint.plan, driver.match.used_aids) == (False, None, ())


def test_escape_dismisses_hint_before_opening_menu(open_nucleum_table):
    driver = open_nucleum_table(create_state_before_energize())
    table = driver.app.scene
    for open_hint in (lambda: driver.click(("hint",)), lambda: request_hint(driver)):
        open_hint()
        driver.press_keys("escape")
        assert (driver.app.scene, table.hint.is_pending, table.hint.plan) == (table, False, None)
    driver.press_keys("escape")
    assert driver.has_text("Resume")


def test_hint_failure_is_reported_and_records_no_aid(open_nucleum_table, monkeypatch):
    def raise_bot_error(self):
        raise BotError("broken")

    driver = open_nucleum_table(create_state_before_energize())
    monkeypatch.setattr(BotWorker, "poll_result", raise_bot_error)
    driver.click(("hint",))
    driver.advance_time(0)
    assert driver.has_text("There is no hint this time (broken).")
    assert driver.match.used_aids == ()


def test_hint_is_disabled_when_host_forbids_it(open_nucleum_table, monkeypatch):
    monkeypatch.setattr(Match, "allows_hints", False)
    driver = open_nucleum_table(create_state_before_energize())
    assert ("hint",) not in driver.get_clickable_keys()
    assert driver.get_hotspot(("hint",)).disabled_reason == "The host has turned hints off."


@pytest.mark.parametrize(("players", "barons"), [(1, 1), (3, 0)])
def test_every_hint_plan_has_steps_and_reason(players, barons):
    state, dealer, reasons = nucleum.new_game(players, barons=barons), Dealer(4), set()
    while not state.is_over:
        plan = [dealer.draw(state)] if state.decider == CHANCE else choose_moves(state, Random(1))
        if state.decider != CHANCE and not isinstance(state.tasks[-1], tasks.PickExperiment):
            hint_plan = describe_moves(state, plan)
            assert hint_plan.steps, plan
            reasons.add(str(hint_plan.reason[0]))
        play_moves(state, *plan)
    assert len(reasons) >= 8


def test_solo_result_records_hints_and_undo_after_reopening(open_nucleum_table):
    driver = open_nucleum_table(nucleum.new_game(1, barons=1), kinds=("human", "baron"))
    match = driver.match
    while match.undo_block_reason:
        match.play_moves(choose_moves(match.state, Random(1))[:1])
        match.update(False)
    match.undo_move_batch()
    match.record_aid("hints")
    match.flush()
    with Match.from_save(match.autosave_path) as reopened:
        while not reopened.state.is_over:
            reopened.play_moves([Random(reopened.revision).choice(reopened.state.legal_moves())])
            reopened.update(False)
        high_scores.record_result(high_scores.extract_result(reopened))
    assert [result.used_aids for result in high_scores.load_results()] == [("hints", "undo")]
    driver.app.push_scene(HighScoresScene(driver.app.context))
    assert driver.has_text(f"{reopened.state.scores()[0]}[bulb][undo]")
    assert driver.has_text("with hints")
    assert driver.find_text_layout_errors() == []
