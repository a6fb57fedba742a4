"""Game factories and subprocess helpers for match, save and command tests."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import msgspec

from nucleum_game.seats import parse_seats
from nucleum_game.storage.saves import SavedGame, write_named_save
from nucleum_game.storage.saves import format as save_format
from tools.random_games import play_random_moves

ROOT = Path(__file__).parents[2]


def save_match_as(match, name):
    """Write a named save of `match`, as the Save As dialog does, and return its path."""
    return write_named_save(match.copy_confirmed_game(), name)


def create_random_game(decision_count, seed=1, seats="human,human"):
    """Return a game after its setup draws and up to `decision_count` random decisions."""
    saved_game = SavedGame.create_new_game("nucleum", parse_seats(seats), {}, seed)
    play_random_moves(saved_game, Random(seed), decision_count)
    return saved_game


def write_game_file(saved_game, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(saved_game.to_bytes())
    return path


def rewrite_save_fields(path, **fields):
    """Replace `fields` in the save at `path`, update its checksum and return `path`."""
    content = msgspec.structs.replace(save_format.read_save(path), **fields)
    path.write_bytes(save_format.encode_save(content))
    return path


def play_random_move(match, rng):
    match.play_moves([rng.choice(match.state.legal_moves())])
    match.update(False)


def wait_until(predicate, update=lambda: None):
    """Call `update` until `predicate()` is true.

    Raises `AssertionError` after a 120-second timeout.
    """
    deadline = time.monotonic() + 120
    while not predicate():
        assert time.monotonic() < deadline
        update()
        time.sleep(0.001)


def start_python(*arguments, environment=None, **popen_options):
    """Start Python with `arguments` on this checkout, piping stdout and stderr."""
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(environment or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **popen_options,
    )


def read_process_output(process):
    stdout, stderr = process.communicate()
    assert (process.returncode, stderr) == (0, "")
    return stdout
