"""Compare the table's frame times with the reference frame, in a window of the SDL driver."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import Any

import psutil
import pygame

from nucleum_game.game_registry import GAMES
from nucleum_game.ui.window import Window
from rules.nucleum.events import Energized
from rules.powergrid.events import Paid
from tools import scripted_app
from tools.benchmarks import reference_frame
from tools.scripted_app import ScriptedAction, ScriptedApplication

WINDOW_SIZES = ((1920, 1080), (3840, 2160))
_MEMORY_GAME_COUNT = 10
_QUICK_MEMORY_GAME_COUNT = 2
_QUICK_OPENING_ACTION_COUNT = 20
_QUICK_MEMORY_FRAME_INTERVAL = 40
"""A quick memory run animates one action in this many."""
_PLAYER_COUNTS = {name: game.SEATS[-1] for name, game in GAMES.items()}
_STARTUP_SCRIPT = """
import nucleum_game.cli, pygame
flip = pygame.Window.flip
class Window(pygame.Window):
    def flip(self):
        flip(self)
        print("flipped", flush=True)
        pygame.event.post(pygame.Event(pygame.QUIT))
pygame.Window = Window
nucleum_game.cli.main([])
"""


def _time_frames(window: pygame.Window, frames: Iterable[Callable[[], object]]) -> list[float]:
    """Return the milliseconds that each of `frames` takes to update, draw and flip."""
    times_ms = []
    for render_frame in frames:
        pygame.event.pump()
        start = time.perf_counter()
        render_frame()
        window.flip()
        times_ms.append((time.perf_counter() - start) * 1000)
    return times_ms


def _compute_p95(times_ms: list[float]) -> float:
    return round(statistics.quantiles(times_ms, n=20)[-1], 2)


def _estimate_animation_load(action: ScriptedAction) -> int:
    energized = sum(
        e.power + sum(e.fuel.coal + e.fuel.cubes) for e in action.filter_events(Energized)
    )
    return energized + sum(paid.powered for paid in action.filter_events(Paid))


def measure_heaviest_animation(
    size: tuple[int, int], seed: int, game_name: str
) -> dict[str, float]:
    """Return frame time statistics in milliseconds for one action and the reference frame.

    The action has the highest estimated animation load in the last third of the `game_name` game
    for `seed`. `size` is the window size in pixels.
    """
    actions = scripted_app.generate_script(seed, _PLAYER_COUNTS[game_name], game_name)
    action = max(actions[len(actions) * 2 // 3 :], key=_estimate_animation_load)
    window = pygame.Window("Frames", size)
    driver = ScriptedApplication(window.get_surface())
    driver.open_table(seed, actions[: action.index], _PLAYER_COUNTS[game_name], game_name)
    times_ms = _time_frames(window, driver.generate_frames(action))
    driver.app.close()
    render_reference = reference_frame.create_frame_renderer(window.get_surface())
    _time_frames(window, [render_reference] * 20)  # warm-up
    reference_times_ms = _time_frames(window, [render_reference] * 300)
    window.destroy()
    return {
        "p95_ms": _compute_p95(times_ms),
        "reference_p95_ms": _compute_p95(reference_times_ms),
        "median_ms": round(statistics.median(times_ms), 2),
        "reference_median_ms": round(statistics.median(reference_times_ms), 2),
        "frames": len(times_ms),
    }


def _generate_zoom_frames(driver: ScriptedApplication) -> Iterable[Callable[[], object]]:
    """Yield frame callbacks for `driver` that zoom the map in three steps and out three, with 20
    further frames after each step.
    """

    def scroll_wheel(steps: int) -> None:
        driver.app.handle_event(pygame.Event(pygame.MOUSEWHEEL, precise_y=steps))
        driver.render_frame()

    yield partial(driver.hover_hotspot, ("map",))
    for steps in (1, 1, 1, -1, -1, -1):
        yield partial(scroll_wheel, steps)
        yield from [driver.render_frame] * 20


def _skip_action(driver: ScriptedApplication, action: ScriptedAction) -> None:
    """Play `action` without rendering a frame."""
    driver.table_scene.view.submit_moves(*action.moves)
    driver.table_scene.skip_animations()


def measure_full_game(seed: int, game_name: str, is_quick: bool) -> dict[str, float]:
    """Return frame time statistics in milliseconds for the `game_name` game for `seed`.

    It runs at 1080p from a cold start, with autosave and periodic zoom. If `is_quick`, only the
    opening, the action with the highest animation load and one zoom after it are timed.
    """
    actions = scripted_app.generate_script(seed, _PLAYER_COUNTS[game_name], game_name)
    heaviest_action = max(actions, key=_estimate_animation_load)
    window = pygame.Window("Frames", WINDOW_SIZES[0])
    driver = ScriptedApplication(window.get_surface())
    start = time.perf_counter()
    driver.open_table(seed, (), _PLAYER_COUNTS[game_name], game_name)
    opening_ms, times_ms = (time.perf_counter() - start) * 1000, []
    for action in actions[: heaviest_action.index + 1] if is_quick else actions:
        if is_quick and _QUICK_OPENING_ACTION_COUNT <= action.index < heaviest_action.index:
            _skip_action(driver, action)
            continue
        if is_quick and action is heaviest_action:
            driver.render_frame(1)  # draws the skipped actions, which a real game does one by one
        times_ms += _time_frames(window, driver.generate_frames(action))
        if action is heaviest_action if is_quick else action.index % 150 == 99:
            times_ms += _time_frames(window, _generate_zoom_frames(driver))
    driver.app.close()
    window.destroy()
    return {
        "frames": len(times_ms),
        "p95_ms": _compute_p95(times_ms),
        "worst_ms": round(max(times_ms), 1),
        "over_33_ms": sum(elapsed_ms > 33 for elapsed_ms in times_ms),
        "opening_ms": round(opening_ms),
    }


def measure_memory(seed: int, game_name: str, is_quick: bool) -> list[int]:
    """Return the resident megabytes after each of ten games at 1080p and 4 frames per second.

    If `is_quick`, there are two games, and most of their actions are not animated.
    """
    game_count = _QUICK_MEMORY_GAME_COUNT if is_quick else _MEMORY_GAME_COUNT
    window = pygame.Window("Frames", WINDOW_SIZES[0])
    driver, rss_megabytes = ScriptedApplication(window.get_surface()), []
    for game_seed in range(seed, seed + game_count):
        driver.open_table(game_seed, (), _PLAYER_COUNTS[game_name], game_name)
        for action in scripted_app.generate_script(game_seed, _PLAYER_COUNTS[game_name], game_name):
            if action.index == 200:
                _time_frames(window, _generate_zoom_frames(driver))
            if is_quick and action.index % _QUICK_MEMORY_FRAME_INTERVAL:
                _skip_action(driver, action)
            else:
                _time_frames(window, driver.generate_frames(action, 0.25))
        rss_megabytes.append(psutil.Process().memory_info().rss >> 20)
    driver.app.close()
    window.destroy()
    return rss_megabytes


def measure_idle_cpu(seed: int, game_name: str) -> dict[str, float]:
    """Return the CPU usage, in percent of one core, of an idle `game_name` table and of the
    reference loop.
    """
    actions = scripted_app.generate_script(seed, _PLAYER_COUNTS[game_name], game_name)
    clock = pygame.Clock()
    with closing(Window("Frames", "nucleum")) as window:
        driver = ScriptedApplication(window.native.get_surface())
        driver.open_table(
            seed, actions[: len(actions) * 3 // 4], _PLAYER_COUNTS[game_name], game_name
        )
        window.attach_surface(driver.app)
        for _ in range(20):
            driver.now += 0.5
            window.run_frame(driver.app)
        wall_start, cpu_start = time.perf_counter(), time.process_time()
        while time.perf_counter() - wall_start < 2:
            driver.now += clock.tick(60) / 1000
            window.run_frame(driver.app)
        cpu_percent = 100 * (time.process_time() - cpu_start) / (time.perf_counter() - wall_start)
        driver.app.close()
    return {
        "percent": round(cpu_percent, 2),
        "reference_percent": round(reference_frame.measure_idle_cpu_percent(), 2),
    }


def _time_first_flip(script: str) -> float:
    """Return the milliseconds from launching Python with `script` until it prints "flipped"."""
    command, start = [sys.executable, "-c", script], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        if not any(line.strip() == "flipped" for line in child.stdout or ()):
            raise SystemExit(f"The script exited with status {child.wait()} before a flip.")
        elapsed_ms = (time.perf_counter() - start) * 1000
        child.communicate()  # it may print again before it exits
        return elapsed_ms


def measure_startup() -> dict[str, float]:
    """Return the median start-up times of the game and the reference, in milliseconds.

    Each is measured five times, from launching Python to the first frame.
    """
    reference_script = reference_frame.MINIMAL_WINDOW_SCRIPT.format(size=WINDOW_SIZES[0])
    samples = [
        (_time_first_flip(_STARTUP_SCRIPT), _time_first_flip(reference_script)) for _ in range(5)
    ]
    startup_ms, reference_ms = map(statistics.median, zip(*samples, strict=True))
    return {"ms": round(startup_ms), "reference_ms": round(reference_ms)}


def main(case: str, seed: int, game_name: str, is_quick: bool) -> None:
    """Print the measurements of `case` as JSON. Each case needs a new process for cold caches."""
    scripted_app.isolate_environment()
    pygame.display.init()
    pygame.font.init()
    cases: dict[str, Callable[[], Any]] = {
        **{
            f"{w}x{h}": partial(measure_heaviest_animation, (w, h), seed, game_name)
            for w, h in WINDOW_SIZES
        },
        "game": partial(measure_full_game, seed, game_name, is_quick),
        "memory_mb": partial(measure_memory, seed, game_name, is_quick),
        "waiting": partial(measure_idle_cpu, seed, game_name),
        "launch": measure_startup,
    }
    print(json.dumps(cases[case]()))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4] == "quick")
