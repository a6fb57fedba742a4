"""Monkey test of every screen in every language: `python -m tools.robustness.monkey`.

Run N uses seed N, so `--first N --inputs 1` repeats it. Games started from the menus use new seeds
and LAN sessions use the real clock, so a failure also writes a crash report.
"""

import argparse
import faulthandler
import os
import shutil
import signal
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Final
from unittest.mock import patch

from pygame import SRCALPHA, Surface

from nucleum_game import i18n
from nucleum_game.app.crash.exception_handler import handle_crashes
from nucleum_game.game_registry import GAMES
from nucleum_game.guide.scene import GuideScene
from nucleum_game.scenes.settings import SettingsScene
from nucleum_game.scenes.title import TitleScene
from nucleum_game.table.map_view import MapView
from nucleum_game.ui import raster
from nucleum_game.ui.painter import Painter
from tools.robustness import liveness
from tools.robustness.random_input import Monkey
from tools.robustness.sandbox import enter_sandbox
from tools.robustness.scenarios import SCENARIOS
from tools.scripted_app import isolate_environment

_INPUTS_PER_RUN: Final = 500
_FULL_RENDER_INTERVAL: Final = 9
"""Interval, in runs, at which rasterization is not stubbed."""
_OVERSAMPLED_SCENES: Final = (GuideScene, SettingsScene)
"""Scenes that are closed early, because they would otherwise receive most of the input."""
_RUN_TIMEOUT: Final = 300
"""Seconds after which a run is aborted with a stack dump of every thread."""
_SCENARIO_ROTATION: Final = (
    *SCENARIOS,
    *(
        scenario_name
        for scenario_name in SCENARIOS
        if scenario_name.endswith("table") or scenario_name == "lesson"
    ),
)


@dataclass
class InputStatistics:
    """Input counts by screen, by input kind and by language."""

    screens: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)


def run_scenario(
    scenario_name: str, seed: int, input_count: int, statistics: InputStatistics
) -> None:
    """Run `scenario_name` from `seed` with up to `input_count` random inputs, check liveness, and
    add the input counts to `statistics`.

    Uses the current data directory. Any failure raises `CrashReportedError`.
    """
    rng = Random(seed)
    monkey = Monkey(rng, rng.choice(list(i18n.LANGUAGES)))
    app = monkey.app
    with handle_crashes(app):
        if rng.random() < 0.2:
            app.enable_fades()
        app.navigator.show_title()
        with contextmanager(SCENARIOS[scenario_name])(monkey):
            monkey.render_frame(0)
            initial_scene = app.scene
            if rng.random() < 0.3:
                app.tasks.start_worker()
            for input_index in range(input_count):
                monkey.send_random_input()
                if (
                    input_index > input_count // 4
                    and isinstance(app.scene, TitleScene)
                    and scenario_name != "title"
                ):
                    break
                is_oversampled = app.scene is not initial_scene and isinstance(
                    app.scene, _OVERSAMPLED_SCENES
                )
                if is_oversampled and rng.random() < 0.3:
                    monkey.press_key("escape")
            if (match := app.navigator.match) and not app.navigator.lesson_id:
                assert not list(GAMES[match.game.NAME].find_violations(match.state))
            liveness.check_move_reachable(monkey)
            liveness.check_title_reachable(monkey)
            while app.tasks.has_pending_tasks:  # a task may still be writing to the data directory
                monkey.render_frame(0)
    statistics.screens += monkey.counts_by_screen
    statistics.kinds += monkey.counts_by_kind
    statistics.languages[i18n.get_language()] += monkey.counts_by_kind.total()


@contextmanager
def _stub_rasterization() -> Iterator[None]:
    """Stub rasterization and `gc.collect` within the context, to reduce run time.

    Scenes still run their layout and drawing code.
    """

    def ignore_call(*_arguments: object, **_keywords: object) -> None:
        pass

    with (
        patch.object(raster, "render_art", lambda *arguments: Surface(arguments[2].size, SRCALPHA)),
        patch.object(MapView, "_draw_landscape", ignore_call),
        patch.object(Painter, "_draw_pixel_rect", ignore_call),
        patch.object(raster, "blit_premultiplied_surface", ignore_call),
        patch("gc.collect", ignore_call),
    ):
        yield


def main() -> int:
    """Run scenarios until `--inputs` is reached or SIGINT arrives, and print statistics for the
    successful runs. Return 1 if any run failed, else 0.
    """
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=200_000, help="(default: %(default)s)")
    parser.add_argument("--first", type=int, default=0, help="the number of the first run")
    parser.add_argument(
        "--only", nargs="+", choices=SCENARIOS, default=_SCENARIO_ROTATION, help="scenario names"
    )
    args = parser.parse_args()
    isolate_environment()
    statistics, failure_count, received_signals = InputStatistics(), 0, list[int]()
    # SIGINT is recorded here and handled between runs.
    signal.signal(signal.SIGINT, lambda number, _frame: received_signals.append(number))
    with enter_sandbox():
        for number in count(args.first):
            scenario_name = args.only[number % len(args.only)]
            faulthandler.dump_traceback_later(_RUN_TIMEOUT, exit=True)
            data_directory = os.environ["NUCLEUM_HOME"] = tempfile.mkdtemp(prefix="nucleum-monkey-")
            try:
                with _stub_rasterization() if number % _FULL_RENDER_INTERVAL else nullcontext():
                    run_scenario(scenario_name, number, _INPUTS_PER_RUN, statistics)
            except Exception:
                failure_count += 1
                print(f"FAILED run {number}, {scenario_name}:\n{traceback.format_exc()}")
            else:
                shutil.rmtree(data_directory)
            print(f"run {number}, {scenario_name}: {statistics.kinds.total()} inputs", flush=True)
            if (
                received_signals
                or statistics.kinds.total() + failure_count * _INPUTS_PER_RUN >= args.inputs
            ):
                break
    for counts in (statistics.screens, statistics.kinds, statistics.languages):
        print("", *(f"{total:8} {label}" for label, total in counts.most_common()), sep="\n")
    print(f"\n{statistics.kinds.total()} inputs passed, and {failure_count} runs failed.")
    return int(failure_count > 0)


if __name__ == "__main__":
    sys.exit(main())
