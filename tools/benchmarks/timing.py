"""Timing helpers. They also run in catanatron's environment, so they have no dependencies."""

import json
import platform
import sys
import time
import timeit
from collections.abc import Callable

type Measurements = dict[str, float]


def measure_game_rates(play_game: Callable[[int], int], seconds: float) -> tuple[float, float]:
    """Return decisions and games per second of CPU time, measured for at least `seconds`.

    `play_game` takes a game's index, sets up and plays that game, and returns its decision count.
    """
    game_count = decision_count = 0
    elapsed, start = 0.0, time.process_time()
    while elapsed < seconds:
        decision_count += play_game(game_count)
        game_count += 1
        elapsed = time.process_time() - start
    return decision_count / elapsed, game_count / elapsed


def measure_best_time(function: Callable[[], object], call_count: int) -> float:
    """Return the seconds per call of `function` in the fastest of five batches of `call_count`
    calls.
    """
    return min(timeit.repeat(function, number=call_count, repeat=5)) / call_count


def print_measurements(run_benchmarks: Callable[[float], Measurements], **labels: str) -> None:
    """Call `run_benchmarks` with `sys.argv[1]` as seconds, and print its result, `labels` and the
    Python version as JSON.
    """
    measurements = run_benchmarks(float(sys.argv[1]))
    print(json.dumps({**labels, "python": platform.python_version(), **measurements}))
