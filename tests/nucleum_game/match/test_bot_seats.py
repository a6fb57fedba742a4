"""Tests of bot seats in a match, using a real worker process."""

import multiprocessing
from random import Random

import pytest

from nucleum_game.bots import choose_bot_moves
from nucleum_game.bots.worker import BotError, BotWorker, MoveRequest
from nucleum_game.cli.simulate import play_bot_game
from nucleum_game.match import Match
from nucleum_game.seats import parse_seats
from rules import CHANCE, UndoBlockReason, nucleum
from tests.support.games import create_random_game, read_process_output, start_python, wait_until

BOTS = ["random", "easy"]


def create_match(seats):
    match = Match.create_new_game("nucleum", parse_seats(seats), {}, seed=3)
    match.update(False)
    return match


def wait_for_bot_move(match):
    revision = match.revision
    wait_until(lambda: match.revision > revision, lambda: match.update(True))


def create_request(saved_game):
    return MoveRequest(
        "nucleum", "random", saved_game.game_log.state.to_data(), None, 1, saved_game.move_count
    )


def compute_expected_response(saved_game):
    moves = choose_bot_moves(
        "nucleum", "random", saved_game.game_log.state, 1, saved_game.move_count
    )
    return [nucleum.encode_move(move) for move in moves]


def wait_for_response(worker):
    responses = [None]
    wait_until(lambda: responses[-1], lambda: responses.append(worker.poll_result()))
    return responses[-1]


@pytest.fixture
def worker():
    worker = BotWorker()
    yield worker
    worker.close()


@pytest.mark.parametrize("bot", BOTS)
def test_reopened_match_equals_simulated_game(bot):
    with create_match(f"{bot},random") as match:
        for _ in range(30):
            wait_for_bot_move(match)
            assert match.undo_block_reason is not None
    with Match.from_save(match.autosave_path) as match:
        for _ in range(30):
            wait_for_bot_move(match)
    simulated_game = play_bot_game("nucleum", match.seats, {}, 3)
    assert match.history == simulated_game.game_log.steps[: len(match.history)]
    assert match.drain_error_messages() == []


def test_bot_moves_only_when_allowed(monkeypatch):
    responses, poll = [None], BotWorker.poll_result
    monkeypatch.setattr(
        BotWorker, "poll_result", lambda self: responses.append(poll(self)) or responses[-1]
    )
    with create_match("random,random") as match:
        revision = match.revision
        wait_until(lambda: responses[-1], lambda: match.update(False))
        assert match.revision == revision
        match.update(True)
        assert match.revision > revision


def test_undo_discards_pending_bot_response(monkeypatch):
    def queue_response(self, request):
        state = nucleum.from_data(request.state_data)
        pending_responses[:] = [[nucleum.encode_move(state.legal_moves()[0])]]
        requests.append(request)

    pending_responses, requests, rng = [], [], Random(1)
    monkeypatch.setattr(BotWorker, "submit_request", queue_response)
    monkeypatch.setattr(BotWorker, "poll_result", lambda self: pending_responses.pop())
    with create_match("human,random") as match:
        while match.undo_block_reason or match.deciding_seat.is_human:
            if match.deciding_seat.is_human:
                match.play_moves([rng.choice(match.state.legal_moves())])
            match.update(match.undo_block_reason is not None)
        match.undo_move_batch()
        move_count, request_count = len(match.history), len(requests)
        match.update(True)
        assert len(match.history) == move_count
        match.redo_move_batch()
        match.update(True)
        assert len(requests) == request_count + 1
        assert match.history[move_count + 1].seat == 1
        assert match.undo_block_reason in (UndoBlockReason.OTHER_PLAYER, UndoBlockReason.DRAW)


def test_worker_responds_only_to_latest_request(worker):
    first, stale, latest = create_random_game(0), create_random_game(20), create_random_game(41)
    worker.submit_request(create_request(first))
    assert wait_for_response(worker) == compute_expected_response(first)
    worker.submit_request(create_request(stale))
    assert worker.poll_result() is None
    worker.submit_request(create_request(latest))
    assert (
        wait_for_response(worker)
        == compute_expected_response(latest)
        != compute_expected_response(stale)
    )
    assert worker.poll_result() is None


def test_worker_restarts_process_killed_while_starting_or_idle(worker):
    saved_game = create_random_game(20)
    worker.submit_request(create_request(saved_game))
    worker.poll_result()
    for _ in range(2):
        worker.process.kill()
        worker.process.join()
        assert wait_for_response(worker) == compute_expected_response(saved_game)
        worker.submit_request(create_request(saved_game))


def test_worker_raises_after_repeated_process_deaths(worker):
    def kill_process():
        worker.poll_result()
        if worker.process:
            worker.process.kill()
            worker.process.join()

    worker.submit_request(create_request(create_random_game(0)))
    with pytest.raises(BotError, match="keeps stopping"):
        wait_until(lambda: False, kill_process)


def test_worker_reports_exception_in_process(worker):
    worker.submit_request(MoveRequest("nucleum", "random", {}, None, 1, 0))
    with pytest.raises(BotError, match="BadData"):
        wait_for_response(worker)


@pytest.mark.parametrize("failure_mode", ["error", "no move", "malformed", "illegal"])
def test_failing_bot_is_reported_once_and_plays_randomly(failure_mode, monkeypatch):
    def poll_with_failure(self):
        if failure_mode == "error":
            raise BotError("broken")
        return {"no move": [], "malformed": [{}], "illegal": [draw_move]}[failure_mode]

    draw_move = create_random_game(0).serialize_moves()[0].move
    monkeypatch.setattr(BotWorker, "poll_result", poll_with_failure)
    with create_match("random,random") as match:
        for _ in range(20):
            match.update(True)
        assert len([step for step in match.history if step.seat != CHANCE]) == 20
        messages = sorted(message.partition(" (")[0] for message in match.drain_error_messages())
    assert messages == [f"Random bot {n} could not decide and played at random" for n in (1, 2)]


def test_close_terminates_worker_process():
    before = set(multiprocessing.active_children())
    with create_match("random,random") as match:
        assert len(set(multiprocessing.active_children()) - before) == 1
    match.update(True)
    assert set(multiprocessing.active_children()) <= before


BOT_MATCH_SCRIPT = """
from tests.nucleum_game.match.test_bot_seats import create_match, wait_for_bot_move
match = create_match("random,random")
wait_for_bot_move(match)
print("moved", flush=True)
input()
"""


def test_killing_parent_process_terminates_worker():
    with start_python("-c", BOT_MATCH_SCRIPT, stdin=-1) as process:
        assert process.stdout.readline() == "moved\n"
        process.kill()
        # The pipes reach EOF only after every process that inherited them has exited.
        assert process.communicate(timeout=120) == ("", "")


PRINT_STATES_SCRIPT = """
import sys
from nucleum_game.cli.simulate import play_bot_game
from nucleum_game.seats import parse_seats
saved_game = play_bot_game("nucleum", parse_seats(sys.argv[1]), {}, 5)
state = saved_game.game_log.get_state_at(0)
for step in saved_game.game_log.steps:
    print(ascii([list(map(str, state.legal_moves())), str(step.move), state.digest()]))
    state.apply(step.move)
print(saved_game.to_bytes().hex())
"""


@pytest.mark.parametrize(
    "seats", ["random,random", "random,random,random,random", "easy,easy,easy"]
)
def test_seeded_game_is_independent_of_hash_seed(seats):
    processes = [
        start_python("-c", PRINT_STATES_SCRIPT, seats, environment={"PYTHONHASHSEED": hash_seed})
        for hash_seed in "012"
    ]
    outputs = {read_process_output(process) for process in processes}
    assert len(outputs) == 1
    assert len(outputs.pop().splitlines()) > 100


def test_worker_detects_dead_process_with_open_pipe(worker, monkeypatch):
    saved_game = create_random_game(20)
    worker.submit_request(create_request(saved_game))
    worker.poll_result()
    monkeypatch.setattr(worker._pipe, "poll", lambda: False)
    worker.process.kill()
    worker.process.join()
    assert wait_for_response(worker) == compute_expected_response(saved_game)
