"""Tests of save file contents, corrupt files and files from other releases."""

import copy
from dataclasses import replace
from random import Random

import msgpack
import pytest

from nucleum_game.match import Match
from nucleum_game.seats import Seat
from nucleum_game.storage.saves import SavedGame, SaveError, StoredMove, list_saves, load_save
from nucleum_game.storage.saves.format import MAX_FILE_SIZE, read_save
from rules import CHANCE, Dealer, GameLog, UndoBlockReason, nucleum
from tests.support.games import (
    create_random_game,
    play_random_move,
    rewrite_save_fields,
    save_match_as,
    write_game_file,
)
from tools.random_games import play_random_moves


@pytest.fixture
def saved_game():
    return create_random_game(60)


@pytest.fixture
def save_path(saved_game, data_directory):
    return write_game_file(saved_game, data_directory / "saves" / "game.nucleum")


def summarize_state(game_log):
    state = game_log.state
    return state.decider, list(state.legal_moves()), list(state.odds()), state.digest()


@pytest.mark.parametrize("player_count", [2, 3, 4])
def test_save_round_trips_after_every_move(player_count, tmp_path):
    """Round-trip a save after every move, from a recent base state to shorten the replay."""
    seats = create_random_game(0, seats="human," * player_count).seats
    saved_game, rng = (
        SavedGame.create_new_game("nucleum", seats, {}, player_count),
        Random(player_count),
    )
    reference_state = saved_game.game_log.state.copy()
    while not reference_state.is_over:
        is_draw = reference_state.decider == CHANCE
        move = (
            Dealer(player_count).draw(reference_state)
            if is_draw
            else rng.choice(reference_state.legal_moves())
        )
        assert saved_game.game_log.play_moves([move])[0].events == tuple(
            reference_state.apply(move)
        )
        load_result = load_save(write_game_file(saved_game, tmp_path / "game"))
        assert (load_result.log_error, load_result.snapshot_error) == (None, None)
        game_log = load_result.saved_game.game_log
        assert summarize_state(game_log) == summarize_state(saved_game.game_log)
        assert game_log.steps == saved_game.game_log.steps
        assert game_log.undo_points == saved_game.game_log.undo_points
        assert game_log.state.digest() == reference_state.digest()
        if len(game_log.steps) == 8:
            game_log = GameLog(nucleum, game_log.options, base=game_log.state.to_data())
        saved_game = replace(load_result.saved_game, game_log=game_log)


def test_finished_game_round_trips_with_full_log(tmp_path):
    saved_game = create_random_game(100_000, seats="human,human,human,human")
    game_log = load_save(write_game_file(saved_game, tmp_path / "game")).saved_game.game_log
    assert game_log.state.is_over
    assert (game_log.steps, summarize_state(game_log)) == (
        saved_game.game_log.steps,
        summarize_state(saved_game.game_log),
    )


def test_names_options_and_seed_round_trip():
    seats = (Seat("Błażej Żółć", "blue", "human"), Seat("李 🚂 {0}", "red", "random"))
    with Match.create_new_game("nucleum", seats, {"first_game": True}, seed=-(2**63)) as match:
        named_path = save_match_as(match, "Żółć")
    for path in (named_path, match.autosave_path):
        with Match.from_save(path) as reopened:
            assert (reopened.seats, reopened.seed) == (seats, -(2**63))
            assert reopened.options == {"players": 2, "first_game": True}


def replace_envelope_fields(data, **fields):
    return msgpack.packb({**msgpack.unpackb(data), **fields})


CORRUPTIONS = {
    "empty": (lambda data: b"", "is empty"),
    "first byte only": (lambda data: data[:1], "cut short"),
    "half": (lambda data: data[: len(data) // 2], "cut short"),
    "last byte lost": (lambda data: data[:-1], "cut short"),
    "zeroed end": (lambda data: data[:-4000] + bytes(4000), "is damaged"),
    "twice": (lambda data: data * 2, "past its end"),
    "renamed player": (lambda data: data.replace(b"Player 1", b"Player 7"), "checksum"),
    "text": (lambda data: b"hello\n", "not a Nucleum save"),
    "one letter": (lambda data: b"x", "not a Nucleum save"),
    "picture": (lambda data: b"\x89PNG\r\n\x1a\n" + bytes(99), "not a Nucleum save"),
    "other msgpack": (lambda data: msgpack.packb({"format": 1}), "not a Nucleum save"),
    "oversized": (lambda data: data + bytes(MAX_FILE_SIZE), "too large.*8 MiB"),
    "deep": (lambda data: data[:19] + b"\xa1x" + b"\x91" * 5000, "far more than any game"),
    "vast list": (lambda data: data[:19] + b"\xa1x\xdd\xff\xff\xff\xff", "cut short"),
    "odd format": (lambda data: replace_envelope_fields(data, format="one"), "malformed"),
    "newer": (lambda data: replace_envelope_fields(data, format=3, content=None), "newer release"),
}


def assert_save_rejected(save_path, expected_message):
    before = save_path.read_bytes()
    with pytest.raises(SaveError, match=f"^game.nucleum .*{expected_message}"):
        Match.from_save(save_path)
    assert save_path.read_bytes() == before


@pytest.mark.parametrize(("corrupt", "expected_message"), CORRUPTIONS.values(), ids=CORRUPTIONS)
def test_corrupt_file_is_rejected_and_unmodified(save_path, corrupt, expected_message):
    save_path.write_bytes(corrupt(save_path.read_bytes()))
    assert_save_rejected(save_path, expected_message)
    (summary,) = list_saves()
    assert summary.error_message.startswith("game.nucleum ")


@pytest.mark.parametrize(
    ("fields", "expected_message"),
    [
        ({"rules_version": nucleum.RULES_VERSION + 1}, "newer release"),
        ({"game": "chess"}, "newer release"),
        ({"seats": (Seat("A", "red", "human"), Seat("B", "teal", "oracle"))}, "newer release"),
        ({"seats": (Seat("A", "red", "human"),) * 2}, "seats cannot be played"),
        ({"scores": [1]}, "seats do not fit"),
        ({"id": "../../elsewhere"}, "malformed"),
        ({"seed": "one"}, "malformed"),
        ({"seed": 2**64 - 1}, "malformed"),
        ({"components": {"map": 1}}, "start cannot be set up"),
        ({"snapshot": {}, "log": []}, "another position.*snapshot cannot be read"),
        ({"digest": "0", "log": []}, "another position.*does not match its digest"),
    ],
    ids=str,
)
def test_invalid_content_is_rejected(save_path, fields, expected_message):
    assert_save_rejected(rewrite_save_fields(save_path, **fields), expected_message)


def test_missing_file_and_directory_are_rejected(tmp_path):
    with pytest.raises(SaveError, match="does not exist"):
        Match.from_save(tmp_path / "nothing")
    with pytest.raises(SaveError, match="is not a file"):
        Match.from_save(tmp_path)


def test_bit_flip_never_changes_loaded_content(save_path):
    data, original_content, rng = save_path.read_bytes(), read_save(save_path), Random(1)
    for offset in [*range(100), *rng.sample(range(len(data)), 200)]:
        corrupt_data = bytearray(data)
        corrupt_data[offset] ^= 1 << rng.randrange(8)
        save_path.write_bytes(corrupt_data)
        try:
            content = read_save(save_path)
        except SaveError:
            continue
        assert content == original_content


def test_save_preserves_custom_components(saved_game, tmp_path):
    components = copy.deepcopy(nucleum.standard_components())
    components["boards"]["start"]["thaler"] += 5
    custom_game = replace(saved_game, game_log=GameLog(nucleum, {"players": 2}, components))
    custom_game.apply_pending_draws()
    play_random_moves(custom_game, Random(1), 60)
    load_result = load_save(write_game_file(custom_game, tmp_path / "game"))
    assert (load_result.log_error, load_result.saved_game.game_log.components) == (None, components)
    assert (
        summarize_state(load_result.saved_game.game_log)
        == summarize_state(custom_game.game_log)
        != summarize_state(saved_game.game_log)
    )


@pytest.fixture
def next_rules_version(save_path, monkeypatch):
    monkeypatch.setattr(nucleum, "RULES_VERSION", nucleum.RULES_VERSION + 1)


@pytest.mark.usefixtures("next_rules_version")
@pytest.mark.parametrize("fields", [{}, {"digest": "computed another way"}, {"snapshot": {}}])
def test_replayable_old_log_is_preserved(saved_game, save_path, fields):
    with Match.from_save(rewrite_save_fields(save_path, **fields)) as match:
        assert (match.history, match.drain_error_messages()) == (saved_game.game_log.steps, [])


INCOMPATIBLE_LOG_CHANGES = {
    "unknown move": lambda log: {"log": [*log[:40], StoredMove(0, {"x": 1}, "fly"), *log[41:]]},
    "illegal move": lambda log: {"log": [*log[:40], log[0], *log[41:]]},
    "other outcome": lambda log: {"log": log[:-1]},
    "other options": lambda log: {"options": {"players": 2, "retired": True}},
    "other component schema": lambda log: {"components": {"map": 1}},
}


@pytest.mark.usefixtures("next_rules_version")
@pytest.mark.parametrize(
    "get_changed_fields", INCOMPATIBLE_LOG_CHANGES.values(), ids=INCOMPATIBLE_LOG_CHANGES
)
def test_unreplayable_old_log_resumes_from_snapshot(saved_game, save_path, get_changed_fields):
    before = rewrite_save_fields(
        save_path, **get_changed_fields(saved_game.serialize_moves())
    ).read_bytes()
    with Match.from_save(save_path) as match:
        assert match.state.digest() == saved_game.game_log.state.digest()
        assert (match.history, match.undo_block_reason) == ([], UndoBlockReason.NOTHING)
        (warning,) = match.drain_error_messages()
        assert "saved under other rules" in warning
        rng = Random(1)
        for _ in range(20):
            play_random_move(match, rng)
    with Match.from_save(match.autosave_path) as reopened:
        assert (reopened.history, reopened.drain_error_messages()) == (match.history, [])
        assert list(reopened.legacy_moves) == read_save(save_path).log
        assert reopened.legacy_moves[0].text == str(saved_game.game_log.steps[0].move)
    assert save_path.read_bytes() == before
