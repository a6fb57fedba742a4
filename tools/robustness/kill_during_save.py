"""Test that autosaves survive SIGKILL: `python -m tools.robustness.kill_during_save`.

A child process opens the latest unfinished save and plays at a bot's maximum rate. It reports each
move after applying it, and is killed after a random delay of about one save's duration. Windows is
not supported.
"""

import argparse
import multiprocessing
import os
import signal
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, Final

from nucleum_game.game_registry import GAMES
from nucleum_game.match import Match
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.files import (
    STALE_TEMP_FILE_AGE,
    _remove_stale_temp_files,
    get_data_directory,
)
from tools.scripted_app import isolate_environment

_MOVE_INTERVAL: Final = 0.075
"""Seconds between a bot's moves at the fastest setting, without animation."""


def _play_and_report_moves(path: Path, seed: int, pipe: Any, is_paced: bool) -> None:
    _remove_stale_temp_files.cache_clear()  # discard the cache inherited through fork
    match, rng = Match.from_save(path), Random(seed)
    while not match.state.is_over:
        match.play_moves([rng.choice(match.state.legal_moves())])
        match.update(bots_may_move=False)
        pipe.send(match.state.digest())
        if is_paced:
            time.sleep(_MOVE_INTERVAL)
        else:
            match.flush()
    match.close()


def _create_saved_game(game: str, rng: Random) -> float:
    """Autosave `game` after a random number of moves, and return the seconds of one save."""
    seats = parse_seats(",".join(["human"] * rng.choice(GAMES[game].SEATS)), game)
    with Match.create_new_game(game, seats, {}, rng.randrange(10**6)) as match:
        match.update(bots_may_move=False)
        for _ in range(rng.randrange(300)):
            if not match.state.is_over:
                match.play_moves([rng.choice(match.state.legal_moves())])
                match.update(bots_may_move=False)
        match.flush()
        start_time = time.perf_counter()
        match.record_aid("hints")
        match.flush()
        return time.perf_counter() - start_time


def _list_temp_files() -> list[Path]:
    return list(get_data_directory().rglob("*.tmp"))


def _run_and_kill_child(path: Path, rng: Random, max_delay: float, is_paced: bool) -> int:
    """Kill a child that plays the save at `path`, and return the number of moves lost."""
    initial_log = saves.load_save(path).saved_game.game_log
    context = multiprocessing.get_context("fork")
    parent_pipe, child_pipe = context.Pipe(duplex=False)
    child = context.Process(
        target=_play_and_report_moves, args=(path, rng.getrandbits(32), child_pipe, is_paced)
    )
    child.start()
    child_pipe.close()
    digests, kill_after_move = [initial_log.state.digest()], rng.randint(1, 3)
    try:
        for move_number in count(1):
            digests.append(parent_pipe.recv())
            if move_number == kill_after_move:
                time.sleep(rng.uniform(0, max_delay))
                child.kill()
    except EOFError:
        child.join()
    if child.exitcode not in (0, -signal.SIGKILL):
        raise ChildProcessError(f"the child process failed with exit code {child.exitcode}")
    with Match.from_save(path) as match:
        assert not match.drain_error_messages()
        if len(match.history) > len(initial_log.steps) and match.state.digest() not in digests:
            return 0  # saved before it was reported, or before the next draw
        return digests[::-1].index(match.state.digest())


def run_kill_test(kill_count: int, seed: int, is_paced: bool) -> tuple[Counter[int], int, int]:
    """Kill a process `kill_count` times while it autosaves.

    Return a counter of kills by number of moves lost, the number of partial writes, and the peak
    number of temporary files.
    """
    rng, lost_move_counts, partial_write_count, max_temp_files = Random(seed), Counter[int](), 0, 0
    games, save_seconds = list(GAMES), 0.0
    for iteration in range(kill_count):
        if iteration % max(1, kill_count // 10) == 0 or not saves.find_latest_unfinished_save():
            games.append(games.pop(0))
            save_seconds = _create_saved_game(games[0], rng)
        while not (latest_save := saves.find_latest_unfinished_save()):
            save_seconds = _create_saved_game(games[0], rng)
        old_temp_files = _list_temp_files()
        for path in old_temp_files:  # make the files old enough for cleanup
            os.utime(path, (time.time() - STALE_TEMP_FILE_AGE - 1,) * 2)
        lost_move_counts[
            _run_and_kill_child(latest_save.path, rng, 1.5 * save_seconds, is_paced)
        ] += 1
        partial_write_count += bool(set(_list_temp_files()) - set(old_temp_files))
        max_temp_files = max(max_temp_files, len(_list_temp_files()))
        summaries = saves.list_saves()
        assert len(summaries) == len({save.game_id for save in summaries if not save.error_message})
    return lost_move_counts, partial_write_count, max_temp_files


def main() -> int:
    """Run the kill test, print its statistics, and return the exit status.

    It is 1 if a kill lost more than one move or more than two temporary files accumulated, else 0.
    """
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--unpaced", action="store_true", help="move as soon as the last is saved")
    args = parser.parse_args()
    isolate_environment()
    lost_move_counts, partial_write_count, max_temp_files = run_kill_test(
        args.kills, args.seed, not args.unpaced
    )
    for lost_moves, kill_count in sorted(lost_move_counts.items()):
        print(f"{kill_count} reopened with {lost_moves} lost")
    print(
        f"{partial_write_count} left a temporary file, "
        f"of which there were never more than {max_temp_files}"
    )
    return int(max(lost_move_counts) > 1 or max_temp_files > 2)


if __name__ == "__main__":
    sys.exit(main())
