from random import Random

import pytest

from rules import CHANCE, AppliedMove, BadData, GameLog, IllegalMove, UndoBlockReason
from tests.support import toy_game
from tests.support.toy_game import ToyState


def create_log(*move_batches):
    log = GameLog(toy_game, {})
    for move_batch in move_batches:
        log.play_moves(move_batch if isinstance(move_batch, list) else [move_batch])
    return log


def test_applied_moves_record_seat_move_and_events():
    assert create_log("pass", "roll", 4).steps == [
        AppliedMove(0, "pass", ("did pass",)),
        AppliedMove(1, "roll", ("did roll",)),
        AppliedMove(CHANCE, 4, ("did 4",)),
    ]


def test_log_starts_from_base_state():
    log = GameLog(toy_game, {}, base={"points": (5, 7), "seat": 1})
    log.play_moves(["add"])
    assert (log.get_state_at(0).points, log.state.points) == ((5, 7), (5, 8))


@pytest.mark.parametrize(
    "move_batch", [[], ["fly"], ["add", "fly"], ["pass", "add"], ["add", "roll", 6]], ids=str
)
def test_move_batch_is_atomic_and_limited_to_one_seat(move_batch):
    log = create_log("add")
    with pytest.raises(IllegalMove):
        log.play_moves(move_batch)
    assert (log.state, len(log.steps), log.undo_points) == (ToyState((1, 0)), 1, [0])


def test_append_rejects_wrong_seat():
    with pytest.raises(IllegalMove, match="but the decider is"):
        create_log().append_move(1, "add")


def test_undo_reverts_one_move_batch():
    log = create_log("add", ["add", "add"])
    assert len(log.undo_moves()) == 2
    assert log.state.points == (1, 0)
    assert len(log.undo_moves()) == 1
    assert (log.undo_block_reason, log.undo_moves()) == (UndoBlockReason.NOTHING, [])


def test_undo_stops_at_draw_but_reverts_later_moves():
    log = create_log("add", "roll", 3, "add")
    log.undo_moves()
    assert (log.undo_block_reason, log.undo_moves()) == (UndoBlockReason.DRAW, [])
    assert log.state.points == (4, 0)


def test_pending_draw_blocks_undo():
    assert create_log("add", "roll").undo_block_reason is UndoBlockReason.DRAW


def test_setup_draws_create_no_undo_point():
    log = GameLog(toy_game, {"rolling": True})
    log.play_moves([2])
    assert log.undo_block_reason is UndoBlockReason.NOTHING


def test_pass_is_undoable_until_other_seat_moves():
    log = create_log("add", "pass")
    log.undo_moves()
    assert log.state.decider == 0


def test_repeated_undo_never_enters_other_seats_turn():
    log = create_log("add", "pass", "add")
    for _ in range(2):
        log.undo_moves()
        assert (log.undo_block_reason, log.undo_moves()) == (UndoBlockReason.OTHER_PLAYER, [])
        assert len(log.steps) == 2
        log.play_moves(["add"])


def test_non_undoable_move_blocks_undo():
    log = create_log("pass")
    log.play_moves(["pass"], undoable=False)
    assert log.undo_block_reason is UndoBlockReason.OTHER_PLAYER


@pytest.mark.parametrize("undo_points", [[-1], [5], [4, 4], [4, 3], [2], [1], [0, 4]], ids=str)
def test_restore_rejects_invalid_undo_points(undo_points):
    with pytest.raises(BadData):
        create_log("roll", 1, "pass", "add", "add").restore_undo_points(undo_points)


@pytest.mark.parametrize("move_count", [-1, 2])
def test_state_lookup_outside_log_raises_index_error(move_count):
    with pytest.raises(IndexError):
        create_log("add").get_state_at(move_count)


def test_log_copy_is_independent():
    log = create_log(*["add"] * 31)
    log_copy = log.copy()
    log.play_moves(["add"])
    log_copy.play_moves(["pass"])
    assert (log.get_state_at(32), log_copy.get_state_at(32)) == (
        ToyState((32, 0)),
        ToyState((31, 0), seat=1),
    )
    assert log.undo_points == log_copy.undo_points == list(range(32))


def test_get_state_at_reproduces_states_after_random_moves_and_rewinds():
    rng, log, states = Random(1), create_log(), [ToyState()]
    for _ in range(1500):
        if rng.random() < 0.03:
            move_count = max(0, len(log.steps) - rng.randrange(40))
            log.truncate_moves(move_count)
            del states[move_count + 1 :]
            assert log.state == states[-1]
        log.play_moves([rng.choice(log.state.legal_moves())])
        states.append(log.state.copy())
    assert len(states) > 200
    assert [log.get_state_at(index) for index in range(len(states))] == states


def test_undo_in_long_game_replays_only_from_checkpoint(monkeypatch):
    log, replayed_moves, original_apply = create_log(*["add"] * 1023), [], ToyState.apply
    monkeypatch.setattr(
        ToyState,
        "apply",
        lambda self, move: replayed_moves.append(move) or original_apply(self, move),
    )
    log.undo_moves()
    assert log.state.points == (1022, 0)
    assert len(replayed_moves) < 32
