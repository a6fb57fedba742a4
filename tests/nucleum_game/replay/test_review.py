"""Tests of the expert bot's analysis of a player's turns."""

import pytest

from nucleum_game.bots.worker import BotError
from nucleum_game.replay.review import Review
from tests.support.games import wait_until
from tests.support.replay import create_played_game, create_replay_match, open_replay


class SynchronousWorker:
    """A `BotWorker` stub that runs each job in the calling process."""

    def __init__(self):
        self.gains = []

    def submit_request(self, job):
        self.job = job

    def poll_result(self):
        analysis = self.job.compute_result()
        self.gains.append(analysis.gain)
        return analysis


def run_review(saved_game, worker):
    review = Review(create_replay_match(saved_game), 0)
    while review.update(worker):
        pass
    return review


@pytest.mark.parametrize(
    ("game", "seats", "move_limit"),
    [("nucleum", "human,baron", 110), ("powergrid", "human,human", 60)],
)
def test_review_lists_three_largest_gains_with_legal_moves(game, seats, move_limit):
    saved_game, worker = create_played_game(game, seats, move_limit), SynchronousWorker()
    review = run_review(saved_game, worker)
    assert len(worker.gains) > 3
    assert [entry.gain for entry in review.findings] == sorted(worker.gains, reverse=True)[:3]
    for finding in review.findings:
        assert finding.expert_moves != finding.played_moves
        state = saved_game.game_log.get_state_at(finding.turn.start)
        assert state.decider == 0
        for move in finding.expert_moves:
            state.apply(move)


@pytest.mark.parametrize(("game", "move_limit"), [("nucleum", 55), ("powergrid", 25)])
def test_expert_turns_have_zero_gain(game, move_limit):
    worker = SynchronousWorker()
    run_review(create_played_game(game, "human,human", move_limit, "expert"), worker)
    assert set(worker.gains) == {0}


def test_failed_turn_analysis_is_reported_and_skipped():
    class FailingWorker(SynchronousWorker):
        def poll_result(self):
            raise BotError("no")

    review = run_review(create_played_game(move_limit=60), FailingWorker())
    assert (review.is_done, review.findings) == (True, [])
    assert review.failures == ["no"] * len(review.turns) != []


def test_review_resumes_after_closing_and_shows_finding_on_table(driver):
    replay = open_replay(driver, create_played_game(move_limit=70))
    driver.press_keys("v")
    review, worker = driver.app.scene.review, driver.app.scene._worker
    assert driver.has_text("replaying turn 1 of")
    wait_until(lambda: review.analysed_count, lambda: driver.advance_time(0.01))
    process = worker.process
    driver.press_keys("escape")
    assert not process.is_alive()
    driver.press_keys("v")
    assert driver.has_text("replaying turn 2 of")
    wait_until(lambda: review.is_done, lambda: driver.advance_time(0.01))
    assert driver.has_text("Gains are estimates")
    assert driver.find_text_layout_errors() == []
    driver.click(("finding", 0))
    assert replay.replay_match.current_index == review.findings[0].turn.start
    assert driver.has_text("What was played")
    assert driver.has_text("The expert's turn")
    driver.click(("compare", "fold"))
    assert not driver.has_text("What was played")
    driver.press_keys("escape")
    assert (driver.app.scene, replay.comparison) == (replay, None)
