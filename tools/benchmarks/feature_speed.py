"""Measure each feature's latency in milliseconds, in the CLI, the Python API and the window.

The small input is the opening of a two-player game, and the large input is a finished game with the
maximum number of seats. Window latency runs from a click to the resulting frame, at 1080p with cold
caches.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

import pygame

from nucleum_game import i18n
from nucleum_game.app.frontends import FRONTENDS
from nucleum_game.game_registry import GAMES
from nucleum_game.match import Match
from nucleum_game.scenes.log_export import write_log
from nucleum_game.seats import parse_seats
from nucleum_game.storage import saves
from nucleum_game.storage.files import get_data_directory
from nucleum_game.storage.saves import SavedGame
from tools import scripted_app
from tools.benchmarks.replay_speed import create_long_game
from tools.random_games import play_random_moves
from tools.scripted_app import ScriptedApplication

type BenchmarkCase = tuple[str, Callable[[], object]]

_OPENING_DECISION_COUNT = 30
_MOVES_BEFORE_END = 1


def _create_short_game(game: str, seed: int) -> SavedGame:
    saved_game = SavedGame.create_new_game(game, parse_seats("human,human", game), {}, seed)
    play_random_moves(saved_game, Random(seed), _OPENING_DECISION_COUNT)
    return saved_game


def _run_command(*arguments: object) -> None:
    command = [sys.executable, "-m", "nucleum_game", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def _generate_cli_cases(game: str, save_path: Path, is_large: bool) -> Iterator[BenchmarkCase]:
    seats = ",".join(["easy"] * GAMES[game].SEATS[-1 if is_large else 0])
    game_count, output_directory = 20 if is_large else 1, save_path.with_suffix("")
    simulate_text = f"simulate --game {game} --seats {seats} --games {game_count} --seed 1"
    yield "command: simulate, 1 or 20 easy games", partial(_run_command, *simulate_text.split())
    yield "command: verify", partial(_run_command, "verify", save_path)
    yield (
        "command: screenshot",
        partial(_run_command, "screenshot", save_path, "--out", f"{output_directory}.png"),
    )
    yield (
        "command: components export",
        partial(_run_command, "components", "export", output_directory, "--game", game),
    )
    yield (
        "command: components check",
        partial(_run_command, "components", "check", output_directory),
    )


def _generate_api_cases(saved_game: SavedGame, save_path: Path) -> Iterator[BenchmarkCase]:
    game, state = saved_game.game_log.game, saved_game.game_log.state
    yield "API: new_game", partial(game.new_game, len(saved_game.seats))
    yield "API: to_data and from_data", lambda: game.from_data(state.to_data())
    yield "API: digest", state.digest
    yield "API: load a save", partial(saves.load_save, save_path)


def _generate_window_cases(saved_game: SavedGame, save_path: Path) -> Iterator[BenchmarkCase]:
    driver = ScriptedApplication(pygame.Surface((1920, 1080)))
    app = driver.app

    def wrap_with_render(action: Callable[[], object]) -> Callable[[], None]:
        def run_action_and_render_frame() -> None:
            action()
            app.request_redraw()
            driver.render_frame()

        return run_action_and_render_frame

    def create_click_action(*key: str) -> Callable[[], None]:
        return wrap_with_render(partial(driver.click_hotspot, key))

    def switch_language(language: str) -> None:
        i18n.set_language(language)
        app.refresh_translations()

    for name in ("new", "solo", "learn", "load", "settings"):
        wrap_with_render(app.navigator.show_title)()
        yield f"window: title to {name}", create_click_action(name)
    yield (
        "window: open the table",
        wrap_with_render(
            lambda: app.navigator.show_match(
                Match.from_save_at_move(save_path, saved_game.move_count - _MOVES_BEFORE_END)
            )
        ),
    )
    yield "window: open the guide", create_click_action("aid")
    yield (
        "window: search it",
        wrap_with_render(lambda: app.handle_event(pygame.Event(pygame.TEXTINPUT, text="coal"))),
    )
    wrap_with_render(app.pop_scene)()
    yield "window: open the menu", create_click_action("menu")
    wrap_with_render(app.pop_scene)()
    yield (
        "window: open the replay",
        wrap_with_render(lambda: app.navigator.open_replay(saved_game)),
    )
    yield "window: change the language", wrap_with_render(partial(switch_language, "pl"))
    switch_language("en")
    yield (
        "window: export the log",
        partial(write_log, FRONTENDS[saved_game.game_log.game.NAME], saved_game),
    )
    if saved_game.game_log.state.is_over:
        app.navigator.show_match(Match.from_save_at_move(save_path))
        yield "window: open the results", wrap_with_render(lambda: None)
    app.close()


def main(game: str, size: str, seed: int) -> None:
    """Print the latencies of `game` at input `size` as JSON.

    Each combination runs in a separate process, so that its caches start cold.
    """
    scripted_app.isolate_environment()
    pygame.display.init()
    saved_game = create_long_game(game, seed) if size == "large" else _create_short_game(game, seed)
    save_path = get_data_directory() / "timed.nucleum"
    saves.write_named_save(saved_game, "timed").replace(save_path)
    latencies_ms = {}
    for cases in (
        _generate_cli_cases(game, save_path, size == "large"),
        _generate_api_cases(saved_game, save_path),
        _generate_window_cases(saved_game, save_path),
    ):
        for name, action in cases:
            start = time.perf_counter()
            action()
            latencies_ms[name] = round((time.perf_counter() - start) * 1000, 1)
    print(json.dumps(latencies_ms))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
