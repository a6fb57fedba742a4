"""Tests of a local match: move batches, events, undo and redo."""

from random import Random

import pytest

from nucleum_game.match import Match, MovesUndone
from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SaveError, list_saves
from nucleum_game.storage.saves.format import read_save
from rules import CHANCE, BadData, IllegalMove, UndoBlockReason
from tests.support.games import create_random_game, play_random_move, save_match_as, write_game_file


@pytest.fixture
def match():
    with Match.create_new_game("nucleum", parse_seats("human,human,human"), {}, seed=1) as match:
        match.update(False)
        yield match


def find_move_batch(match, length, predicate):
    """Advance `match` randomly until one seat has a batch of `length` moves after which
    `predicate(seat, decider)` holds. Return that batch unplayed.
    """
    rng = Random(1)
    while True:
        state_copy, seat, moves = match.state.copy(), match.state.decider, []
        while len(moves) < length and state_copy.decider == seat:
            moves.append(rng.choice(state_copy.legal_moves()))
            state_copy.apply(moves[-1])
        if len(moves) == length and predicate(seat, state_copy.decider):
            match.drain_updates()
            return moves
        play_random_move(match, rng)


def is_same_seat(seat, decider):
    return decider == seat


def is_other_seat(seat, decider):
    return decider not in (seat, CHANCE)


def test_first_update_applies_setup_draws(match):
    assert {step.seat for step in match.history} == {CHANCE}
    assert (match.drain_updates(), match.drain_updates()) == (match.history, [])
    assert match.deciding_seat.is_human
    assert (match.undo_block_reason, match.can_redo) == (UndoBlockReason.NOTHING, False)


def test_update_undo_and_redo_do_nothing_before_first_human_move(match):
    before = match.revision, match.state.digest()
    match.update(True)
    match.undo_move_batch()
    match.redo_move_batch()
    assert (match.revision, match.state.digest()) == before


@pytest.mark.parametrize(("options", "seed"), [({"players": 3}, 1), ({"x": 1}, 1), ({}, 2**63)])
def test_invalid_new_game_writes_no_file(options, seed):
    with pytest.raises(BadData):
        Match.create_new_game("nucleum", parse_seats("human,human"), options, seed)
    assert list_saves() == []


def test_batch_with_illegal_move_is_not_applied(match):
    moves = find_move_batch(match, 2, is_same_seat)
    before = match.revision, match.state.digest(), len(match.history)
    with pytest.raises(IllegalMove):
        match.play_moves([*moves, match.history[0].move])
    assert (match.revision, match.state.digest(), len(match.history)) == before
    assert match.drain_updates() == []


@pytest.mark.parametrize("apply_setup_draws", [False, True], ids=["a draw", "a bot"])
def test_play_rejects_non_human_decision(apply_setup_draws):
    with Match.create_new_game("nucleum", parse_seats("random,random"), {}, seed=1) as match:
        if apply_setup_draws:
            match.update(False)
        with pytest.raises(IllegalMove, match="not a human"):
            match.play_moves(match.state.legal_moves()[:1])


def test_undo_and_redo_apply_whole_batch_and_emit_events(match):
    moves = find_move_batch(match, 3, is_same_seat)
    before, move_count, revision = match.state.digest(), len(match.history), match.revision
    match.play_moves(moves)
    after, steps = match.state.digest(), match.history[move_count:]
    match.undo_move_batch()
    assert (match.state.digest(), len(match.history), match.can_redo) == (before, move_count, True)
    match.flush()
    assert read_save(match.autosave_path).digest == before
    match.redo_move_batch()
    assert (match.state.digest(), match.can_redo, match.revision) == (after, False, revision + 3)
    assert match.drain_updates() == [*steps, MovesUndone(tuple(steps)), *steps]


def test_new_move_clears_redo(match):
    moves = find_move_batch(match, 2, is_same_seat)
    match.play_moves(moves)
    match.undo_move_batch()
    match.play_moves(moves[:1])
    assert not match.can_redo


def test_batch_is_one_undo_step_after_reopening(match):
    moves = find_move_batch(match, 3, is_same_seat)
    before = match.state.digest()
    match.play_moves(moves)
    with Match.from_save(save_match_as(match, "Pause")) as reopened:
        assert (reopened.history, reopened.drain_updates()) == (match.history, [])
        reopened.undo_move_batch()
        assert reopened.state.digest() == before


def test_undo_stops_at_other_seat_after_reopening(match):
    rng = Random(2)
    while True:
        match.play_moves(find_move_batch(match, 1, is_other_seat))
        assert match.undo_block_reason is None
        play_random_move(match, rng)
        if match.undo_block_reason is None:
            break
    match.undo_move_batch()
    assert match.undo_block_reason is UndoBlockReason.OTHER_PLAYER
    with Match.from_save(save_match_as(match, "Pause")) as reopened:
        assert reopened.undo_block_reason is UndoBlockReason.OTHER_PLAYER


def test_undo_never_passes_draw(match):
    rng, decks, undo_after_draw_count = Random(1), set(), 0
    while not match.state.is_over:
        before, follows_draw = match.state.digest(), match.history[-1].seat == CHANCE
        match.play_moves([rng.choice(match.state.legal_moves())])
        if match.state.decider == CHANCE:
            decks.add(match.state.get_pending_draw()[0])
            assert match.undo_block_reason is UndoBlockReason.DRAW
            match.update(False)
            digest_after_draw = match.state.digest()
            match.undo_move_batch()
            assert (match.undo_block_reason, match.state.digest()) == (
                UndoBlockReason.DRAW,
                digest_after_draw,
            )
            continue
        match.undo_move_batch()
        assert match.state.digest() == before
        if follows_draw and decks:
            assert match.undo_block_reason is UndoBlockReason.DRAW
            undo_after_draw_count += 1
        match.redo_move_batch()
    assert len(decks) >= 2
    assert undo_after_draw_count > 0


def test_match_at_move_is_static_and_writes_no_files(tmp_path, data_directory):
    saved_game = create_random_game(40, seats="random,random")
    path = write_game_file(saved_game, tmp_path / "game")
    for move_index in (0, 45, saved_game.move_count):
        with Match.from_save_at_move(path, move_index) as match:
            match.update(True)
            assert match.history == saved_game.game_log.steps[:move_index]
            assert match.state.digest() == saved_game.game_log.get_state_at(move_index).digest()
    assert Match.from_save_at_move(path).history == saved_game.game_log.steps
    assert list(data_directory.iterdir()) == []
    for move_index in (-1, saved_game.move_count + 1):
        with pytest.raises(
            SaveError, match=f"moves 0 to {saved_game.move_count}, not {move_index}"
        ):
            Match.from_save_at_move(path, move_index)
