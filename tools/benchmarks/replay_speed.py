"""Benchmark replay seeks and the listing of many saves. No display is required."""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from random import Random
from typing import NamedTuple

import pygame
from pygame import Surface

from nucleum_game.app.application import Application
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.game_registry import DEFAULT_GAME, GAMES
from nucleum_game.replay.scene import ReplayScene
from nucleum_game.scenes.load import LoadScene
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.saves import SavedGame
from nucleum_game.storage.saves.repository import clear_summary_cache, get_saves_directory
from nucleum_game.storage.settings import Settings
from nucleum_game.ui.scene_manager import SceneManager
from tools.random_games import play_random_moves

WINDOW_SIZES = ((1280, 650), (1920, 1080), (3840, 2160))


class Duration(NamedTuple):
    """Wall-clock and thread CPU time in milliseconds. CPU time varies less under load."""

    wall_ms: float
    cpu_ms: float

    def __str__(self) -> str:
        return f"{self.wall_ms:.0f} ms ({self.cpu_ms:.0f} of processor)"


def create_long_game(game: str, seed: int = 1) -> SavedGame:
    """Return a finished `game` with the maximum seat count, played with random moves from `seed` to
    produce a long log.
    """
    seats = parse_seats("random," * GAMES[game].SEATS[-1], game)
    saved_game = SavedGame.create_new_game(game, seats, {}, seed)
    play_random_moves(saved_game, Random(seed))
    saved_game.game_log.restore_undo_points([])  # bot moves cannot be undone
    return saved_game


def _time_call(action: Callable[[], object]) -> Duration:
    wall_start, cpu_start = time.perf_counter(), time.thread_time()
    action()
    return Duration(
        (time.perf_counter() - wall_start) * 1000, (time.thread_time() - cpu_start) * 1000
    )


def _find_max_duration(durations: list[Duration]) -> Duration:
    return Duration(
        max(duration.wall_ms for duration in durations),
        max(duration.cpu_ms for duration in durations),
    )


def _render_frame(app: SceneManager) -> None:
    app.update()
    app.render_frame()


def _render_frame_at_move(replay: ReplayScene, move_index: int) -> None:
    replay.seek_to_move(move_index)
    _render_frame(replay.context.scenes)


def measure_seeks(
    saved_game: SavedGame, size: tuple[int, int], seek_count: int
) -> dict[str, list[Duration]]:
    """Return the durations of `seek_count` replay seeks in `saved_game`, including rendering at
    `size`, grouped by direction. The first seek is to the end.
    """
    with closing(Application(Surface(size, 0, 32), settings_override=Settings())) as app:
        app.navigator.open_replay(saved_game)
        replay = app.scene
        assert isinstance(replay, ReplayScene)
        _render_frame(app)
        replay_match, rng = replay.replay_match, Random(1)
        durations: dict[str, list[Duration]] = {"forwards": [], "backwards": []}
        for move_index in [
            replay_match.last_index,
            *rng.sample(replay_match.move_boundaries, seek_count - 1),
        ]:
            direction = "forwards" if move_index > replay_match.current_index else "backwards"
            durations[direction].append(
                _time_call(partial(_render_frame_at_move, replay, move_index))
            )
    return durations


def measure_save_browser(size: tuple[int, int]) -> str:
    """Open the load screen at window `size`, and return its timings as one line of text.

    They are the seconds until the list and the thumbnails appear, and the longest frame time.
    """
    with closing(Application(Surface(size, 0, 32), settings_override=Settings())) as app:
        app.navigator.show_title()
        _render_frame(app)
        app.tasks.start_worker()
        clear_summary_cache()
        start, clock, frame_durations, list_seconds = time.perf_counter(), pygame.Clock(), [], 0.0
        app.push_scene(scene := LoadScene(app.context, FRONTENDS))
        while scene.is_busy():
            frame_durations.append(_time_call(lambda: _render_frame(app)))
            list_seconds = list_seconds or (time.perf_counter() - start) * bool(scene.visible_saves)
            clock.tick(60)
        total_seconds = time.perf_counter() - start
    return (
        f"list {list_seconds:.2f} s, pictures {total_seconds:.2f} s, "
        f"longest frame {_find_max_duration(frame_durations)}"
    )


def main() -> None:
    """Run the benchmarks and print the measurements."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME)
    parser.add_argument("--jumps", type=int, default=100)
    parser.add_argument("--saves", type=int, default=1000)
    arguments = parser.parse_args()
    saved_game = create_long_game(arguments.game)
    print(f"{arguments.game}, {saved_game.move_count} moves")
    with tempfile.TemporaryDirectory() as data_directory:
        os.environ["NUCLEUM_HOME"] = data_directory
        for size in WINDOW_SIZES:
            for direction, durations in measure_seeks(saved_game, size, arguments.jumps).items():
                median = Duration(*map(statistics.median, zip(*durations, strict=True)))
                print(
                    f"{size[0]}x{size[1]} {direction}: median {median}, "
                    f"longest {_find_max_duration(durations)}"
                )
        get_saves_directory().mkdir()
        data = saved_game.to_bytes()
        for index in range(arguments.saves):
            (get_saves_directory() / f"{index}{saves.SAVE_SUFFIX}").write_bytes(data)
        print(f"{arguments.saves} finished saves of {len(data) // 1000} kB")
        for name, action in (
            ("Continue", saves.find_latest_unfinished_save),
            ("list", saves.list_saves),
        ):
            clear_summary_cache()
            print(f"{name}: first {_time_call(action)}, again {_time_call(action)}")
        print(f"browser: {measure_save_browser(WINDOW_SIZES[1])}")


if __name__ == "__main__":
    main()
