"""Tests of named saves, the save list and autosave failure recovery."""

import os
import threading
from random import Random

import pytest

from nucleum_game.match import Match
from nucleum_game.storage.saves import (
    Autosaver,
    SavedGame,
    SaveError,
    choose_autosave_path,
    find_latest_unfinished_save,
    list_saves,
    load_save,
    write_named_save,
)
from nucleum_game.storage.saves.format import read_save
from nucleum_game.storage.saves.repository import list_backup_paths
from rules import GameLog, nucleum
from tests.support.games import (
    create_random_game,
    play_random_move,
    rewrite_save_fields,
    save_match_as,
    start_python,
    write_game_file,
)
from tools.random_games import play_random_moves


def set_mtime(path, seconds):
    os.utime(path, (seconds, seconds))
    return path


def write_autosaves(move_count):
    """Play `move_count` random moves, autosaving after each.

    Return the autosave path and the state digest after each move.
    """
    saved_game, digests, rng = create_random_game(10), [], Random(1)
    autosaver = Autosaver(choose_autosave_path(saved_game))
    for _ in range(move_count):
        play_random_moves(saved_game, rng, 1)
        autosaver.schedule_save(saved_game)
        autosaver.flush()
        digests.append(saved_game.game_log.state.digest())
    autosaver.close()
    return autosaver.path, digests


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Friday night", "friday-night"),
        ("Błażej Żółć", "błażej-żółć"),
        ("../../etc/x", "etc-x"),
        ('a:b*c?"<>|\\.', "a-b-c"),
        ("CON", "game-con"),
        ("..", "game"),
        ("🚂", "game"),
        ("{name} %s", "name-s"),
        ("語" * 200, "語" * 40),
    ],
)
def test_save_name_is_preserved_and_file_name_sanitized(name, stem, data_directory):
    path = write_named_save(create_random_game(0), name)
    assert path == data_directory / "saves" / f"{stem}.nucleum"
    assert [(save.path, save.name) for save in list_saves()] == [(path, name)]


@pytest.mark.parametrize(
    ("name", "expected_message"), [(" \u200b", "needs a name"), ("x" * 201, "most 200")]
)
def test_blank_or_overlong_name_is_rejected(name, expected_message):
    with pytest.raises(SaveError, match=expected_message):
        write_named_save(create_random_game(0), name)


def test_save_overwrites_only_same_game_and_name(data_directory):
    game, other_game = create_random_game(0), create_random_game(0)
    first_path = write_named_save(game, "Friday")
    assert write_named_save(game, " FRIDAY ") == first_path
    assert write_named_save(other_game, "Friday").name == "friday-2.nucleum"
    assert write_named_save(game, "Friday?").name == "friday-3.nucleum"
    first_path.write_bytes(b"damaged")
    assert write_named_save(game, "Friday").name == "friday-4.nucleum"
    assert first_path.read_bytes() == b"damaged"


def test_save_list_is_newest_first_without_replaying(data_directory, monkeypatch):
    assert (list_saves(), find_latest_unfinished_save()) == ([], None)
    unfinished, finished = create_random_game(5), create_random_game(100_000)
    named_path = set_mtime(write_named_save(unfinished, "Young"), 100)
    autosave_file = set_mtime(write_game_file(finished, choose_autosave_path(finished)), 200)
    corrupt_path = data_directory / "saves" / "bad.nucleum"
    corrupt_path.touch()
    monkeypatch.delattr(GameLog, "__init__")
    first, second, third = list_saves()
    assert (first.path, first.error_message) == (corrupt_path, "bad.nucleum is empty.")
    assert (second.path, second.name, second.is_over, second.modified_at) == (
        autosave_file,
        None,
        True,
        200,
    )
    assert list(second.scores) == finished.game_log.state.scores()
    assert (third.path, third.name, third.seats) == (named_path, "Young", unfinished.seats)
    assert (third.move_count, third.is_over) == (unfinished.move_count, False)
    assert find_latest_unfinished_save() == third


def test_latest_unfinished_skips_old_save_of_finished_game():
    saved_game = create_random_game(5)
    set_mtime(write_named_save(saved_game, "Half-time"), 100)
    play_random_moves(saved_game, Random(1), 100_000)
    write_game_file(saved_game, choose_autosave_path(saved_game))
    assert find_latest_unfinished_save() is None


def test_three_backup_autosaves_are_retained_and_unlisted(data_directory):
    path, digests = write_autosaves(6)
    stored_digests = [read_save(file).digest for file in [path, *list_backup_paths(path)]]
    assert stored_digests == digests[:1:-1]
    assert len([file for file in data_directory.rglob("*") if file.is_file()]) == 4
    assert [save.path for save in list_saves()] == [path]


def test_corrupt_autosave_falls_back_and_is_unmodified():
    path, digests = write_autosaves(4)
    path.write_bytes(path.read_bytes()[:500])
    list_backup_paths(path)[0].write_bytes(b"")
    with Match.from_save(find_latest_unfinished_save().path) as match:
        assert match.state.digest() == digests[1]
        assert match.drain_error_messages() == [
            f"{path.name} is damaged: it is cut short. An earlier autosave was opened instead."
        ]
        set_mtime(path, 100)
        play_random_move(match, Random(1))
    assert path.stat().st_size == 500
    assert read_save(find_latest_unfinished_save().path).digest == match.state.digest()


def test_autosave_from_newer_release_does_not_fall_back():
    path, _ = write_autosaves(2)
    with pytest.raises(SaveError, match="newer release"):
        Match.from_save(rewrite_save_fields(path, rules_version=nucleum.RULES_VERSION + 1))


def test_resuming_old_save_preserves_it_and_later_autosave():
    saved_game = create_random_game(10)
    named_path = write_named_save(saved_game, "Early")
    play_random_moves(saved_game, Random(1), 30)
    autosave_file = write_game_file(saved_game, choose_autosave_path(saved_game))
    before = named_path.read_bytes(), autosave_file.read_bytes()
    with Match.from_save(named_path) as match:
        play_random_move(match, Random(1))
    assert (named_path.read_bytes(), autosave_file.read_bytes()) == before
    assert read_save(match.autosave_path).digest == match.state.digest()


def test_reopened_game_uses_same_autosave_path():
    path, _ = write_autosaves(1)
    with Match.from_save(path) as match:
        play_random_move(match, Random(1))
        named_path = save_match_as(match, "Pause")
    with Match.from_save(named_path) as reopened:
        play_random_move(reopened, Random(1))
    assert match.autosave_path == reopened.autosave_path == path
    assert read_save(path).digest == reopened.state.digest()


def test_slow_write_does_not_block_and_coalesces_saves(monkeypatch):
    started, write_allowed, written_counts = threading.Event(), threading.Event(), []
    to_bytes = SavedGame.to_bytes

    def encode_after_release(self, **kwargs):
        started.set()
        assert write_allowed.wait(120)
        written_counts.append(self.move_count)
        return to_bytes(self, **kwargs)

    monkeypatch.setattr(SavedGame, "to_bytes", encode_after_release)
    saved_game = create_random_game(0)
    autosaver, first_count = Autosaver(choose_autosave_path(saved_game)), saved_game.move_count
    autosaver.schedule_save(saved_game)
    assert started.wait(120)
    for _ in range(5):
        play_random_moves(saved_game, Random(1), 1)
        autosaver.schedule_save(saved_game)
    write_allowed.set()
    autosaver.close()
    assert written_counts == [first_count, saved_game.move_count]
    assert read_save(autosaver.path).digest == saved_game.game_log.state.digest()


def test_write_failure_is_reported_once_and_recovers(data_directory):
    blocking_file, rng = data_directory / "saves", Random(1)
    blocking_file.touch()
    with Match.create_new_game("nucleum", create_random_game(0).seats, {}, seed=1) as match:
        match.update(False)
        for _ in range(3):
            play_random_move(match, rng)
            match.flush()
        (message,) = match.drain_error_messages()
        assert message.startswith(f"The game could not be saved in {data_directory}")
        with pytest.raises(SaveError, match="could not be saved"):
            save_match_as(match, "Friday")
        blocking_file.unlink()
        play_random_move(match, rng)
    assert match.drain_error_messages() == []
    assert read_save(match.autosave_path).digest == match.state.digest()


BLOCK_DURING_SAVE_SCRIPT = """
import os, sys, threading
from pathlib import Path
from nucleum_game.storage import files
from nucleum_game.match import Match

function_name, calls_left = sys.argv[2], int(sys.argv[3])
module, name = (files, "_sync_to_disk") if function_name == "fsync" else (os, function_name)
original = getattr(module, name)

def call_or_block(*arguments):
    global calls_left
    calls_left -= 1
    if calls_left:
        return original(*arguments)
    if function_name == "fsync" and os.path.isfile(arguments[0]):
        os.ftruncate(arguments[0], 1000)
    print(match.state.digest(), flush=True)
    threading.Event().wait()

setattr(module, name, call_or_block)
match = Match.from_save(Path(sys.argv[1]))
match.play_moves(match.state.legal_moves()[:1])
match.close()
"""


@pytest.mark.parametrize(
    ("function_name", "call_number", "is_move_saved"),
    [("fsync", 1, False), ("replace", 1, False), ("replace", 3, True), ("replace", 4, True)],
    ids=["half written", "before the rename", "moving earlier ones", "keeping the last one"],
)
def test_kill_during_save_loses_at_most_last_move(function_name, call_number, is_move_saved):
    path, digests = write_autosaves(4)
    with start_python("-c", BLOCK_DURING_SAVE_SCRIPT, path, function_name, call_number) as process:
        try:
            digest_after_move = process.stdout.readline().strip()
        finally:
            process.kill()
    assert digest_after_move not in ("", digests[-1])
    assert [(save.path, save.error_message) for save in list_saves()] == [(path, None)]
    digest = load_save(path).saved_game.game_log.state.digest()
    assert digest == (digest_after_move if is_move_saved else digests[-1])


@pytest.mark.parametrize("copy_stem", ["friday (1)", "friday - Copy", "friday-2", "a"])
def test_copy_of_named_save_is_listed_under_its_file_name(copy_stem):
    path = write_named_save(create_random_game(2), "Friday")
    (copy_path := path.with_stem(copy_stem)).write_bytes(path.read_bytes())
    other_game_path = write_named_save(create_random_game(2), "Friday")
    names = {summary.path: summary.name for summary in list_saves()}
    assert names == {path: "Friday", copy_path: copy_stem, other_game_path: "Friday"}
    path.unlink()
    assert [summary.name for summary in list_saves()] == ["Friday", "Friday"]
